import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { Driver, openPage } from "./driver.ts";

async function findings(driver: Driver) {
  const { summary, key } = await driver.state();
  return { ...summary, key, seconds: null, peak_heap_mb: null };
}

test("work comes back sealed in another tab, is open in one tab at a time, and outlives a full store", async (t) => {
  const folder = scratchFolder();
  const counts = writeMatrix(join(folder, "counts"), [...groupRows(0, 50), ...groupRows(1, 50)]);
  const labels = join(folder, "labels.csv");
  writeFileSync(labels, ["cell,type", ...barcodes(100).map((cell, i) => `${cell},${i < 50 ? "A" : "B"}`)].join("\n"));

  const first = await openPage(t);
  await first.drop([counts]);
  await first.finished();
  await first.drop([labels]);
  await first.type("Study name", "Two types");
  await first.choose("Seal a column", "type (2 labels)");
  for (const label of ["Scores", "Freeze the study"]) await first.click(label);
  await first.control("Open the key");
  const before = await findings(first);

  const second = new Driver(await first.page.context().newPage());
  await second.load(new URL("/", first.page.url()).href);
  await second.waitForText(/Two types\n.*100 cells · standard, finished, key sealed/);
  await second.click("Resume");
  await second.waitForText("open in another tab");
  await first.page.close();
  await second.until("the first tab to let go", () =>
    second.page.evaluate(async () => (await navigator.locks.query()).held?.length === 0),
  );
  const { x, y } = await second.control("Resume");
  await second.page.mouse.dblclick(x + 5, y + 5);
  await second.until("the study", async () => (await second.state()).complete);
  await second.settle();
  assert.doesNotMatch(await second.text(), /another tab/);
  assert.deepEqual(await findings(second), before);

  await second.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  for (const label of ["Blind test", "Scores", "Open the key"]) await second.click(label);
  await second.waitForText("The browser's store is full");
  await second.until("the scores", async () => (await second.state()).summary.partitions.kmeans_chosen.ari?.type === 1);

  await second.load();
  await second.waitForText("finished, key sealed");
  second.page.once("dialog", (dialog) => void dialog.accept());
  await second.click("Delete");
  await second.until("the list to go", async () => !(await second.text()).includes("Saved work"));
});
