import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { needsSharedData, sharedData } from "../support/cli.ts";
import { csvRecords } from "../support/matrices.ts";
import { openPage } from "./driver.ts";
import { comparedTypes, followTutorial, plottedGenes } from "./tutorial.ts";

/** The labels of the Seurat tutorial that each type, with its subtypes, stands for. */
const labelsOfType: Record<string, RegExp> = {
  "B cells": /^B$/,
  "NK cells": /^NK$/,
  "CD4 T cells": /CD4 T$/,
  "CD8 T cells": /^CD8 T$/,
  "Classical monocytes": /^CD14/,
  "Non-classical monocytes": /^FCGR3A/,
};

test("the walk-through takes pbmc3k from counts to named types, a figure and barcodes", needsSharedData, async (t) => {
  const driver = await openPage(t);
  const files = await followTutorial(driver, sharedData("pbmc3k/matrix"));
  const { summary } = await driver.state();
  const cells = csvRecords(files.cells);
  assert.ok(summary.cells_set_aside > 50, "the typed limit removes more than the default's 6 cells");
  assert.equal(cells.length, 2700 - summary.cells_set_aside);

  const labels = csvRecords(readFileSync(sharedData("pbmc3k/labels.csv"), "utf8").replaceAll("\r", ""));
  for (const [type, pattern] of Object.entries(labelsOfType)) {
    const labelled = new Set(labels.filter(({ label }) => pattern.test(label)).map(({ barcode }) => barcode));
    const named = cells.filter(({ name }) => name.endsWith(type));
    const both = named.filter(({ cell }) => labelled.has(cell)).length;
    const counts = `${type}: ${named.length} named, ${labelled.size} labelled, ${both} both`;
    t.diagnostic(counts);
    assert.ok(both > 0.7 * Math.max(named.length, labelled.size), counts);
  }

  const { sizes, names } = summary.partitions.recommended;
  const tCells = sizes.filter((_: number, cluster: number) => names[cluster].endsWith("T cells"));
  assert.equal(
    summary.edits[0].cells,
    tCells.reduce((sum: number, size: number) => sum + size),
  );
  assert.ok(summary.edits[0].subtypes.length > tCells.length);
  for (const text of [...plottedGenes, "B cells"]) assert.ok(files.dotPlot.includes(`>${text}<`), text);

  comparedTypes.forEach((type, side) => {
    const saved = csvRecords(files.barcodes[side]).map(({ cell }) => cell);
    const named = cells.filter(({ name }) => name === type).map(({ cell }) => cell);
    assert.deepEqual(saved.sort(), named.sort());
  });
  const genes = csvRecords(files.comparison).map(({ gene }) => gene);
  assert.ok(genes.slice(0, 10).includes("S100A8"));
  assert.ok(genes.slice(-10).includes("FCGR3A"));
});
