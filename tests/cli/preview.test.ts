import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellproof, needsSharedData, refusal, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";
import { oversized, threeSamples, unfiltered, writeValues } from "../support/preview.ts";

function inspect(...args: string[]) {
  const { status, stdout, stderr } = cellproof(["inspect", ...args]);
  assert.equal(status, 0, stderr);
  const found = JSON.parse(stdout);
  return { ...found, notes: found.notes.join("\n") };
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const counts = [0, 1, 2].flatMap((group) => groupRows(group, 40));
const perTenThousand = counts.map((row) => row.map((count) => (1e4 * count) / sum(row)));
const mapped = (change: (value: number) => number) => perTenThousand.map((row) => row.map(change));

test("logged values give the study of the same values unlogged, and keep their totals", () => {
  const study = (rows: number[][]) => runStudy([writeValues(rows), "--until", "kmeans"]);
  const plain = study(perTenThousand);
  for (const log of [Math.log1p, (value: number) => Math.log2(1 + value)]) {
    const logged = study(mapped(log));
    assert.ok(Math.abs(logged.summary.variance_ratio[0] / plain.summary.variance_ratio[0] - 1) < 1e-4);
    assert.deepEqual(logged.summary.partitions.kmeans_chosen.sizes, [40, 40, 40]);
  }
  const found = inspect(writeValues(mapped(Math.log1p)));
  assert.match(found.notes, /Values: logged \(--values\)/);
  assert.ok(Math.abs(found.total_counts / sum(mapped(Math.log1p).flat()) - 1) < 1e-6);
  assert.match(inspect(writeValues(perTenThousand)).notes, /Values: normalised/);
});

test("samples of different kinds, and choices that fit nothing, are refused", () => {
  const folder = writeValues(counts);
  assert.match(refusal(["inspect", folder, writeValues(mapped(Math.log1p).reverse())]), /different kinds.*--values/);
  assert.equal(inspect(folder, writeValues(counts), "--repeats", "keep").cells, 240);
  assert.match(inspect(writeValues(mapped(Math.log1p)), "--log-base", "2").notes, /logarithm: 2 .*As you chose/);
  assert.match(refusal(["inspect", folder, "--genome", "hg19"]), /--genome hg19 applies to nothing/);
  assert.match(refusal(["inspect", folder, "--values", "raw"]), /counts, normalised and logged/);
  assert.match(refusal(["inspect", folder, "--min-counts", "many"]), /whole number/);
  assert.match(refusal(["inspect", folder, "--min-counts", "99999"]), /no barcode with 99,999/);
  assert.match(refusal(["inspect", writeValues(perTenThousand), "--values", "logged"]), /too large to be a logarithm/);
});

test("empty droplets are left out, and the study is that of the filtered matrix", () => {
  const { folder, rows, cells } = unfiltered();
  const found = inspect(folder);
  assert.deepEqual([found.cells, found.cells_kept, found.total_counts], [rows.length, 120, sum(rows.flat())]);
  assert.equal(found.nonzeros, rows.flat().filter(Boolean).length);
  assert.match(found.notes, /--min-counts/);
  assert.equal(inspect(folder, "--min-counts", "0").cells_kept, rows.length);
  const raw = runStudy([folder, "--until", "kmeans"]);
  const filtered = runStudy([writeMatrix(scratchFolder(), cells), "--until", "kmeans"]);
  assert.equal(raw.summary.freeze, filtered.summary.freeze);
  assert.deepEqual(csvColumn(raw.read("cells.csv"), "cell").slice(0, 2), ["CELL0-1", "CELL25-1"]);
});

test("check repeats the choices of a record", () => {
  const { folder, cells } = unfiltered();
  const study = runStudy([folder, "--until", "kmeans", "--min-counts", "200", "--plan", "standard"]);
  assert.equal(study.summary.cells, cells.filter((row) => sum(row) >= 200).length);
  assert.ok(study.summary.cells < cells.length);
  assert.match(cellproof(["check", join(study.folder, "freeze.json"), folder]).stdout, /The record matches/);
});

test("a sample sheet joins by name, and says what did not match", () => {
  const folder = threeSamples();
  const text = "\uFEFFSample;condition\r\nCTRL-1;control\r\nstim_1;treated\r\nlost;treated\r\n";
  const sheet = join(scratchFolder(), "design.csv");
  writeFileSync(sheet, text);
  const found = inspect(folder, "--sheet", sheet, "--labels", "condition");
  assert.equal(found.labelled, 80);
  assert.match(found.notes, /2 of 3 samples.*without a row: stim_2\. Rows without a sample: .lost/);
  assert.match(refusal(["inspect", folder, "--labels", sheet]), /--sheet/);
  writeFileSync(sheet, "sample,condition\nstim_1,a\nstim_1,b\n");
  assert.match(refusal(["inspect", folder, "--sheet", sheet]), /line 3.*one row a sample/);
  writeFileSync(sheet, "gene,CELL0-1,CELL1-1\nG0,1,2\nG1,0,3\nG2,4,0\n");
  assert.match(refusal(["inspect", folder, "--labels", sheet]), /is a count table/);

  writeFileSync(join(folder, "design.csv"), text);
  assert.equal(runStudy([folder, "--labels", "condition", "--until", "kmeans"]).summary.key_from_sample, true);
});

test("a study past the memory is refused with a size that fits", () => {
  const folder = oversized();
  const message = refusal(["run", folder, "--out", scratchFolder()]);
  const [, cells] = /GB of memory.*--cells (\d+)/.exec(message) ?? assert.fail(message);
  // The run now starts, and finds that this fixture has only the beginning of its entries.
  assert.match(refusal(["run", folder, "--cells", cells, "--out", scratchFolder()]), /Entries expected/);
});

test("real filtered data keep every cell, and RPKM is found to be normalised", needsSharedData, () => {
  for (const name of ["worm_neurons", "pbmc3k", "fine_neurons"]) {
    const found = inspect(sharedData(name, "matrix"));
    assert.equal(found.cells_kept, found.cells);
    assert.doesNotMatch(found.notes, /min-counts/);
    assert.match(found.notes, name === "fine_neurons" ? /Values: normalised/ : /Values: counts/);
  }
});

test("logarithms of counts that were never normalised are corrected for depth, as the counts are", () => {
  const deepened = counts.map((row, cell) => row.map((count) => count + (cell % 2) * 3 * Math.floor(count / 2)));
  const study = (rows: number[][]) => runStudy([writeValues(rows), "--until", "kmeans"]).summary;
  const [plain, logged] = [deepened, deepened.map((row) => row.map(Math.log1p))].map(study);
  assert.ok(Math.abs(logged.variance_ratio[0] / plain.variance_ratio[0] - 1) < 1e-3);
});
