import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

const tubes = ["tube_alpha", "tube_beta", "tube_gamma"];
const givesAway = /tube_|CELL\d/;

async function saved(driver: Driver, button: string) {
  return readFileSync(await driver.download(button), "utf8");
}

/** All that the page says while the pointer crosses the map. */
async function textOverMap(driver: Driver) {
  const { x, y, width, height } = await driver.control("Map");
  let text = "";
  for (let step = 1; step < 4; step++) {
    await driver.page.mouse.move(x + (width * step) / 4, y + height / 2);
    await driver.settle();
    text += await driver.text();
  }
  return text;
}

test("from plan to freeze to verdicts, no cell's sample shows before the key opens", async (t) => {
  const folder = join(scratchFolder(), "experiment");
  tubes.forEach((name, group) => writeMatrix(join(folder, name), groupRows(group, 60)));
  const driver = await openPage(t);
  await driver.drop([folder]);
  await driver.finished();
  await driver.click("Data");
  await driver.choose("Seal a column", /^sample/);
  await driver.finished();
  await driver.go("Advanced", "Plan");
  await driver.type("Told k", "3");
  await driver.go("Blind test", "Predictions");
  await driver.choose("Add a key", "sample");
  await driver.type("tube_beta", "tube_alpha");
  await driver.click("New prediction");
  await driver.type("Value", "80");
  await driver.waitForText("Recovery lies between 0 and 1");
  await driver.click("Add the prediction");
  await driver.waitForText("The recovery of tube_alpha is at least 0.80.");
  await driver.run();

  await driver.click("Clusters");
  assert.doesNotMatch(await textOverMap(driver), givesAway);
  await driver.click("Colour by");
  assert.doesNotMatch(await driver.text(), /sample/i);
  await driver.click("Total counts");
  for (const step of ["Quality", "Clusters", "Cell types", "Plots", "Compare", "Share"]) {
    await driver.click(step);
    await driver.settle();
    assert.doesNotMatch(await driver.text(), givesAway, step);
  }
  const sealedCells = await saved(driver, "cells.csv");
  assert.doesNotMatch(sealedCells + (await saved(driver, "markers.csv")), givesAway);
  assert.doesNotMatch(await saved(driver, "summary.json"), /"ari"|CELL\d/);
  assert.ok(
    new Set(csvColumn(sealedCells, "kmeans_told").slice(0, 20)).size > 1,
    "the order does not follow the tubes",
  );

  await driver.click("Blind test");
  await driver.click("On to the freeze");
  await driver.click("Freeze the study");
  await driver.click("Predictions");
  await driver.type("Label shuffles", "200");
  await driver.waitForText("A change has ended the freeze");

  const { keys, partitions, freeze, exploratory } = await driver.openKey();
  assert.deepEqual(
    keys.map((key: { labels: string[] }) => key.labels.length),
    [3, 2],
  );
  assert.deepEqual([partitions.kmeans_told.ari.sample, exploratory], [1, false]);
  await driver.waitForText(/Verdicts[^]*told k = 3 beats/);
  for (const [tab, text] of [
    ["Labels", "Adjusted Rand index: 1.000"],
    ["Names", "By the key, 100% “tube_alpha”."],
    ["Odd results", "All other cells"],
    ["Predictions", "Passed. It is 1"],
    ["Record", freeze.slice(0, 32)],
  ]) {
    await driver.click(tab);
    await driver.waitForText(text);
  }
  const record = await driver.download("Save the record");
  await driver.pick("Check a record", record);
  await driver.waitForText("The record matches");
  writeFileSync(record, readFileSync(record, "utf8").replace("standard", "other"));
  await driver.pick("Check a record", record);
  await driver.waitForText("has been altered");
  assert.doesNotMatch(await driver.text(), /The record matches/);

  await driver.click("Predictions");
  await driver.type("Label shuffles", "300");
  await driver.click("Scores");
  await driver.waitForText(/Exploratory[^]*in 300 shuffles/);
  await driver.click("Share");
  for (const file of ["cells.csv", "markers.csv", "scores.csv"]) {
    assert.match(csvColumn(await saved(driver, file), "exploratory")[0], /true/i, file);
  }
  assert.deepEqual([...new Set(csvColumn(await saved(driver, "cells.csv"), "sample"))], tubes);
});
