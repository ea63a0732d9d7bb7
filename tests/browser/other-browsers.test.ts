import assert from "node:assert/strict";
import { before, test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { distFolder } from "../../tools/setup/paths.ts";
import { serve } from "../../web/cli/serve.ts";
import type { Screen } from "../../web/page/viewer.ts";
import { runStudy } from "../support/cli.ts";
import { openPage } from "./driver.ts";
import { needsFirefox, needsWebKit, openFirefox, openWebKit, type RemoteBrowser } from "./remote-browsers.ts";

const timeout = 180_000;
const clicksToFreeze = ["Try the simulated blood sample", "Blind test", "Scores", "Freeze the study"];
let expected: string;

before(() => {
  expected = runStudy(["--sample", "--threads", "1"]).summary.freeze;
  assert.match(expected, /^[0-9a-f]{64}$/);
});

/** Runs and freezes the built-in sample's study with the mouse. */
async function studySample(t: TestContext, browser: RemoteBrowser) {
  const server = await serve({ folder: distFolder, port: 0, isolated: true });
  t.after(() => server.close());
  await browser.visit(server.url);
  const state = async () => JSON.parse(String(await browser.evaluate("window.cellproof?.state() ?? null")));

  async function until<Found>(find: () => Promise<Found | undefined>) {
    for (; ; await sleep(100, undefined, { signal: t.signal })) {
      const found = await find();
      if (found) return found;
      const failure = `document.querySelector("#notice:has(#reload:not([hidden]))")?.textContent ?? null`;
      assert.equal((await browser.evaluate(failure)) ?? (await state())?.error ?? null, null);
    }
  }

  for (const label of clicksToFreeze) {
    const { x, y, width, height } = await until(async () => {
      const screen = (await browser.evaluate("window.cellproof?.screen() ?? null")) as Screen | null;
      return screen?.controls.find((control) => control.label === label && control.enabled);
    });
    await browser.clickAt(x + width / 2, y + height / 2);
    // News during the run, such as a store that refuses the work, moves the controls.
    await until(async () => (await state())?.complete && (await browser.evaluate("window.cellproof.settled()")));
  }
  const hash = await until(async () => (await state()).summary.freeze);
  const cores = Number(await browser.evaluate("navigator.hardwareConcurrency"));
  assert.equal(await browser.evaluate("crossOriginIsolated"), true);
  return { hash, usesAllCores: (await state()).threads === Math.min(cores, 16), threads: (await state()).threads };
}

async function assertThreadedStudy(t: TestContext, browser: RemoteBrowser) {
  const { hash, usesAllCores } = await studySample(t, browser);
  assert.deepEqual({ hash, usesAllCores }, { hash: expected, usesAllCores: true });
}

test("Chromium gives the command line's freeze hash", { timeout }, async (t) => {
  const driver = await openPage(t);
  for (const label of clicksToFreeze) {
    await driver.click(label);
  }
  assert.equal(await driver.until("the hash", async () => (await driver.state()).summary.freeze), expected);
});

test("so does WebKit", { timeout, ...needsWebKit }, async (t) => assertThreadedStudy(t, await openWebKit(t, true)));

test("so does WebKit without SharedArrayBuffer, on one thread", { timeout, ...needsWebKit }, async (t) => {
  const { hash, threads } = await studySample(t, await openWebKit(t, false));
  assert.deepEqual({ hash, threads }, { hash: expected, threads: 1 });
});

test("so does Firefox", { timeout, ...needsFirefox }, async (t) => assertThreadedStudy(t, await openFirefox(t)));
