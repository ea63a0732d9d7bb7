import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

function figuresOf({ cells, variance_ratio, sweeps, chosen_k, partitions, freeze }: Record<string, unknown>) {
  assert.ok(sweeps && partitions && freeze);
  return { cells, variance_ratio, sweeps, chosen_k, partitions, freeze };
}

async function openSample(driver: Driver) {
  await driver.click("Try the simulated blood sample");
  await driver.click("Plan");
}

/** A folder of three samples with 60 cells each. */
function threeSamples() {
  const folder = join(scratchFolder(), "experiment");
  ["a", "b", "c"].forEach((name, group) => writeMatrix(join(folder, name), groupRows(group, 60)));
  return folder;
}

test("the ten dropped archives give the command line's figures", needsSharedData, async (t) => {
  const { summary: expected } = runStudy([sharedData("zheng"), "--plan", "zheng"]);
  const driver = await openPage(t);
  await driver.drop(readdirSync(sharedData("zheng")).map((name) => sharedData("zheng", name)));
  await driver.waitForText("cd14_monocytes");
  await driver.click("Plan");
  await driver.choose("Start from", "zheng");
  await driver.run();

  assert.equal(
    (await driver.state()).threads,
    await driver.page.evaluate(() => Math.min(navigator.hardwareConcurrency, 16)),
  );
  assert.deepEqual(figuresOf(await driver.openKey()), figuresOf(expected));
  const { texts } = await driver.screen();
  for (const name of ["kmeans_chosen", "kmeans_told", "baseline_chosen", "baseline_told"]) {
    assert.ok(texts.includes(expected.partitions[name].ari.tube.toFixed(3)), name);
  }
});

test("the simulated sample gives one result with threads, and without isolation after a cancel", async (t) => {
  const threaded = await openPage(t);
  await openSample(threaded);
  await threaded.run();
  await threaded.waitForText("simulated cells on a UMAP");
  const expected = await threaded.openKey();
  assert.ok(expected.partitions.kmeans_told.ari.tube > expected.partitions.baseline_told.ari.tube);

  const single = await openPage(t, { isolated: false });
  await openSample(single);
  await single.waitForText("This page runs on one thread");
  await single.click("Run the study");
  await single.waitForText("Sweeping k");
  await single.click("Cancel");
  await single.control("Continue the study");
  await single.run();
  assert.deepEqual(figuresOf(await single.openKey()), figuresOf(expected));
});

test("a long run shows its groups early, can be cancelled, and keeps its finished stages", async (t) => {
  const driver = await openPage(t);
  await openSample(driver);
  await driver.choose("Start from", "standard");
  await driver.click("All settings");
  await driver.type("Starts", "1,000");
  await driver.click("Run the study");
  await driver.waitForText(/Sweeping k\n\d+% done/);
  await driver.waitForText("cells on a UMAP");
  await driver.control("Highlight 1");
  assert.match(await driver.text(), /Supported groups, medium/);
  await driver.click("Cancel");
  await driver.control("Continue the study");
  const { complete, summary } = await driver.state();
  assert.equal(complete, false);
  assert.equal(summary.partitions?.recommended, undefined);
  assert.equal(summary.variance_ratio.length, 50);

  await driver.type("Starts", "2");
  await driver.run();
  await driver.waitForText("Recommended: Supported groups, medium");
});

test("bad input gets a message, and the page stays usable", async (t) => {
  const driver = await openPage(t);
  const bad = join(scratchFolder(), "100%s ##broken.tar.gz");
  writeFileSync(bad, "not an archive");
  await driver.pick("Choose files", bad);
  await driver.waitForText("100%s ##broken.tar.gz");
  await driver.click("Dismiss");

  await driver.drop([threeSamples()]);
  await driver.waitForText("180\ncells");
  await driver.click("Plan");
  await driver.type("Told k", "three");
  await driver.waitForText("“three” is not a number");
  await driver.type("Told k", "3");
  await driver.choose("Use", "A random sample");
  await driver.run();
  const { summary } = await driver.state();
  assert.deepEqual([summary.cells, summary.told_k], [90, 3]);
});

test("a label table becomes the key, which colours the map only once it is open", async (t) => {
  const folder = writeMatrix(join(scratchFolder(), "cells"), [...groupRows(0, 40), ...groupRows(1, 30)]);
  const labels = join(scratchFolder(), "labels.csv");
  const rows = barcodes(70).map((barcode, cell) => `${barcode},${cell < 40 ? "γδ T" : "naïve B"}`);
  writeFileSync(labels, ["barcode,cell_type", ...rows].join("\n"));
  const driver = await openPage(t);
  await driver.pick("Choose a folder", folder);
  await driver.pick("Add a label table", labels);
  await driver.waitForText("cell_type (2 labels)");
  await driver.click("Plan");
  await driver.run();

  await driver.click("Colour by");
  assert.doesNotMatch(await driver.text(), /Key: cell_type/);
  await driver.click("Total counts");
  await driver.openKey();
  await driver.waitForText("1.000");
  await driver.click("Clusters × labels");
  await driver.waitForText("γδ T\n40");
  await driver.choose("Colour by", "Key: cell_type");
  await driver.waitForText("naïve B\n(30)");
});

test("the map follows the sweep, the mouse and the keyboard, and an idle page draws nothing", async (t) => {
  const driver = await openPage(t);
  const { page } = driver;
  await driver.drop([threeSamples()]);
  await driver.click("Plan");
  await driver.run();
  const map = await driver.control("Map");
  const picture = async () => {
    await page.mouse.move(0, 0);
    await driver.settle();
    return (await page.screenshot({ clip: map })).toString("base64");
  };

  const threeClusters = await picture();
  await driver.click("k-means");
  await driver.click("k = 5");
  await driver.control("Highlight 4");
  const fitted = await picture();
  assert.ok(fitted !== threeClusters, "a click on a k recolours the map");
  await driver.hover("Map");
  await page.mouse.wheel(0, -300);
  assert.ok((await picture()) !== fitted, "the wheel zooms");
  await driver.click("Fit");
  assert.ok((await picture()) === fitted, "Fit undoes it");

  await driver.click("Data");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
    await driver.settle();
  }
  await driver.waitForText("Make every choice");

  await page.setViewportSize({ width: 1000, height: 600 });
  await driver.until("a narrower map", async () => (await driver.control("Map")).width < map.width);
  await driver.click("Dark theme");
  await driver.control("Light theme");
  await driver.type("Seed", "8");
  await driver.control(/^(Run|Continue) the study$/);
  await driver.settle();

  await page.evaluate(
    "{ const ask = requestAnimationFrame; asked = 0; requestAnimationFrame = (f) => (asked++, ask(f)); }",
  );
  await page.waitForTimeout(200);
  assert.equal(await page.evaluate("asked"), 0);
});
