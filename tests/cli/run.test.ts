import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellproof, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { barcodes, csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";

function samples(names: string[]) {
  const folder = scratchFolder();
  return names.map((name, group) => writeMatrix(join(folder, name), groupRows(group, 40 + 10 * group)));
}

function file(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

const one = (rows: number[][]) => writeMatrix(join(scratchFolder(), "odd"), rows);
const refusedRun = (args: string[]) => refusal(["run", ...args, "--out", scratchFolder()]);

test("three samples are found and scored, the same at any thread count and in any order", () => {
  const inputs = samples(["a", "b", "c"]);
  const first = runStudy([...inputs, "--labels", "sample", "--threads", "1"]);
  assert.equal(first.summary.cells, 150);
  assert.equal(statSync(join(first.folder, "result.h5ad")).mode, statSync(join(first.folder, "cells.csv")).mode);
  assert.equal(first.summary.chosen_k, 3);
  assert.equal(first.summary.partitions.kmeans_chosen.ari.sample, 1);
  assert.ok(first.summary.partitions.baseline_chosen.ari.sample < 0.3);
  assert.deepEqual(csvColumn(first.read("cells.csv"), "sample").slice(39, 41), ["a", "b"]);
  for (const threads of ["2", "3"]) {
    const other = runStudy([...inputs.toReversed(), "--labels", "sample", "--threads", threads]);
    assert.equal(other.read("cells.csv"), first.read("cells.csv"));
    assert.equal(other.summary.freeze, first.summary.freeze);
  }
});

test("neither scrambled labels nor renamed samples reach the partitions", () => {
  const input = one([...groupRows(0, 40), ...groupRows(1, 40)]);
  const labelled = (labelOf: (cell: number) => number) => {
    const rows = barcodes(80).map((barcode, cell) => `${barcode},type ${labelOf(cell)}\n`);
    return runStudy([input, "--labels", file("labels.csv", `barcode,kind\n${rows.join("")}`)]);
  };
  const [right, scrambled] = [labelled((cell) => Math.floor(cell / 40)), labelled((cell) => cell % 2)];
  assert.equal(scrambled.read("cells.csv"), right.read("cells.csv"));
  assert.equal(right.summary.partitions.kmeans_chosen.ari.kind, 1);
  assert.ok(scrambled.summary.partitions.kmeans_chosen.ari.kind < 0.05);

  const freeze = (names: string[]) => runStudy([...samples(names), "--plan", "zheng"]).summary.freeze;
  assert.equal(freeze(["a", "b", "c"]), freeze(["c", "a", "b"]));
});

test("--cells takes a sample that depends on the seed", () => {
  const inputs = samples(["a", "b"]);
  const cells = (seed: string) =>
    csvColumn(runStudy([...inputs, "--cells", "30", "--seed", seed]).read("cells.csv"), "cell");
  assert.equal(new Set(cells("1")).size, 30);
  assert.notDeepEqual(cells("1"), cells("2"));
});

test("inspect counts what is there", () => {
  const rows = groupRows(0, 12, 20);
  const { cells, genes, nonzeros, total_counts, samples, labelled } = JSON.parse(
    cellproof(["inspect", one(rows)]).stdout,
  );
  assert.deepEqual([cells, genes, samples, labelled], [12, 20, ["odd"], 0]);
  assert.equal(nonzeros, rows.flat().filter(Boolean).length);
  assert.equal(
    total_counts,
    rows.flat().reduce((sum, count) => sum + count),
  );
});

test("tiny and odd data are clamped visibly, and give numbers", () => {
  const rows = [...groupRows(0, 10, 3), ...groupRows(1, 9, 3)].map((row) => row.map((count) => count + 1));
  for (const plan of ["standard", "zheng"]) {
    const { summary } = runStudy([one([...rows, [0, 0, 0]]), "--plan", plan]);
    assert.equal(summary.cells, 19);
    for (const note of [/1 empty cell/, /instead of 50/, /stops at k = 18/, /No mitochondrial gene/]) {
      assert.match(summary.notes.join("\n"), note);
    }
    const figures = [...summary.variance_ratio, ...summary.sweeps.kmeans.flatMap(Object.values)];
    assert.ok(figures.every(Number.isFinite), JSON.stringify(figures));
  }
});

test("the user is told when nothing is left to cluster", () => {
  assert.match(refusedRun([one(Array(20).fill([1, 2, 3]))]), /odd: nothing is left to cluster/);
  assert.match(refusedRun([one([[1, 2], ...Array(9).fill([0, 0])])]), /odd: nothing is left to cluster/);
});

test("bad input names the file and the cause", () => {
  const input = one(groupRows(0, 8));
  assert.match(refusedRun([input, "--plan", "zheng"]), /odd: the told k is 10, but there are only 8 cells/);
  assert.match(refusedRun([input, "--labels", "sample"]), /only one label/);
  assert.match(refusedRun([input, "--labels", "absent.csv"]), /absent\.csv is not a file/);
  assert.match(refusedRun([input, "--plan", file("p.json", '{"kmeans": {"start": 3}}')]), /p\.json.*\/kmeans\/start/);
  assert.match(refusedRun([input, "--plan", file("p.json", "{")]), /p\.json is not valid JSON/);
  assert.match(refusedRun([input, "--cells", "many"]), /--cells must be a whole number/);
  assert.match(refusedRun([input, "--colour"]), /--colour/);
  assert.match(refusedRun([join(input, "absent")]), /absent: there is no such file/);

  const matrix = join(input, "matrix.mtx");
  writeFileSync(matrix, readFileSync(matrix, "utf8").split("\n").slice(0, 50).join("\n"));
  assert.match(refusedRun([input]), /matrix\.mtx/);
});

test("a freeze record checks out on the same counts alone, and not once altered", () => {
  const inputs = samples(["a", "b"]);
  const { read, summary } = runStudy([...inputs, "--labels", "sample", "--seed", "3"]);
  assert.equal(JSON.parse(read("freeze.json")).hash, summary.freeze);
  const record = file("freeze.json", read("freeze.json"));
  assert.match(cellproof(["check", record, ...inputs]).stdout, /The record matches/);

  const other = cellproof(["check", record, inputs[0]]);
  assert.deepEqual(
    [other.status, other.stdout],
    [1, "The record does not match: the counts, clusters and names differ.\n"],
  );
  const altered = file("freeze.json", read("freeze.json").replace('"seed": 3', '"seed": 4'));
  assert.match(refusal(["check", altered, ...inputs]), /has been altered/);
  assert.match(refusal(["check", file("plan.json", "{}"), ...inputs]), /not a freeze record/);
});
