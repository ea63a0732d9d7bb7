import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

const inertiaOn = async (driver: Driver) =>
  Number(/Inertia ([\d,]+)/.exec(await driver.text())?.[1].replaceAll(",", ""));

/** Turns the page, and waits for its number and for something that its step shows. */
async function turnTo(driver: Driver, page: number, shown: string | RegExp) {
  await driver.click("Next page");
  await driver.waitForText(new RegExp(`^${page} of \\d+: `, "m"));
  await driver.waitForText(shown);
}

async function labelsLike(driver: Driver, pattern: RegExp) {
  return (await driver.screen()).controls.map(({ label }) => label).filter((label) => pattern.test(label));
}

/** The colouring is in the link, unless it is the current clustering. */
function assertMapShowsCurrentClusters(driver: Driver) {
  assert.doesNotMatch(driver.page.url(), /colouring/);
}

function savedHead(driver: Driver) {
  return driver.page.evaluate(
    () =>
      new Promise<string | undefined>((resolve) => {
        const opening = indexedDB.open("cellproof");
        opening.onsuccess = () => {
          const pieces = opening.result.transaction("pieces").objectStore("pieces").getAll();
          pieces.onsuccess = () => resolve(pieces.result[0]?.head);
        };
      }),
  );
}

async function moveKMeansByHand(driver: Driver) {
  await turnTo(driver, 2, "after 0 moves");
  await driver.settle();
  const start = await inertiaOn(driver);
  await driver.click("Move the centres");
  await driver.settle();
  assert.ok((await inertiaOn(driver)) < start);
  await driver.click("Move to the end");
  await driver.waitForText("Nothing moves any more");
  const [ending, centres] = [await inertiaOn(driver), await labelsLike(driver, /^Centre /)];

  await turnTo(driver, 3, "only the start differs");
  assert.deepEqual(await labelsLike(driver, /^Centre /), centres);
  await driver.hover("Centre 1");
  await driver.page.mouse.down();
  await driver.page.mouse.move(200, 690, { steps: 3 });
  await driver.waitForText("after 0 moves");
  await driver.page.mouse.up();
  await driver.settle();
  assert.ok((await inertiaOn(driver)) > ending);
  for (let start = 0; start < 3 && !/Endings so far: .* and /.test(await driver.text()); start++) {
    await driver.click("Start elsewhere");
    await driver.click("Move to the end");
    await driver.waitForText("Nothing moves any more");
  }
  assert.match(await driver.text(), /Endings so far: .* and /, "a few starts must end differently");
}

test("the blood lesson, page by page on one thread, comes back on Resume and ends with its cells", async (t) => {
  const driver = await openPage(t, { isolated: false });
  await driver.click("Blood lesson");
  await driver.waitForText("1 of 10: What the labels can see");
  await moveKMeansByHand(driver);

  await turnTo(driver, 4, "Keys and shuffles");
  await driver.click("New prediction");
  await driver.click("Add the prediction");
  await driver.waitForText("The recovery of b_cells is at least 0.80.");
  await turnTo(driver, 5, "The rule picks 2");
  await driver.finished();
  const { threads, summary } = await driver.state();
  assert.deepEqual([threads, summary.partitions.recommended.same_as], [1, "kmeans_told"]);
  assert.ok(summary.peak_heap_mb < 300, `${summary.peak_heap_mb} MB`);
  await turnTo(driver, 6, "Top markers");
  assertMapShowsCurrentClusters(driver);
  await turnTo(driver, 7, "Save names.csv");
  assertMapShowsCurrentClusters(driver);
  await turnTo(driver, 8, "The key is sealed");
  await driver.openKey();
  await turnTo(driver, 9, /chosen k = 2 does not beat its baseline[^]*told k = 10 beats its baseline/);
  assert.match(driver.page.url(), /baseline_told/);
  await turnTo(driver, 10, "1 of 1 prediction passed");
  assertMapShowsCurrentClusters(driver);

  await driver.until("the saved page", async () => (await savedHead(driver))?.includes('"lesson_page":9'));
  await driver.load();
  await driver.click("Resume");
  await driver.waitForText("10 of 10: What may you conclude?");
  const other = join(scratchFolder(), "other");
  writeMatrix(other, groupRows(0, 30));
  await driver.drop([other]);
  await driver.until("the other cells", async () => (await driver.state()).input?.simulated === false);
  await driver.settle();
  assert.doesNotMatch(await driver.text(), /10 of 10/);
});

async function steerAMethod(driver: Driver) {
  const before = (await driver.state()).summary;
  assert.equal(before.agreement.partitions.length, 8);
  await driver.waitForText(`${before.partitions.hdbscan.clusters} clusters`);
  await driver.click("Gaussian mixture");
  const { x, y, width, height } = await driver.control("Mixture components");
  await driver.hover("Mixture components");
  await driver.page.mouse.down();
  await driver.page.mouse.move(x + width * 0.21, y + height / 2, { steps: 3 });
  const during = await driver.until("three components", async () => {
    const { summary } = await driver.state();
    return summary.agreement && summary.partitions.gaussian_mixture?.clusters === 3 && summary;
  });
  assert.equal(during.seconds.markers, undefined);
  assert.equal(during.seconds.dbscan, before.seconds.dbscan);
  await driver.page.mouse.up();
  await driver.finished();
  await driver.press("ArrowRight");
  await driver.until("four components", async () => {
    const { summary, complete } = await driver.state();
    return complete && summary.partitions.gaussian_mixture.clusters === 4;
  });
  await driver.click("Derive from the data");
  await driver.waitForText(/^.*from the data$/m);
  await driver.finished();
}

test("the neuron lesson, page by page: a slider reruns its method, and the methods disagree", async (t) => {
  const driver = await openPage(t);
  await driver.click("Neuron lesson");
  await driver.waitForText("Click a split to see its genes");
  await driver.finished();
  await turnTo(driver, 2, "Top markers");
  await turnTo(driver, 3, "The heatmap");
  await driver.choose("Tiles", "Single cells");
  await driver.control("Order the cells by a dendrogram");
  await turnTo(driver, 4, "Coarser");
  await turnTo(driver, 5, "HDBSCAN");
  await steerAMethod(driver);
  await turnTo(driver, 6, "The key is sealed");
  const { partitions } = await driver.openKey();
  const scores = ["hdbscan", "dbscan", "birch", "mean_shift", "kmeans"].map((name) => partitions[name].ari.sample);
  assert.ok(Math.max(...scores) > 0.8 && Math.max(...scores) - Math.min(...scores) > 0.02, String(scores));

  await driver.click("Leave the lesson");
  await driver.settle();
  assert.doesNotMatch(await driver.text(), /6 of 6/);
});

test("a teacher's lesson may name the former steps", async (t) => {
  const driver = await openPage(t);
  const lesson = JSON.parse(readFileSync("assets/lessons/blood.json", "utf8"));
  const pages = [{ step: "Plan", tab: "Predictions" }, { step: "Genes" }, { step: "Key" }];
  await driver.page.route("**/lessons/own.json", (route) =>
    route.fulfill({ json: { ...lesson, pages: pages.map((page) => ({ title: "Own", text: "Look.", ...page })) } }),
  );
  await driver.load("/?lesson=own");
  await driver.control("New prediction");
  await turnTo(driver, 2, "Choose the genes now");
  await turnTo(driver, 3, "Freeze the study");
});
