import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { drivenEngine, engineFile, engineFiles } from "../support/engine.ts";
import { barcodes, csvRecords, groupRows, recordWith, writeMatrix } from "../support/matrices.ts";
import { oversized } from "../support/preview.ts";
import { resume, savedWorkOf } from "../support/saved-work.ts";

const folder = scratchFolder();
const counts = writeMatrix(join(folder, "cells"), [...groupRows(0, 40), ...groupRows(1, 30)]);

function table(name: string, titles: string, fieldsOf: (cell: number) => string) {
  const rows = barcodes(70).map((barcode, cell) => `${barcode},${fieldsOf(cell)}`);
  writeFileSync(join(folder, name), [`barcode,${titles}`, ...rows].join("\n"));
  return join(folder, name);
}

const notes = table("notes.csv", "name,score", (cell) => `${["=γδ", "naïve", ""][cell % 3]},${cell - 0.123456789}`);
const types = table("types.csv", "cell_type", (cell) => (cell < 40 ? "T" : "B"));

test("--annotations are never sealed, and reach cells.csv and a reopened result, while --labels are the key", () => {
  const { folder, read, summary } = runStudy([counts, "--annotations", notes, "--labels", types]);
  assert.deepEqual(summary.keys, [{ name: "cell_type", labels: ["B", "T"], labelled: 70 }]);
  assert.deepEqual(summary.annotations[0], { name: "name", levels: 2 });
  assert.equal(recordWith(summary.colourings, { title: "score" }).query, "number/score");
  const cells = csvRecords(read("cells.csv"));
  assert.deepEqual(
    cells.slice(0, 3).map(({ name_input, score, cell_type }) => [name_input, score, cell_type]),
    [
      ["'=γδ", "-0.123456789", undefined],
      ["naïve", "0.876543211", undefined],
      ["", "1.876543211", undefined],
    ],
  );
  assert.equal(runStudy([join(folder, "result.h5ad")]).read("cells.csv"), read("cells.csv"));
  assert.match(refusal(["inspect", counts, "--annotations", "none.csv"]), /--annotations none.csv: there is no such/);
});

test("numbers with decimal commas are numbers, unless the commas could separate thousands", async () => {
  const engine = await drivenEngine();
  await engine.send({ do: "open", files: engineFiles(counts) });
  const file = engineFile(table("commas.csv", "score,reads", (cell) => `"-${cell},5","${cell + 1},250"`));
  await engine.send({ do: "add_table", file });
  assert.ok(JSON.parse(engine.text("levels/score")).includes("-69.5"));
  assert.ok(JSON.parse(engine.text("levels/reads")).includes("70,250"));
});

test("an automatic run starts on opening and after a change, but waits for a sealed key or for room", async () => {
  const engine = await drivenEngine();
  const auto = (command: { do: string; [field: string]: unknown }) => engine.send({ ...command, run: "auto" });
  const limit = (value: number) => auto({ do: "set", setting: "/filter/min_genes", value });
  assert.equal((await auto({ do: "open", files: engineFiles(counts) })).complete, true);
  assert.equal((await auto({ do: "add_labels", file: engineFile(types) })).key, "sealed");
  assert.equal((await limit(5)).complete, true);

  await engine.send({ do: "open", files: engineFiles(counts) });
  assert.deepEqual((await auto({ do: "add_labels", file: engineFile(types) })).summary.seconds, {});
  assert.deepEqual((await limit(5)).summary.seconds, {});

  const { input, summary } = await auto({ do: "open", files: engineFiles(oversized()) });
  assert.ok(input.memory.cells_that_fit > 0);
  assert.deepEqual(summary.seconds, {});
});

test("a table that is added after the run gives the design, and saved work keeps it and the study's name", async () => {
  const design = table("design.csv", "sample_id,cell_type", (cell) => `s${cell % 2},${cell < 40 ? "T" : "B"}`);
  const engine = await drivenEngine();
  const files = engineFiles(counts).map((file) => ({ ...file, name: file.name.replace("cells/", "GSM1_liver_") }));
  assert.equal((await engine.send({ do: "open", files, run: "auto" })).input.name, "GSM1_liver");
  const { key, complete, plan } = await engine.send({ do: "add_table", file: engineFile(design), run: "auto" });
  assert.deepEqual([key, complete, plan.design.sample], ["none", true, "sample_id"]);
  const bySample: { name: string; cells: number; kept: number }[] = JSON.parse(engine.text("quality_by_sample"));
  assert.deepEqual(
    bySample.map(({ name, cells, kept }) => `${name} ${cells} ${kept}`),
    ["s0 35 35", "s1 35 35"],
  );

  await engine.send({ do: "present", as: { name: "My liver" } });
  const [work, cells] = [savedWorkOf(engine), engine.text("file/cells.csv")];
  assert.equal(JSON.parse(work.head).listing.name, "My liver");
  assert.equal(csvRecords(cells)[69].cell_type, "B");
  await engine.send({ do: "close" });
  assert.equal((await resume(engine, work, [...files, engineFile(design)])).key, "none");
  assert.equal(engine.text("file/cells.csv"), cells);

  await engine.send({ do: "use_key", column: "cell_type" });
  assert.equal(csvRecords(engine.text("file/cells.csv"))[69].cell_type, undefined);
});
