// Playwright cannot drive Debian's WebKit or Firefox. Both take WebDriver's commands: one over HTTP, one over TCP.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../tools/setup/shell.ts";
import { scratchFolder } from "../support/cli.ts";

export interface RemoteBrowser {
  visit(url: string): Promise<unknown>;
  /** The value of a JavaScript expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  clickAt(x: number, y: number): Promise<unknown>;
}

const screen = findProgram("xvfb-run");
const webKit = findProgram("WebKitWebDriver");
const firefox = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");

const needing = (found: unknown, name: string) => ({
  skip: found && screen ? false : `${name} or xvfb is absent: .ci/run lists the packages`,
});
export const needsWebKit = needing(webKit, "WebKitWebDriver");
export const needsFirefox = needing(firefox, "Firefox");

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs a program on a screen of its own until the test ends, and connects to it once it listens. */
async function launch(t: TestContext, port: number, command: string[], variables: Record<string, string>) {
  const options = ["--auto-servernum", "--server-args=-screen 0 1280x900x24"];
  const env = { ...process.env, ...variables };
  const child = spawn(screen ?? "", [...options, ...command], { env, stdio: "ignore", detached: true });
  t.after(() => child.exitCode === null && process.kill(-Number(child.pid)));
  for (; child.exitCode === null; await sleep(50)) {
    const socket = connect(port, "127.0.0.1");
    if (await once(socket, "connect").catch(() => false)) return socket;
  }
  throw new Error(`${command[0]} ended with ${child.exitCode}.`);
}

function browserOf(send: (command: "Navigate" | "ExecuteScript" | "PerformActions", body: object) => Promise<unknown>) {
  return {
    visit: (url) => send("Navigate", { url }),
    evaluate: (expression) => send("ExecuteScript", { script: `return ${expression}`, args: [] }),
    clickAt(x, y) {
      const actions = [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
  } satisfies RemoteBrowser;
}

export async function openWebKit(t: TestContext, sharedArrayBuffer: boolean): Promise<RemoteBrowser> {
  const port = await freePort();
  const variables = { HOME: scratchFolder(), ...(sharedArrayBuffer && { JSC_useSharedArrayBuffer: "1" }) };
  (await launch(t, port, [webKit ?? "", `--port=${port}`], variables)).destroy();
  async function post(path: string, body: object) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error} ${value.message}`);
    return value;
  }
  const { sessionId } = await post("session", { capabilities: {} });
  await post(`session/${sessionId}/window/rect`, { width: 1280, height: 800 });
  const paths = { Navigate: "url", ExecuteScript: "execute/sync", PerformActions: "actions" };
  return browserOf((command, body) => post(`session/${sessionId}/${paths[command]}`, body));
}

/** Marionette sends each message as its length, a colon and its JSON. */
async function* marionetteMessages(socket: Socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    for (let colon; (colon = unread.indexOf(":")) > 0;) {
      const end = colon + 1 + Number(unread.toString("utf8", 0, colon));
      if (unread.length < end) break;
      yield JSON.parse(unread.toString("utf8", colon + 1, end));
      unread = unread.subarray(end);
    }
  }
}

export async function openFirefox(t: TestContext): Promise<RemoteBrowser> {
  const [profile, port] = [scratchFolder(), await freePort()];
  // The last two keep a new profile from calling its maker.
  const preferences = { "marionette.port": port, "network.dns.disabled": true, "network.proxy.type": 0 };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const command = [firefox ?? "", "--marionette", "--no-remote", "--profile", profile];
  const socket = await launch(t, port, command, { HOME: profile });
  const messages = marionetteMessages(socket);
  await messages.next();
  let sent = 0;
  async function send(name: string, body: object) {
    const message = JSON.stringify([0, ++sent, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`Firefox: ${error.error} ${error.message}`);
    return result?.value;
  }
  await send("NewSession", {});
  return browserOf(send);
}
