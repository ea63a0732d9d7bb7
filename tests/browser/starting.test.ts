import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { distFolder } from "../../tools/setup/paths.ts";
import { messageOf } from "../../web/engine/failures.ts";
import { openPage } from "./driver.ts";

const grantingAtMost = (pages: number) => `
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(wish) {
      if (wish.maximum > ${pages}) throw new RangeError("could not allocate memory");
      super(wish);
    }
  };`;

/** What each kind of browser does in the engine's Worker, and the threads and gigabytes that are left. */
const browsers = {
  "grants only 1 GB of shared memory": [grantingAtMost(16384), 3, 1],
  "grants no shared memory": [grantingAtMost(0), 1, 4],
  "lets a Worker start no other": ["Worker = undefined;", 1, 4],
  "cannot load the threads": [`Worker = class extends Worker { constructor() { super("page.css"); } };`, 1, 4],
} as const;

test("the engine starts with what it can get", async (t) => {
  const driver = await openPage(t, { expected: /^worker sent an error/ });
  const { page } = driver;
  await page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 })`);
  for (const [kind, [limitation, threads, gigabytes]] of Object.entries(browsers)) {
    await t.test(`in a browser that ${kind}`, async () => {
      await page.route("**/worker.js", async (route) => {
        const body = limitation + readFileSync(join(distFolder, "worker.js"), "utf8");
        await route.fulfill({ response: await route.fetch(), body });
      });
      await driver.load();
      await driver.click("Try the simulated blood sample");
      const { memory } = await driver.until("the cells", async () => (await driver.state()).input);
      assert.deepEqual([(await driver.state()).threads, Math.round(memory.limit_mb / 1024)], [threads, gigabytes]);
      await driver.until("work to be done", async () => (await driver.state()).summary.cells);
    });
  }
});

test("nothing that is thrown is shown as an object", () => {
  for (const thrown of [{}, new Event("error"), "Uncaught [object WebAssembly.Exception]", null]) {
    assert.match(messageOf(thrown), /^The browser gave no reason/);
  }
  assert.equal(messageOf(new DOMException("", "AbortError")), "AbortError");
  assert.equal(messageOf({ message: "No room." }), "No room.");
});
