// Playwright cannot drive Debian's Firefox, so a small page runs the engine and reports to this test's server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { before, test, type TestContext } from "node:test";
import { chromium } from "playwright-core";
import { distFolder } from "../../tools/setup/paths.ts";
import { findProgram } from "../../tools/setup/shell.ts";
import { runStudy, scratchFolder } from "../support/cli.ts";

const firefox = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
const timeout = 180_000;

const studyPage = `<!doctype html><script type="module">
  const study = (threads) => new Promise((resolve, reject) => {
    const worker = new Worker("worker.js");
    const stopUrl = URL.createObjectURL(new Blob());
    const commands = ["open_sample", "run", "freeze"];
    worker.onerror = (event) => reject(event.message);
    worker.onmessage = ({ data }) => {
      if (data.type === "crash") reject(data.message);
      if (data.type !== "state") return;
      const { activity, error, input, complete, summary, threads } = JSON.parse(data.json);
      if (error) reject(error);
      if (summary?.freeze) resolve({ threads, hash: summary.freeze });
      const due = complete ? "freeze" : input ? "run" : "open_sample";
      if (activity !== "idle" || due !== commands[0]) return;
      worker.postMessage({ type: "command", command: { do: commands.shift() }, stopUrl });
    };
    worker.postMessage({ type: "start", threads });
  });
  const outcome = await Promise.all([study(1), study(3)]).catch(String);
  await fetch("report", { method: "POST", body: JSON.stringify(outcome) });
</script>`;

let expected: { threads: number; hash: string }[];

before(() => {
  const hash = runStudy(["--sample", "--threads", "2"]).summary.freeze;
  assert.match(hash, /^[0-9a-f]{64}$/);
  expected = [1, 3].map((threads) => ({ threads, hash }));
});

/** What the page reports in the browser that `visit` sends there. */
async function outcomeOf(context: TestContext, visit: (url: string) => Promise<unknown>) {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") server.emit("report", JSON.parse(await text(request)));
    const name = basename(request.url ?? "");
    response.writeHead(200, {
      "Content-Type": name === "" ? "text/html" : name.endsWith(".js") ? "text/javascript" : "application/wasm",
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(name === "" ? studyPage : await readFile(join(distFolder, name)).catch(() => ""));
  });
  context.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const reported = once(server, "report");
  await visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return (await reported)[0];
}

test("Node gives the sample's freeze hash without threads too", () => {
  assert.equal(runStudy(["--sample", "--threads", "1"]).summary.freeze, expected[0].hash);
});

test("Chromium gives Node's freeze hash, with and without threads", { timeout }, async (context) => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  context.after(() => browser.close());
  assert.deepEqual(await outcomeOf(context, async (url) => (await browser.newPage()).goto(url)), expected);
});

const skip = firefox ? false : "Firefox is absent: install it (apt-get install firefox-esr) or set FIREFOX";

test("Firefox gives Node's freeze hash, with and without threads", { timeout, skip }, async (context) => {
  const profile = scratchFolder();
  // Keeps a new profile from calling its maker.
  writeFileSync(
    join(profile, "user.js"),
    'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);',
  );
  const outcome = await outcomeOf(context, (url) => {
    const options = ["--headless", "--no-remote", "--profile", profile, url];
    const browser = spawn(firefox ?? "", options, { env: { ...process.env, HOME: profile }, stdio: "ignore" });
    const ended = once(browser, "exit");
    context.after(() => (browser.kill(), ended));
    return once(browser, "spawn");
  });
  assert.deepEqual(outcome, expected);
});
