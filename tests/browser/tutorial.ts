// The walk-through of docs/start.md. Its test and the manual's pictures both come from here.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Driver } from "./driver.ts";

export const plottedGenes = "IL7R CD8A GNLY MS4A1 CD14 FCGR3A FCER1A PPBP".split(" ");
export const comparedTypes = ["Classical monocytes", "Non-classical monocytes"] as const;

/** Called when the screen shows a step of the walk-through at its best. */
type Pause = (picture: string) => Promise<unknown>;

/** Waits until the study is complete and its summary has what `find` looks for. */
async function result<Found>(
  driver: Driver,
  what: string,
  find: (summary: Awaited<ReturnType<Driver["state"]>>) => Found | undefined | false,
) {
  const found = await driver.until(what, async () => {
    const { summary, activity, complete, error } = await driver.state();
    assert.equal(error, null);
    return complete && activity === "idle" && find(summary);
  });
  await driver.settle();
  return found;
}

function cellTypes(driver: Driver, partition: string): Promise<string[]> {
  return result(driver, "the names", (summary) => summary.partitions[partition]?.names);
}

async function saved(driver: Driver, button: string) {
  return readFileSync(await driver.download(button), "utf8");
}

async function limitMitochondria(driver: Driver, pause: Pause) {
  await driver.click("Quality");
  await driver.type("Most mitochondrial (%)", "5");
  await result(driver, "the limit", (summary) => summary.quality?.rules["/filter/max_mitochondrial"].limits[0] === 5);
  await pause("quality");
}

async function checkBCells(driver: Driver, pause: Pause) {
  await driver.click("Cell types");
  await pause("names");
  await driver.choose("Cluster", /^\d+ .*B cells$/);
  await driver.click("CD79A");
  await driver.waitForText("Gene: CD79A");
  await pause("markers");
  await driver.click("CD79A");
  await driver.type("Rename", "B cells");
  await result(driver, "the new name", (summary) => summary.partitions.recommended.names.includes("B cells"));
}

async function reclusterTCells(driver: Driver) {
  await driver.click("Clusters");
  for (const [cluster, name] of (await cellTypes(driver, "recommended")).entries()) {
    if (name.endsWith("T cells")) await driver.click(`Cluster ${cluster}`);
  }
  await driver.click("Recluster");
  await cellTypes(driver, "curated");
}

async function saveDotPlot(driver: Driver, pause: Pause) {
  await driver.click("Plots");
  await driver.type("Genes", plottedGenes.join(" "));
  await driver.settle();
  await pause("plots");
  await driver.click("Download figure");
  return saved(driver, "SVG, 85 mm");
}

/** Returns the file of barcodes of each of `comparedTypes`. */
async function selectMonocytes(driver: Driver) {
  const types = await cellTypes(driver, "curated");
  await driver.click("Clusters");
  await driver.click("Select");
  await driver.click("Cluster");
  const files: string[] = [];
  for (const type of comparedTypes) {
    for (const [cluster, name] of types.entries()) if (name === type) await driver.click(`${cluster} ${type}`);
    await driver.click("Apply");
    await result(driver, type, (summary) => summary.selections?.at(-1)?.name === type);
    files.push(await saved(driver, "Save barcodes"));
  }
  return files;
}

async function compareMonocytes(driver: Driver, pause: Pause) {
  await driver.go("Compare", "Selections");
  await driver.choose("Side A", comparedTypes[0]);
  await result(driver, "side A", (summary) => summary.comparison?.first === comparedTypes[0]);
  await driver.choose("Side B", comparedTypes[1]);
  await result(driver, "side B", (summary) => summary.comparison?.second === comparedTypes[1]);
  await pause("compare");
  return saved(driver, "Save the table");
}

/** Takes the 3k PBMCs in `folder` from counts to a comparison, and returns the files that it saves on the way. */
export async function followTutorial(driver: Driver, folder: string, pause: Pause = () => Promise.resolve()) {
  await driver.pick("Choose a folder", folder);
  await driver.finished();
  await driver.click("Data");
  await driver.type("Study name", "3k PBMCs");
  await limitMitochondria(driver, pause);
  await checkBCells(driver, pause);
  await reclusterTCells(driver);
  await pause("clusters");
  const dotPlot = await saveDotPlot(driver, pause);
  const barcodes = await selectMonocytes(driver);
  const comparison = await compareMonocytes(driver, pause);
  await driver.click("Share");
  return { dotPlot, barcodes, comparison, cells: await saved(driver, "cells.csv") };
}
