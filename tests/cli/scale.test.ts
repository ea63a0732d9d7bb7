// What large studies do, at small sizes: a sketch, counts on the disk, and hundreds of files.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { cellproof, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";

const sizes = [500, 400, 300];
const input = writeMatrix(
  join(scratchFolder(), "cells"),
  sizes.flatMap((size, group) => groupRows(group, size)),
);
const plan = join(scratchFolder(), "plan.json");
writeFileSync(plan, JSON.stringify({ sketch: { cells: 300 }, tsne: { run: true }, stability: { reruns: 3 } }));
const sketched = runStudy([input, "--plan", plan]);
const table = (study: typeof sketched) => study.read("cells.csv");

function setVariable(t: TestContext, name: string, value: string) {
  const before = process.env[name];
  process.env[name] = value;
  t.after(() => (before === undefined ? Reflect.deleteProperty(process.env, name) : (process.env[name] = before)));
}

test("a study learnt on a sketch gives every cell its cluster and place, and reopens as it was", () => {
  const { summary } = sketched;
  assert.match(summary.notes.join(" "), /sketch of 300 of the 1,\d\d\d cells/);
  const cells = csvColumn(table(sketched), "recommended");
  assert.equal(cells.length, summary.cells);
  assert.equal(cells.filter((cluster, row) => row > 0 && cluster !== cells[row - 1]).length, sizes.length - 1);
  assert.ok(new Set(csvColumn(table(sketched), "umap_1")).size > 0.9 * summary.cells);
  assert.equal(summary.first_names, undefined);
  const again = runStudy([join(sketched.folder, "result.h5ad")]);
  assert.equal(again.summary.freeze, summary.freeze);
  assert.equal(table(again), table(sketched));
  assert.equal(again.read("markers.csv"), sketched.read("markers.csv"));
});

test("counts on the disk give the same results on one thread, and leave no file", (t) => {
  const temporary = scratchFolder();
  setVariable(t, "CELLPROOF_COUNTS_MB", "0");
  setVariable(t, "TMPDIR", temporary);
  const fromDisk = runStudy([input, "--plan", plan, "--threads", "1"]);
  assert.equal(fromDisk.summary.freeze, sketched.summary.freeze);
  assert.equal(table(fromDisk), table(sketched));
  assert.deepEqual(readdirSync(temporary), []);
});

test("a disk that takes no counts is named as the cause", (t) => {
  setVariable(t, "CELLPROOF_COUNTS_MB", "0");
  setVariable(t, "TMPDIR", join(scratchFolder(), "missing"));
  assert.match(refusal(["inspect", input]), /disk is too full/);
});

test("every file of a plate is checked against the first one's genes", () => {
  const folder = scratchFolder();
  const write = (cell: number, genes: string[]) =>
    writeFileSync(
      join(folder, `well${cell + 10}.txt`),
      genes.map((gene, place) => `${gene}\t${cell + place}\n`).join("") + "__no_feature\t9\n",
    );
  const genes = ["CD3E", "CD4", "LYZ", "MS4A1"];
  for (let cell = 0; cell < 20; cell++) write(cell, genes);
  assert.equal(JSON.parse(cellproof(["inspect", folder]).stdout).total_counts, 4 * 190 + 6 * 20);
  for (const others of [genes.toReversed(), genes.slice(1), [...genes, "NKG7"]]) {
    write(17, others);
    assert.match(refusal(["inspect", folder]), /well27.txt does not list the same genes as .*well10.txt/);
  }
});

test("folders of one reference share its table of genes", () => {
  const heapFor = (folders: number) => {
    const parent = scratchFolder();
    const symbols = Array.from({ length: 10_000 }, (_, gene) => `A_LONG_GENE_NAME_${gene}`);
    for (let folder = 0; folder < folders; folder++) {
      const rows = groupRows(folder % 3, 120 / folders).map((row) => symbols.map((_, gene) => row[gene] ?? 0));
      writeMatrix(join(parent, `run${folder}`, "outs"), rows, symbols);
    }
    return runStudy([parent, "--until", "kmeans", "--batch", "none"]).summary.peak_heap_mb;
  };
  assert.ok(heapFor(40) <= 1.3 * heapFor(1));
});
