import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, refusal, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";

const lines = (text: string) => text.trimEnd().split("\n");

function scratchFile(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

function quickPlan(plan: object) {
  const quick = { until: "kmeans", kmeans: { max_k: 3, starts: 1 }, pca: { components: 2 } };
  return ["--plan", scratchFile("plan.json", JSON.stringify({ ...quick, ...plan }))];
}

const matrix = (rows: number[][], symbols?: string[]) => writeMatrix(join(scratchFolder(), "cells"), rows, symbols);
const refusedRun = (args: string[]) => refusal(["run", ...args, "--out", scratchFolder()]);
const rows = [0, 1, 2].flatMap((group) => groupRows(group, 40));
const input = matrix(rows);

test("depth and gates each say how many cells they remove, and which genes are absent", () => {
  const total = (row: number[]) => row.reduce((sum, count) => sum + count);
  const high = (row: number[], genes: number[]) =>
    genes.filter((gene) => Math.log2(1 + (1e6 * row[gene]) / total(row)) > 13).length;
  const deep = rows.filter((row) => total(row) >= 190);
  const kept = deep.filter((row) => high(row, [0, 1, 2, 5]) >= 1);
  const left = kept.filter((row) => high(row, [7, 12, 17]) < 2);
  const gates = [
    { genes: "G0, G1, G2, G5, elav", above: 13 },
    { genes: "G7 G12 G17", at_least: 2, above: 13, action: "remove" },
  ];
  const { summary } = runStudy([input, ...quickPlan({ filter: { min_counts: 190, gates } })]);
  const removed = ["min_counts", "gates/0", "gates/1"].map((name) => summary.removed_by[`/filter/${name}`]);
  assert.deepEqual(removed, [rows.length - deep.length, deep.length - kept.length, kept.length - left.length]);
  assert.ok(!removed.includes(0));
  assert.match(summary.notes.join(), /lack 1 gene of gate 1: elav/);
  const impossible = quickPlan({ filter: { gates: [{ genes: "G0 elav", at_least: 2 }] } });
  assert.match(refusedRun([input, ...impossible]), /No cell can pass gate 1.*elav/);
});

test("a pasted list is read whatever separates it", () => {
  const named = matrix(rows, ["E(spl)", ...rows[0].slice(1).map((_, gene) => `G${gene + 1}`)]);
  const list = `c("E(spl)", "G1")\r\n['G2','g3'];ID4\tG1, nosuch and G6.`;
  const { read, summary } = runStudy([named, ...quickPlan({ genes: { source: "list", list } })]);
  assert.deepEqual(lines(read("genes.txt")), ["E(spl)", "G1", "G2", "G3", "G4", "G6"]);
  assert.match(summary.notes.join(), /lack 1 gene of your list: nosuch\./);
  assert.match(refusedRun([named, ...quickPlan({ genes: { source: "list" } })]), /at least 2 genes/);
});

test("genes learnt by a column are those of its cells alone, and a key cannot be that column", () => {
  const table = barcodes(rows.length).map(
    (cell, index) => `${cell},${index < 80 ? "early" : "late"},${"ab"[index % 2]}`,
  );
  const labels = ["--labels", scratchFile("labels.csv", ["barcode,label,side", ...table].join("\n"))];
  const learning = (column: string, value: string) =>
    quickPlan({ genes: { count: 20, learn: { column, values: [value] } } });
  const learnt = runStudy([input, ...labels, ...learning("side", "a")]);
  const alone = runStudy([matrix(rows.filter((_, index) => index % 2 === 0)), ...quickPlan({ genes: { count: 20 } })]);
  assert.equal(learnt.summary.cells, rows.length);
  assert.equal(learnt.read("genes.txt"), alone.read("genes.txt"));
  assert.match(refusedRun([input, ...labels, ...learning("label", "early")]), /because it is a key/);
});

test("ICIM says what to do when it finds nothing, or has too many cells", () => {
  const strict = quickPlan({ genes: { source: "icim" }, icim: { correlation: 0.99 } });
  assert.match(refusedRun([input, ...strict]), /ICIM found no genes.*\/icim\/correlation/);
  const many = matrix(groupRows(0, 5200, 20));
  assert.match(refusedRun([many, ...quickPlan({ genes: { source: "icim" } })]), /at most 5,000.*on a sample/);
});

test("ICIM finds the genes of the authors' program in real brain cells", needsSharedData, (t) => {
  const plan = quickPlan({ filter: { min_genes: 0 }, genes: { source: "icim", recipe: "cpm" } });
  const { read, summary } = runStudy([sharedData("brain/matrix"), ...plan, "--threads", "1"]);
  const ours = lines(read("genes.txt"));
  const theirs = new Set(lines(readFileSync(sharedData("reference/brain_icim_genes.txt"), "utf8")));
  const jaccard = ours.filter((gene) => theirs.has(gene)).length / new Set([...ours, ...theirs]).size;
  t.diagnostic(`Jaccard ${jaccard} with ${ours.length} genes, in ${summary.seconds.icim} s`);
  assert.ok(jaccard >= 0.95);
});
