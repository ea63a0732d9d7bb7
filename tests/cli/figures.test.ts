import assert from "node:assert/strict";
import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellproof, refusal, runStudy } from "../support/cli.ts";
import { drivenEngine, engineFiles } from "../support/engine.ts";
import { raisedGenes, writeExperiment } from "../support/experiment.ts";
import { csvColumn, csvRecords } from "../support/matrices.ts";

const experiment = writeExperiment();
const { folder, read, summary } = runStudy([experiment]);
const figures = () => readdirSync(join(folder, "figures"));

test("a run writes the usual figures, each with its numbers", () => {
  const stems = [
    ...["umap-clusters", "umap-clusters-by-condition", "umap-markers", "dot-plot-markers", "quality-by-sample"],
    ...["composition-of-each-sample-by-cluster", "volcano-cluster-0-drug-against-vehicle"],
  ];
  for (const stem of stems) {
    assert.match(read(`figures/${stem}.svg`), /<svg [^>]*width="(85|114|174)mm"/);
    assert.match(read(`figures/${stem}.pdf`), /^%PDF-[^]+%%EOF\n$/);
    assert.ok(csvRecords(read(`figures/${stem}.csv`)).length > 1, stem);
  }
  assert.equal(csvColumn(read("figures/umap-clusters.csv"), "umap_1").length, summary.cells);
  const volcano = read("figures/volcano-cluster-0-drug-against-vehicle.csv");
  assert.deepEqual(csvColumn(volcano, "gene").slice(0, 5).sort(), [...raisedGenes].sort());
});

test("cells.csv ends with the quality measures and the design", () => {
  const cells = csvRecords(read("cells.csv"));
  assert.match(Object.keys(cells[0]).join(), /^cell,sample,.*umap_1,umap_2,total_counts,n_genes_by_counts,.*donor/);
  for (const { sample, condition, donor, cage } of cells)
    assert.deepEqual([sample, cage], [`${condition}_${donor}`, `cage_${condition}`]);
});

test("neither the figures nor cells.csv tell a sealed label", async () => {
  const { send, text, query } = await drivenEngine();
  await send({ do: "open", files: engineFiles(experiment) });
  await send({ do: "set", setting: "/keys", value: [{ name: "condition", column: "condition" }] });
  await send({ do: "run" });
  const told = () => [Buffer.from(query("figures")).toString("latin1"), text("file/cells.csv")];
  assert.match(told()[0], /figures\/umap-clusters\.svg/);
  for (const content of told()) assert.doesNotMatch(content, /vehicle/);
  await send({ do: "open_key" });
  for (const content of told()) assert.match(content, /vehicle/);
});

test("figures are no input, and a run replaces only those that it wrote", () => {
  const { stdout, stderr } = cellproof(["inspect", folder]);
  assert.match(stdout, /result\.h5ad/);
  assert.doesNotMatch(stdout + stderr, /figures\//);

  const again = ["run", experiment, "--until", "kmeans", "--out", folder];
  appendFileSync(join(folder, "figures/umap-markers.svg"), "<!-- mine -->");
  assert.match(refusal(again), /holds figures\/umap-markers\.svg, which Cellproof did not write or which changed/);
  rmSync(join(folder, "figures/umap-markers.svg"));
  writeFileSync(join(folder, "figures/mine.pdf"), "mine");
  assert.equal(cellproof(again).status, 0);
  assert.deepEqual(
    figures().filter((name) => /^(mine|umap)/.test(name)),
    ["mine.pdf"],
  );
});
