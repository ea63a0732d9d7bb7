import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellproof, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { writeExperiment } from "../support/experiment.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";

const quick = ["--until", "kmeans"];
const cells = 240;
const sampleOf = (cell: number) => cell % 4;
const bases = (cell: number) =>
  cell
    .toString(4)
    .padStart(16, "0")
    .replace(/\d/g, (digit) => "ACGT"[Number(digit)]);

/** Four interleaved samples in one matrix, of which the last is ten times as deep. */
function merged(rowOfCell: (cell: number) => string, header = "") {
  const rows = [...groupRows(0, cells / 2), ...groupRows(1, cells / 2)];
  const folder = writeMatrix(
    join(scratchFolder(), "merged"),
    rows.map((row, cell) => row.map((count) => count * (sampleOf(cell) === 3 ? 10 : 1))),
  );
  writeFileSync(join(folder, "barcodes.tsv"), header + rows.map((_, cell) => `${rowOfCell(cell)}\n`).join(""));
  return folder;
}

const withColumn = (title: string) =>
  merged((cell) => `${bases(cell)}-1\t${"ABCD"[sampleOf(cell)]}`, `barcode\t${title}\n`);

function inspected(...args: string[]) {
  const { status, stdout, stderr } = cellproof(["inspect", ...args]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

test("samples in a column are used by quality, batches, replicates and the methods, and stay so in a result", () => {
  const folder = withColumn("sample");
  writeFileSync(join(folder, "samples.csv"), "sample,treatment\nA,PBS\nB,LPS\nC,PBS\nD,LPS\n");
  const { summary, read, folder: out } = runStudy([folder, ...quick, "--batch", "sample"]);
  assert.deepEqual(csvColumn(read("cells.csv"), "sample").slice(0, 4), [..."ABCD"]);
  const limits = summary.quality.rules["/filter/min_counts"].limits;
  assert.ok(limits.length === 4 && limits[3] > 5 * limits[0], String(limits));
  assert.equal(summary.batches.levels.length, 4);
  assert.deepEqual([summary.conditions.control, summary.conditions.samples.length], ["PBS", 4]);
  assert.match(read("methods.txt"), /from 4 samples/);
  assert.deepEqual(
    summary.annotations.map(({ name }: { name: string }) => name),
    ["sample", "treatment"],
  );
  assert.equal(runStudy([join(out, "result.h5ad")]).read("cells.csv"), read("cells.csv"));
});

test("the usual titles name samples, other titles do not, and the guess is said and can be changed", () => {
  for (const title of ["orig.ident", "Sample ID", "patient_id", "batch"]) {
    assert.deepEqual(inspected(withColumn(title)).samples, [..."ABCD"], title);
  }
  assert.match(inspected(withColumn("library")).notes.join(" "), /“library” names 4 samples \(--sample-column\)/);
  assert.deepEqual(inspected(withColumn("library"), "--sample-column", "none").samples, ["merged"]);
  assert.deepEqual(inspected(withColumn("tube")).samples, ["merged"]);
  assert.deepEqual(inspected(withColumn("tube"), "--sample-column", "tube").samples, [..."ABCD"]);
  assert.match(
    refusal(["inspect", withColumn("tube"), "--sample-column", "vial"]),
    /“vial” is no column.*These do: tube/,
  );
});

test("samples around the barcodes are found, and named from aggregation.csv", () => {
  const aggregated = merged((cell) => `${bases(cell)}-${sampleOf(cell) + 1}`);
  assert.deepEqual(inspected(aggregated).samples, [..."1234"]);
  const rows = ["w,/a.h5,pre", "x,/b.h5,post", "y,/c.h5,pre", "z,/d.h5,post"];
  writeFileSync(join(aggregated, "aggregation.csv"), ["sample_id,molecule_h5,condition", ...rows].join("\n"));
  const { summary, read } = runStudy([aggregated, ...quick]);
  assert.deepEqual(csvColumn(read("cells.csv"), "sample").slice(0, 4), [..."wxyz"]);
  assert.equal(summary.conditions.control, "pre");
  assert.deepEqual(inspected(merged((cell) => `${bases(cell)}-1_${sampleOf(cell)}`)).samples, [..."0123"]);
  assert.deepEqual(inspected(merged((cell) => `m${sampleOf(cell)}_${bases(cell)}-1`)).samples, [
    "m0",
    "m1",
    "m2",
    "m3",
  ]);
  assert.deepEqual(inspected(merged((cell) => `${bases(cell)}-1${cell < 3 ? "-1" : ""}`)).samples, ["merged"]);
});

test("nothing works per sample while the column of samples is the key", () => {
  const { summary } = runStudy([withColumn("donor"), ...quick, "--labels", "donor"]);
  assert.deepEqual([summary.key_from_sample, summary.quality.samples], [true, []]);
});

test("the donor and the condition are guessed, and flags overrule them", () => {
  const experiment = writeExperiment();
  const { summary } = runStudy([experiment, ...quick, "--plan", "standard"]);
  assert.deepEqual([summary.conditions.control, summary.conditions.paired], ["vehicle", true]);
  const byFlags = (...flags: string[]) => runStudy([experiment, ...quick, "--condition", ...flags]).summary.conditions;
  assert.equal(byFlags("condition", "--donor", "none").paired, false);
  assert.equal(byFlags("none"), undefined);
});

test("conditions whose names do not say which is the control are a question, which fails only a run that asked", () => {
  const experiment = writeExperiment();
  const sheet = join(experiment, "samples.csv");
  writeFileSync(sheet, readFileSync(sheet, "utf8").replaceAll(",vehicle,", ",apple,"));
  assert.match(runStudy([experiment, ...quick]).summary.conditions.refusal, /Choose the control/);
  assert.match(
    refusal(["run", experiment, ...quick, "--condition", "condition", "--out", scratchFolder()]),
    /--control/,
  );
});
