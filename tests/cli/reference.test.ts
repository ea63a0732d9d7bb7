import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { referencePython } from "../../tools/setup/python.ts";
import { cellproof, needsSharedData, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { drivenEngine, engineFile, engineFiles } from "../support/engine.ts";
import { barcodes, csvColumn, writeMatrix } from "../support/matrices.ts";
import { quickPlan, simulation } from "../support/populations.ts";
import { resume, savedWorkOf } from "../support/saved-work.ts";
import { everythingIn, recordingIn } from "../support/shared-page.ts";

const { type, batch, cells } = simulation(5);
const types = [type(60), type(60), type(60), type(60)];
const repeated = (labels: string[]) => labels.flatMap((label) => Array<string>(40).fill(label));

function written(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

function labelTable(header: string, rows: string[]) {
  return written("labels.csv", [header, ...barcodes(rows.length).map((id, cell) => `${id},${rows[cell]}`)].join("\n"));
}

const otherProtocol = batch(0.5);
const referenceRows = types.slice(0, 3).flatMap((rates) => cells(otherProtocol(rates), 40));
const reference = writeMatrix(join(scratchFolder(), "patient_smith"), referenceRows);
const referenceLabels = labelTable("barcode,cell_type", repeated(["alpha", "CL:0000236", "gamma"]));
const flags = ["--reference", reference, "--reference-labels", referenceLabels];
const studyRows = [0, 1, 3].flatMap((kind) => cells(types[kind], 40));
const study = writeMatrix(join(scratchFolder(), "study"), studyRows);
const expected = repeated(["alpha", "CL:0000236", "unresolved"]);
const column = (csv: string, name = "name") => csvColumn(csv, name);
const named = runStudy([study, ...quickPlan(), ...flags]);
const result = join(named.folder, "result.h5ad");
const add = { do: "add_reference", files: engineFiles(reference), labels: engineFile(referenceLabels) };

test("a reference names the cells that it knows, and changes no cluster", async () => {
  const table = named.read("cells.csv");
  assert.deepEqual(column(table), expected);
  assert.deepEqual(column(table, "cell_type_id"), repeated(["", "CL:0000236", ""]));
  assert.deepEqual([...named.summary.partitions.recommended.names].sort(), ["CL:0000236", "alpha", "unresolved"]);
  const alone = runStudy([
    study,
    "--plan",
    written("plan.json", JSON.stringify(named.summary.plan)),
    "--reference",
    "none",
  ]);
  assert.deepEqual(column(table, "recommended"), column(alone.read("cells.csv"), "recommended"));
  assert.match(named.read("methods.txt"), /a reference of 120 cells with 3 labels, on 600 shared genes/);
  const page = join(named.folder, "result.html");
  assert.doesNotMatch(await everythingIn(page), /patient_smith|gamma|mean_logs/);
  assert.ok([...(await recordingIn(page)).names()].includes("reference/fit"));
});

test("a freeze record holds only with the same reference", () => {
  const check = ["check", join(named.folder, "freeze.json"), study];
  assert.match(cellproof([...check, ...flags]).stdout, /The record matches/);
  assert.match(refusal(check), /a reference that has not been added/);
  const other = labelTable("barcode,cell_type", repeated(["alpha", "CL:0000236", "delta"]));
  assert.equal(cellproof([...check, "--reference", reference, "--reference-labels", other]).status, 1);
});

test("a result and saved work name cells afresh without the reference's files, and own names win", async () => {
  const engine = await drivenEngine();
  const copy = writeMatrix(join(scratchFolder(), "copy"), referenceRows);
  await engine.send({ do: "open", files: engineFiles(study) });
  await engine.set("/until", "kmeans");
  await engine.send({ ...add, files: engineFiles(copy) });
  const saved = savedWorkOf(engine);
  rmSync(copy, { recursive: true });
  await engine.send({ do: "close" });
  await resume(engine, saved, engineFiles(study));
  await engine.send({ do: "remove_reference" });
  await engine.send({ do: "undo" });
  await engine.send({ do: "run" });
  assert.deepEqual(column(engine.text("file/cells.csv")), expected);

  await engine.send({ do: "open", files: [engineFile(result)] });
  assert.equal(engine.text("file/cells.csv"), named.read("cells.csv"));
  await engine.set("/seed", 8);
  const { summary } = await engine.send({ do: "run" });
  const group = summary.partitions.recommended.names.indexOf("alpha");
  await engine.send({ do: "edit_groups", edit: "rename", group, name: "mine" });
  assert.deepEqual(column(engine.text("file/cells.csv")), repeated(["mine", "CL:0000236", "unresolved"]));
});

test("an earlier result is a reference, and so are logged values with other spellings of the genes", () => {
  const fresh = writeMatrix(
    join(scratchFolder(), "fresh"),
    [1, 3, 0].flatMap((kind) => cells(types[kind], 40)),
  );
  const { read } = runStudy([fresh, ...quickPlan(), "--reference", result]);
  assert.deepEqual(column(read("cells.csv")), repeated(["CL:0000236", "unresolved", "alpha"]));

  const ids = barcodes(referenceRows.length);
  const lines = referenceRows.map((row, cell) => {
    const total = row.reduce((a, b) => a + b);
    return [ids[cell], ...row.map((count) => Math.log1p((1e4 * count) / total).toFixed(5))].join();
  });
  const logged = written(
    "logged.csv",
    [["cell", ...types[0].map((_, gene) => `g${gene}`)].join(), ...lines].join("\n"),
  );
  const second = runStudy([study, ...quickPlan(), "--reference", logged, "--reference-labels", referenceLabels]);
  assert.deepEqual(column(second.read("cells.csv")), expected);
});

test("the reference is never the key", async () => {
  const engine = await drivenEngine();
  await engine.send({ do: "open", files: engineFiles(study) });
  await engine.set("/until", "kmeans");
  assert.equal((await engine.send(add)).key, "none");
  await engine.send({ do: "add_labels", file: engineFile(labelTable("barcode,truth", repeated(["a", "b", "c"]))) });
  await engine.send({ do: "run" });

  // Some of the same cells at twice the depth, with fewer genes, among others.
  const mixed = [...referenceRows.slice(0, 110), ...studyRows.slice(0, 10)].map((row) =>
    row.slice(0, 500).map((n) => 2 * n),
  );
  await engine.send({ ...add, files: engineFiles(writeMatrix(join(scratchFolder(), "mixed"), mixed)) });
  assert.match((await engine.attempt({ do: "run" })).error, /mixed holds at least 10 cells of this study/);
  assert.match((await engine.attempt({ do: "open_key" })).error, /Only a finished study/);
  await engine.send({ do: "use_key", column: null });
  await engine.send({ do: "run" });
});

test("a reference without clear labels or shared genes is refused", async () => {
  const engine = await drivenEngine();
  await engine.send({ do: "open", files: engineFiles(study) });
  const bare = { do: "add_reference", files: engineFiles(reference) };
  assert.match((await engine.attempt(bare)).error, /patient_smith has no column with 2 to 500 labels/);
  const two = engineFile(labelTable("barcode,broad,fine", repeated(["x,a", "x,b", "y,c"])));
  const { question } = await engine.attempt({ ...bare, files: [...bare.files, two] });
  assert.match(question.message, /Choose among broad and fine \(--reference-labels\)/);
  await engine.send({ do: "answer", value: "fine" });
  assert.deepEqual(JSON.parse(engine.text("reference")).labels, ["a", "b", "c"]);

  const rows = [
    "cell," + types[0].map((_, gene) => `other${gene}`).join(),
    ...referenceRows.map((row, cell) => `CELL${cell}-1,${row.join()}`),
  ];
  const files = [engineFile(written("foreign.csv", rows.join("\n")))];
  assert.match((await engine.attempt({ ...add, files })).error, /foreign.csv shares 0 genes/);
});

test("--markers names the clusters after a list", () => {
  const markers = (rates: number[]) =>
    rates
      .map((rate, gene) => [rate / types[2][gene], `G${gene}`] as const)
      .filter(([fold]) => fold > 2)
      .map(([, gene]) => gene);
  const list = written(
    "mine.gmt",
    `\uFEFFFirst\tna\t${markers(types[0]).join("\t")}\r\nLast\tna\t${markers(types[3]).join("\t")}\r\n`,
  );
  const { read } = runStudy([study, ...quickPlan(), "--markers", list]);
  assert.deepEqual(column(read("cells.csv")), repeated(["First", "unresolved", "Last"]));
  assert.match(
    refusal(["run", study, "--out", scratchFolder(), "--markers", referenceLabels]),
    /labels.csv lists no cell type/,
  );
});

test("on real cells it is as accurate as SingleR, and leaves a missing type unresolved", needsSharedData, async () => {
  const table = execFileSync(await referencePython(), [join(root, "tools/transfer/compare.py")], { encoding: "utf8" });
  const [blood, withoutB, first, second] = table
    .split("\n")
    .slice(1)
    .map((line) => line.split("|").slice(3).map(Number));
  // The better of SingleR's two results for each, from `npx tsx tools/transfer.ts --singler`.
  assert.ok(blood[0] >= 0.826 && first[0] >= 0.985 && second[0] >= 0.991, table);
  assert.ok(withoutB[1] >= 0.8, table);
});
