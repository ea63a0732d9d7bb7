import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, type Driver } from "./driver.ts";

const inertiaOn = async (driver: Driver) =>
  Number(/Inertia ([\d,]+)/.exec(await driver.text())?.[1].replaceAll(",", ""));

async function finishedSummary(driver: Driver) {
  await driver.until("the study", async () => (await driver.state()).complete);
  const { threads, summary } = await driver.state();
  assert.equal(threads, 1);
  assert.ok(summary.simulated && summary.peak_heap_mb < 300, `${summary.peak_heap_mb} MB`);
  return summary;
}

test("the blood lesson moves k-means by hand, and then runs the study on one thread", async (t) => {
  const driver = await openPage(t, { isolated: false });
  await driver.click("Blood lesson");
  await driver.waitForText("What the labels can see");
  await driver.click("Next page");
  await driver.waitForText("after 0 moves");
  await driver.settle();
  const start = await inertiaOn(driver);
  await driver.click("Move the centres");
  await driver.settle();
  const moved = await inertiaOn(driver);
  assert.ok(moved < start);

  await driver.hover("Centre 1");
  await driver.page.mouse.down();
  await driver.page.mouse.move(200, 690, { steps: 3 });
  await driver.waitForText("after 0 moves");
  await driver.page.mouse.up();
  await driver.settle();
  assert.ok(Math.abs((await inertiaOn(driver)) - moved) > 0);

  for (const expected of ["Why starts matter", "New prediction", "Pick k"]) {
    await driver.click("Next page");
    await driver.waitForText(expected);
  }
  const { chosen_k, told_k } = await finishedSummary(driver);
  assert.deepEqual([chosen_k, told_k], [2, 10]);
});

test("in the neuron lesson the methods disagree, and the subtypes can be found", async (t) => {
  const driver = await openPage(t, { isolated: false });
  await driver.click("Neuron lesson");
  await finishedSummary(driver);
  const { partitions } = await driver.openKey();
  const scores = ["hdbscan", "dbscan", "birch", "mean_shift", "kmeans"].map((name) => partitions[name].ari.sample);
  assert.ok(Math.max(...scores) > 0.8 && Math.max(...scores) - Math.min(...scores) > 0.02, String(scores));
});
