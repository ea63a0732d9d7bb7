import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runStudy, scratchFolder } from "../support/cli.ts";
import { barcodes, csvColumn, writeMatrix } from "../support/matrices.ts";
import { type Population, tissueRows, tissueSymbols } from "../support/tissue.ts";

function study(populations: Population[], filter: object = {}, symbols = tissueSymbols(), flags: string[] = []) {
  const input = writeMatrix(join(scratchFolder(), "tissue"), tissueRows(populations), symbols);
  const plan = join(scratchFolder(), "plan.json");
  const quick = { until: "kmeans", kmeans: { max_k: 2, starts: 1 }, stability: { reruns: 2 }, pca: { components: 5 } };
  writeFileSync(plan, JSON.stringify({ ...quick, doublets: { score: false }, filter }));
  const run = runStudy([input, "--plan", plan, ...flags]);
  const kept = new Set(csvColumn(run.read("cells.csv"), "cell"));
  const cells = barcodes(populations.reduce((sum, { cells }) => sum + cells, 0));
  const shares = populations.map(({ cells: n }) => cells.splice(0, n).filter((cell) => kept.has(cell)).length / n);
  return { ...run, shares };
}

const ordinary = { type: 0, cells: 300, odds: 0.03 };
const dying = { type: 0, cells: 30, odds: 0.08, left: 0.2 };

test("a healthy type that is rich in mitochondria stays, rare or common, and the dying of each type go", () => {
  for (const cells of [30, 100, 700]) {
    const rich = { type: 1, cells, odds: 0.4 };
    const { shares, summary, read } = study([ordinary, rich, dying, { ...rich, cells: 8, odds: 0.8, left: 0.2 }]);
    const leaked = (30 * shares[2] + 8 * shares[3]) / 38;
    assert.ok(shares[0] > 0.99 && shares[1] >= 0.9 && leaked <= 0.1, `${cells}: ${shares.join()}`);
    const rescued = summary.quality.rich_cells_kept;
    assert.equal(rescued > 0, cells < 700);
    assert.equal(read("methods.txt").includes(`waived for ${rescued} cells`), cells < 700);
  }
});

test("many dying cells do not pass for a rich type, even if they look like no other", () => {
  for (const type of [0, 2]) assert.ok(study([ordinary, { ...dying, type, cells: 100 }]).shares[1] <= 0.05, `${type}`);
});

test("the verdicts are the same at any number of threads, and a given limit holds for every cell", () => {
  const tissue = [ordinary, { type: 1, cells: 100, odds: 0.4 }, dying];
  const removed = (threads: string) => study(tissue, {}, undefined, ["--threads", threads]).read("removed.csv");
  assert.equal(removed("1"), removed("3"));
  assert.deepEqual(study(tissue, { max_mitochondrial: 10 }).shares, [1, 0, 0]);
});

test("without mitochondrial genes no filter is reported, until they are named", () => {
  const symbols = tissueSymbols(["KEF53_p01", "KEF53_p02", "orf7"]);
  for (const limit of [null, 5]) {
    const { shares, summary, read } = study([ordinary, dying], { max_mitochondrial: limit }, symbols);
    assert.deepEqual(shares, [1, 1]);
    assert.match(summary.notes.join(), /No mitochondrial gene was found/);
    assert.deepEqual(summary.quality.rules["/filter/max_mitochondrial"].limits, []);
    assert.equal(summary.removed_by["/filter/max_mitochondrial"], undefined);
    for (const file of ["methods.txt", "analysis.py"]) assert.doesNotMatch(read(file), /mitochondrial/);
    assert.doesNotMatch(read("report.html"), /% mitochondrial/);
  }
  const { shares, summary } = study([ordinary, dying], { mitochondrial_genes: "kef53_*, orf7 orf9" }, symbols);
  assert.deepEqual(shares, [1, 0]);
  assert.equal(summary.quality.mitochondrial_genes, 3);
  assert.match(summary.notes.join(), /lack 1 gene of your mitochondrial genes: orf9/);
});
