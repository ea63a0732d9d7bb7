import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";

function planFile(plan: object) {
  const path = join(scratchFolder(), "plan.json");
  writeFileSync(path, JSON.stringify({ kmeans: { max_k: 4, starts: 3 }, ...plan }));
  return path;
}

const byPanel = { names: { panel: "auto" } };

/** Three simulated groups, of 60, 50 and 40 cells. Every fifth gene is high in a group. */
function threeGroups(symbols: Record<number, string> = {}) {
  const rows = [0, 1, 2].flatMap((group) => groupRows(group, 60 - 10 * group));
  const names = rows[0].map((_, gene) => symbols[gene] ?? `G${gene}`);
  return writeMatrix(join(scratchFolder(), "cells"), rows, names);
}

test("the panel of the data's species names the clusters, and their markers are their own genes", () => {
  const input = threeGroups({ 0: "Cd79a", 5: "Cd79b", 10: "Ms4a1", 1: "Ncr1", 6: "Nkg7", 11: "Gzma" });
  const { summary, read } = runStudy([input, "--plan", planFile(byPanel)]);
  assert.equal(summary.panel, "mouse_immune");
  assert.deepEqual(summary.partitions.kmeans_chosen.names, ["B cells", "NK cells", "unresolved"]);
  assert.equal(csvColumn(read("cells.csv"), "name").filter((name) => name === "NK cells").length, 50);

  const column = (name: string) => csvColumn(read("markers.csv"), name);
  const [partitions, clusters, ids] = ["partition", "cluster", "gene_id"].map(column);
  const ranks = column("rank");
  const rows = [...partitions.keys()].filter((row) => partitions[row] === "kmeans_chosen" && Number(ranks[row]) <= 20);
  assert.equal(column("name")[rows[0]], "B cells");
  assert.equal(rows.length, 60);
  for (const row of rows) assert.equal(Number(ids[row].slice(2)) % 5, Number(clusters[row]));
  assert.deepEqual(new Set(column("exploratory")), new Set(["false"]));
});

test("panel genes are found by Ensembl id alone, and behind a genome's prefix", () => {
  const ids = { 0: "ENSG00000167286.9", 5: "ENSG00000198851", 10: "ENSG00000160654" };
  const prefixed = { 0: "GRCh38_CD3D", 5: "GRCh38_CD3E", 10: "GRCh38_CD3G" };
  for (const symbols of [ids, prefixed]) {
    const { summary } = runStudy([threeGroups(symbols), "--plan", planFile(byPanel), "--until", "kmeans"]);
    assert.deepEqual([summary.panel, summary.partitions.kmeans_chosen.names[0]], ["human_immune", "T cells"]);
  }
});

test("a plan's own panel is used even if the study stops early, and a name for other groups is not", () => {
  const names = {
    panel: "own",
    own_panel: [{ name: "Third", within: "Nothing", genes: ["G2", "G7", "absent"] }],
    own: [{ groups: "000000000000", cluster: 0, name: "Stale" }],
  };
  const { summary, read } = runStudy([threeGroups(), "--plan", planFile({ names }), "--until", "kmeans"]);
  assert.deepEqual(new Set(csvColumn(read("cells.csv"), "name")), new Set(["Third", "unresolved"]));
  assert.match(summary.notes.join(), /“Third” counts as a main type/);
});

test("the published rule names the real B, NK and monocyte clusters", needsSharedData, () => {
  const { summary, read } = runStudy([sharedData("zheng"), "--plan", "zheng", "--until", "kmeans"]);
  const [tubes, clusters] = ["sample", "kmeans_told"].map((name) => csvColumn(read("cells.csv"), name));
  for (const [tube, name] of Object.entries({ b_cells: "B cells", cd56_nk: "NK cells", cd14_monocytes: "Monocytes" })) {
    const names = clusters
      .filter((_, cell) => tubes[cell] === tube)
      .map((i) => summary.partitions.kmeans_told.names[i]);
    assert.ok(names.filter((given) => given === name).length > 0.8 * names.length, tube);
  }
});

test("real T cells alone get no name of another lineage", needsSharedData, () => {
  const tubes = readdirSync(sharedData("zheng")).filter((name) => /_t_|cytotoxic/.test(name));
  assert.equal(tubes.length, 6);
  const { summary } = runStudy([...tubes.map((name) => sharedData("zheng", name)), "--plan", planFile({})]);
  const { names, sizes } = summary.partitions.recommended as { names: string[]; sizes: number[] };
  assert.match(names.join(), /CD8 T cells/);
  // The tubes are not pure, so a handful of cells may truly be something else.
  for (const name of names.filter((_, cluster) => sizes[cluster] > 30)) assert.match(name, /T cells|unresolved/);
});

test("real worm neurons get no name", needsSharedData, () => {
  const { summary, read } = runStudy([sharedData("worm_neurons/matrix"), "--plan", planFile({}), "--until", "kmeans"]);
  assert.equal(summary.origin.species, "");
  assert.deepEqual(new Set(csvColumn(read("cells.csv"), "name")), new Set(["unresolved"]));
});

test("the best markers of pbmc3k are those that a biologist would pick", needsSharedData, () => {
  const table = runStudy([sharedData("pbmc3k/matrix")]).read("markers.csv");
  const [partitions, clusters, ranks, genes, names] = ["partition", "cluster", "rank", "gene", "name"].map((title) =>
    csvColumn(table, title),
  );
  const rows = [...genes.keys()].filter((row) => partitions[row] === "recommended" && Number(ranks[row]) <= 5);
  for (const cluster of new Set(clusters)) {
    assert.ok(rows.filter((row) => clusters[row] === cluster && /^RP[LS]/.test(genes[row])).length <= 1, cluster);
  }
  const wanted = {
    "Naive B cells": /CD79A|MS4A1/,
    "Classical monocytes": /S100A[89]/,
    "CD16 NK cells": /GNLY|GZMB/,
    "Non-classical monocytes": /FCGR3A|MS4A7/,
    "Megakaryocytes and platelets": /PPBP|PF4/,
  };
  for (const [name, pattern] of Object.entries(wanted)) {
    assert.match(
      rows
        .filter((row) => names[row] === name)
        .map((row) => genes[row])
        .join(),
      pattern,
    );
  }
});
