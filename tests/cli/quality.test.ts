import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";

/** The plan `standard`, with little clustering. */
function study(args: string[], plan: object = {}) {
  const path = join(scratchFolder(), "plan.json");
  const quick = { until: "kmeans", kmeans: { max_k: 3, starts: 2 }, genes: { count: 200 }, pca: { components: 10 } };
  writeFileSync(path, JSON.stringify({ ...quick, ...plan }));
  return runStudy([...args, "--plan", path]);
}

function assertTypesKept(all: string[], kept: string[]) {
  const count = (labels: string[], type: string) => labels.filter((label) => label === type).length;
  assert.ok(new Set(all).size >= 9);
  for (const type of new Set(all)) assert.ok(count(kept, type) >= 0.7 * count(all, type), type);
}

test("limits follow each sample, unless the sample is the key", () => {
  const folder = scratchFolder();
  const symbols = groupRows(0, 1)[0].map((_, gene) => (gene === 0 ? "MT-CO1" : `G${gene}`));
  const withShare = (row: number[], share: number) => {
    const rest = row.slice(1);
    return [Math.round((rest.reduce((a, b) => a + b) * share) / (1 - share)), ...rest];
  };
  // A share of 20% marks three dying cells in one sample, and is usual in the other.
  const blood = groupRows(1, 110).map((row, cell) => withShare(row, cell < 3 ? 0.2 : 0.02));
  const heart = groupRows(2, 60).map((row, cell) => withShare(row, 0.18 + 0.01 * (cell % 5)));
  const inputs = Object.entries({ blood, heart }).map(([name, rows]) => writeMatrix(join(folder, name), rows, symbols));

  const { summary, read } = study(inputs);
  assert.equal(summary.removed_by["/filter/max_mitochondrial"], 3);
  assert.equal(csvColumn(read("cells.csv"), "sample").filter((name) => name === "heart").length, 60);
  assert.equal(summary.doublets.scored, 110);
  assert.match(summary.notes.join(), /Doublets were not scored for 60 cells/);
  assert.deepEqual(summary.partitions.kmeans_chosen.flags, [["one sample"], ["dying cells", "one sample"]]);

  const keyed = study(inputs, { keys: [{ name: "tissue", column: "sample" }] }).summary;
  assert.equal(keyed.quality.rules["/filter/max_mitochondrial"].limits.length, 1);
  assert.equal(keyed.doublets.scored, 170);
});

test("the default limits keep 70% of every type of pbmc3k", needsSharedData, () => {
  const table = readFileSync(sharedData("pbmc3k/labels.csv"), "utf8");
  const [barcodes, labels] = ["barcode", "label"].map((name) => csvColumn(table, name));
  const { read } = study([sharedData("pbmc3k/matrix")], { doublets: { score: false } });
  const kept = new Set(csvColumn(read("cells.csv"), "cell"));
  assert.ok(labels.includes("Platelet"));
  assertTypesKept(
    labels,
    labels.filter((_, cell) => kept.has(barcodes[cell])),
  );
});

test("the default limits keep 70% of every tube of zheng, together and by sample", needsSharedData, () => {
  const inputs = readdirSync(sharedData("zheng")).map((name) => sharedData("zheng", name));
  const tubesKept = (plan: object) =>
    csvColumn(study(inputs, { doublets: { score: false }, ...plan }).read("cells.csv"), "sample");
  const all = tubesKept({ filter: { min_genes: 0, min_counts: 0, max_mitochondrial: 100 } });
  assert.equal(all.length, 3874);
  for (const keys of [[], [{ name: "tube", column: "sample" }]]) assertTypesKept(all, tubesKept({ keys }));
});
