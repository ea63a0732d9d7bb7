import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { openPage } from "./driver.ts";

const path = process.env.CELLPROOF_LARGE_H5AD ?? "";
const skip = path ? false : "CELLPROOF_LARGE_H5AD names no file; tools/reference/large_h5ad.py makes one";

test("20,000 cells are taken from an .h5ad of over 2 GB with under 500 MB of heap", { skip }, async (t) => {
  assert.ok(statSync(path).size > 2 ** 31);
  const driver = await openPage(t);
  await driver.drop([path]);
  await driver.type("Cells", "20000");
  await driver.until("the sample", async () => (await driver.state()).summary.cells <= 20_000);
  await driver.click("Cancel");
  await driver.until("the study to stop", async () => (await driver.state()).activity === "idle");

  const { input, summary } = await driver.state();
  t.diagnostic(`${summary.cells} of ${input.cells} cells, ${summary.peak_heap_mb} MB of heap`);
  assert.equal(summary.cells, 20_000);
  assert.ok(summary.peak_heap_mb < 500, `${summary.peak_heap_mb} MB`);
});
