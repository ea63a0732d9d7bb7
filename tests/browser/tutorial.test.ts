import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { needsSharedData, sharedData } from "../support/cli.ts";
import { openPage } from "./driver.ts";
import { comparedTypes, followTutorial } from "./tutorial.ts";

/** The labels of the Seurat tutorial that each name stands for. */
const labelsOfType: Record<string, RegExp> = {
  "B cells": /^B$/,
  "NK cells": /^NK$/,
  "CD4 T cells": /CD4 T$/,
  "CD8 T cells": /^CD8 T$/,
  "Classical monocytes": /^CD14/,
  "Non-classical monocytes": /^FCGR3A/,
};

function records(csv: string) {
  const [header, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((column, place) => [column, row[place]])));
}

test("the tutorial takes pbmc3k from counts to named types and their barcodes", needsSharedData, async (t) => {
  const driver = await openPage(t);
  const barcodeFiles = await followTutorial(driver, sharedData("pbmc3k/matrix"));
  const { summary } = await driver.state();
  const comparison = records(readFileSync(await driver.download("Save the table"), "utf8"));
  await driver.click("Share");
  const cells = records(readFileSync(await driver.download(/cells\.csv/), "utf8"));
  assert.ok(summary.cells_set_aside > 50, "the dragged limit removes more than the default's 6 cells");
  assert.equal(cells.length, 2700 - summary.cells_set_aside);

  const labels = records(readFileSync(sharedData("pbmc3k/labels.csv"), "utf8"));
  for (const [type, pattern] of Object.entries(labelsOfType)) {
    const labelled = new Set(labels.filter(({ label }) => pattern.test(label)).map(({ barcode }) => barcode));
    const named = cells.filter(({ name }) => name === type);
    const both = named.filter(({ cell }) => labelled.has(cell)).length;
    const counts = `${type}: ${named.length} named, ${labelled.size} labelled, ${both} both`;
    t.diagnostic(counts);
    assert.ok(both > 0.7 * Math.max(named.length, labelled.size), counts);
  }

  const tCells = summary.partitions.recommended.sizes.filter((_: number, cluster: number) =>
    summary.partitions.recommended.names[cluster].endsWith("T cells"),
  );
  assert.equal(
    summary.edits[0].cells,
    tCells.reduce((sum: number, size: number) => sum + size),
  );
  assert.ok(summary.edits[0].subtypes.length > 1);

  comparedTypes.forEach((type, side) => {
    const saved = records(barcodeFiles[side]).map(({ cell }) => cell);
    const named = cells.filter(({ name }) => name === type).map(({ cell }) => cell);
    assert.deepEqual(saved.sort(), named.sort());
  });
  const genes = comparison.map(({ gene }) => gene);
  assert.ok(genes.slice(0, 10).includes("S100A8"));
  assert.ok(genes.slice(-10).includes("FCGR3A"));
});
