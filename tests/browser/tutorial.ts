// The flow of docs/start.md, with the mouse alone. Its test and its pictures both come from here.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Driver } from "./driver.ts";

/** A cluster is named after the first of these genes in its table of markers. */
const typeByMarker = new Map([
  ["CD79A", "B cells"],
  ["GNLY", "NK cells"],
  ["IL7R", "CD4 T cells"],
  ["CCL5", "CD8 T cells"],
  ["S100A8", "Classical monocytes"],
  ["FCGR3A", "Non-classical monocytes"],
]);

const mitochondrialLimit = "/filter/max_mitochondrial";
export const comparedTypes = ["Classical monocytes", "Non-classical monocytes"] as const;

/** Called when the screen shows a step of the tutorial at its best. */
type Pause = (picture: string) => Promise<unknown>;

/** Waits until the engine is idle and its summary has what `find` looks for. */
async function result<Found>(
  driver: Driver,
  what: string,
  find: (summary: Awaited<ReturnType<Driver["state"]>>) => Found | undefined | false,
) {
  const found = await driver.until(what, async () => {
    const { summary, activity, error } = await driver.state();
    assert.equal(error, null);
    return activity === "idle" && find(summary);
  });
  await driver.settle();
  return found;
}

async function groupNames(driver: Driver, partition: string): Promise<string[]> {
  return result(driver, "the names", (summary) => summary.partitions?.[partition]?.names);
}

async function dragMitochondrialLimit(driver: Driver, percent: number) {
  const { mouse } = driver.page;
  const line = await driver.control("Mitochondrial counts (%): upper limit");
  const shown = async () => {
    await driver.settle();
    return Number(/Mitochondrial counts \(%\)\n[^]*?Above ([\d.]+)/.exec(await driver.text())?.[1]);
  };
  let x = line.x + line.width / 2;
  const y = line.y + line.height / 2;
  await mouse.move(x, y);
  let limit = await shown();
  await mouse.down();
  // Like a person, watch the label and slow down near the goal.
  for (let move = 0; limit !== percent; move++) {
    assert.ok(move < 30, `The line stays at ${limit}%.`);
    x += Math.sign(percent - limit) * Math.max(1, Math.round(20 * Math.abs(percent - limit)));
    await mouse.move(x, y);
    limit = await shown();
  }
  await mouse.up();
  await result(driver, "the new limit", (summary) => summary.quality?.rules[mitochondrialLimit].limits[0] === percent);
}

async function filterCells(driver: Driver, pause: Pause) {
  await driver.click("Next: Quality");
  await result(driver, "the cells to be checked", (summary) => summary.cells);
  await dragMitochondrialLimit(driver, 5);
  await pause("quality");
}

/** The type that each cluster's markers point to, if any. */
async function readMarkers(driver: Driver, pause: Pause) {
  const clusters = (await groupNames(driver, "recommended")).length;
  await driver.click("Markers");
  const types: (string | undefined)[] = [];
  for (let cluster = 0; cluster < clusters; cluster++) {
    await driver.choose("Cluster", new RegExp(`^${cluster}: .* cells\\)$`));
    const marker = (await driver.screen()).texts.find((text) => typeByMarker.has(text));
    types.push(marker && typeByMarker.get(marker));
    if (marker !== "CD79A") continue;
    await driver.click(marker);
    await pause("markers");
  }
  return types;
}

async function nameClusters(driver: Driver, types: (string | undefined)[], pause: Pause) {
  await driver.click("Names");
  for (const [cluster, type] of types.entries()) {
    if (!type) continue;
    // Closing the previous row can scroll the list, so find this one after the mouse has moved.
    await driver.hover(`Cluster ${cluster}`);
    await driver.settle();
    await driver.click(`Cluster ${cluster}`);
    const before = (await driver.state()).revision;
    await driver.choose("Cell type", type);
    await driver.until(`the name ${type}`, async () => {
      const { revision, complete, summary } = await driver.state();
      return revision > before && complete && summary.partitions.recommended.names[cluster] === type;
    });
    await driver.settle();
    if (type === "CD4 T cells") await pause("names");
    await driver.click(`Cluster ${cluster}`);
  }
}

async function reclusterTCells(driver: Driver, pause: Pause) {
  await driver.click("Groups");
  for (const [cluster, name] of (await groupNames(driver, "recommended")).entries()) {
    if (name.endsWith("T cells")) await driver.click(`Cluster ${cluster}`);
  }
  await driver.click("Recluster");
  await groupNames(driver, "curated");
  await pause("recluster");
}

/** Returns the text of the selection's file of barcodes. */
async function selectAndSave(driver: Driver, type: string) {
  for (const [cluster, name] of (await groupNames(driver, "curated")).entries()) {
    if (name === type) await driver.click(new RegExp(`^(Cluster )?${cluster}\\b`));
  }
  await driver.click("Apply");
  await result(driver, type, (summary) => summary.selections?.at(-1)?.name === type);
  return readFileSync(await driver.download("Save barcodes"), "utf8");
}

/** Takes the 3k PBMCs in `folder` from counts to a comparison. Returns the files of barcodes of `comparedTypes`. */
export async function followTutorial(driver: Driver, folder: string, pause: Pause = () => Promise.resolve()) {
  await driver.pick("Choose a folder", folder);
  await filterCells(driver, pause);
  await driver.click("Next: Plan");
  await driver.run();
  await nameClusters(driver, await readMarkers(driver, pause), pause);
  await reclusterTCells(driver, pause);

  await driver.click("Select");
  await driver.click("Clusters");
  const barcodes: string[] = [];
  for (const type of comparedTypes) barcodes.push(await selectAndSave(driver, type));
  await pause("select");

  await driver.click("Compare");
  await driver.choose("Side A", comparedTypes[0]);
  await result(driver, "side A", (summary) => summary.comparison?.first === comparedTypes[0]);
  await driver.choose("Side B", comparedTypes[1]);
  await result(driver, "side B", (summary) => summary.comparison?.second === comparedTypes[1]);
  await driver.click("S100A8");
  await driver.click("Volcano plot");
  await pause("compare");
  return barcodes;
}
