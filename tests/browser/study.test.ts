import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { barcodes, csvRecords, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

function figuresOf({ cells, variance_ratio, sweeps, chosen_k, partitions, freeze }: Record<string, unknown>) {
  assert.ok(sweeps && partitions && freeze);
  return { cells, variance_ratio, sweeps, chosen_k, partitions, freeze };
}

const summaryWhere = (driver: Driver, what: string, test: (summary: Record<string, unknown>) => boolean) =>
  driver.until(what, async () => {
    const { summary, complete, activity } = await driver.state();
    return complete && activity === "idle" && test(summary) && summary;
  });

test("the ten dropped archives give the command line's figures", needsSharedData, async (t) => {
  const { summary: expected } = runStudy([sharedData("zheng"), "--plan", "zheng"]);
  const driver = await openPage(t);
  await driver.drop(readdirSync(sharedData("zheng")).map((name) => sharedData("zheng", name)));
  await driver.finished();
  await driver.click("Advanced");
  await driver.choose("Start from", "zheng");
  await driver.run();

  assert.equal(
    (await driver.state()).threads,
    await driver.page.evaluate(() => Math.min(navigator.hardwareConcurrency, 16)),
  );
  assert.deepEqual(figuresOf(await driver.openKey()), figuresOf(expected));
});

test("dropped kidney cells are named on the map without a click", needsSharedData, async (t) => {
  const driver = await openPage(t);
  await driver.drop([sharedData("tissues/kidney")]);
  await driver.finished();
  for (const text of ["Proximal tubule cells", "Mouse (guessed)", "Kidney (guessed)"]) await driver.waitForText(text);
});

test("the simulated sample gives one result with threads, and without isolation after a cancel", async (t) => {
  const threaded = await openPage(t);
  await threaded.click("Try the simulated blood sample");
  await threaded.finished();
  await threaded.waitForText("simulated cells on a UMAP");
  const expected = await threaded.openKey();
  assert.ok(expected.partitions.kmeans_told.ari.tube > expected.partitions.baseline_told.ari.tube);

  const single = await openPage(t, { isolated: false });
  await single.click("Try the simulated blood sample");
  await single.until("the components", async () => (await single.state()).summary.variance_ratio);
  await single.click("Cancel");
  await single.control("Continue the study");
  const { complete, summary } = await single.state();
  assert.deepEqual([complete, summary.variance_ratio], [false, expected.variance_ratio]);
  await single.run();
  assert.deepEqual(figuresOf(await single.openKey()), figuresOf(expected));
});

test("dropped cells run by themselves, and again after each change under Data and Quality", async (t) => {
  const folder = scratchFolder();
  const rows = [...groupRows(0, 40), ...groupRows(1, 30)];
  for (const row of rows.slice(0, 4)) row[0] = 30;
  const symbols = rows[0].map((_, gene) => (gene === 0 ? "MT-CO1" : `G${gene}`));
  const [bad, labels] = [join(folder, "100%s ##broken.tar.gz"), join(folder, "labels.csv")];
  writeFileSync(bad, "not an archive");
  const lines = barcodes(70).map((barcode, cell) => `${barcode},${cell < 40 ? "γδ T" : "naïve B"}`);
  writeFileSync(labels, ["barcode,cell_type", ...lines].join("\n"));
  const driver = await openPage(t, { viewport: { width: 1280, height: 900 } });

  await t.test("a refusal ends with the next drop", async () => {
    await driver.pick("Choose files", bad);
    await driver.waitForText("100%s ##broken.tar.gz");
    await driver.drop([writeMatrix(join(folder, "cells"), rows, symbols)]);
    await summaryWhere(driver, "the study", ({ cells }) => cells === 66);
    await driver.settle();
    assert.doesNotMatch(await driver.text(), /broken/);
  });

  await t.test("the tissue can be chosen", async () => {
    await driver.choose("Tissue", "Bladder");
    await summaryWhere(driver, "the tissue", ({ plan }) => JSON.stringify(plan).includes('"tissue":"bladder"'));
  });

  await t.test("a limit is typed with its percent sign, or dragged, and counted in the figure", async () => {
    await driver.click("Quality");
    await driver.type("Most mitochondrial (%)", "five");
    await driver.waitForText("“five” is not a number");
    await driver.type("Most mitochondrial (%)", "8%");
    await driver.waitForText("70 cells. Above 8%: 4 cells (shaded).");
    await driver.finished();
    await driver.waitForText("All cells\n70\n66");
    assert.doesNotMatch(await driver.text(), /is not a number/);

    await driver.hover("Mitochondrial counts: upper limit");
    const { x, y } = await driver.control("Mitochondrial counts: upper limit");
    await driver.page.mouse.down();
    await driver.page.mouse.move(x + 300, y + 20, { steps: 3 });
    await driver.page.mouse.up();
    await summaryWhere(driver, "them to come back", ({ cells }) => cells === 70);

    await driver.click("Download figure");
    const bars = csvRecords(readFileSync(await driver.download("Its numbers as CSV"), "utf8"));
    assert.equal(
      bars.reduce((sum, { cells }) => sum + Number(cells), 0),
      70,
    );
  });

  await t.test("a limit that leaves nothing is explained until it is lifted", async () => {
    await driver.type("Fewest genes in a cell", "1,000");
    await driver.waitForText("nothing is left to cluster");
    await driver.type("Fewest genes in a cell", "");
    await summaryWhere(driver, "the study", ({ cells }) => cells === 70);
    await driver.settle();
    assert.doesNotMatch(await driver.text(), /nothing is left/);
  });

  await t.test("an added table colours the map until it is sealed, which opens the blind test", async () => {
    await driver.click("Data");
    await driver.pick("Add a table", labels);
    await driver.waitForText("cell_type\ntext\n2\n70");
    assert.doesNotMatch(await driver.text(), /Blind test/);
    await driver.choose("Colour by", "cell_type");
    await driver.waitForText("naïve B");
    await driver.choose("Seal a column", "cell_type (2 labels)");
    await driver.control("New prediction");
    await driver.settle();
    assert.doesNotMatch(await driver.text(), /naïve B\n\(30\)/);
    assert.equal((await driver.state()).key, "sealed");
  });

  await t.test("the map follows the wheel, and an idle page draws nothing", async () => {
    const { page } = driver;
    await driver.click("Data");
    const clip = await driver.control("Map");
    const picture = async () => {
      await page.mouse.move(0, 0);
      await driver.settle();
      return (await page.screenshot({ clip })).toString("base64");
    };
    const fitted = await picture();
    await driver.hover("Map");
    await page.mouse.wheel(0, -300);
    assert.ok((await picture()) !== fitted, "the wheel zooms");
    await driver.click("Fit");
    assert.ok((await picture()) === fitted, "Fit undoes it");

    await driver.click("Quality");
    await driver.settle();
    await page.evaluate(
      "{ const ask = requestAnimationFrame; asked = 0; requestAnimationFrame = (f) => (asked++, ask(f)); }",
    );
    await page.waitForTimeout(200);
    assert.equal(await page.evaluate("asked"), 0);
  });
});
