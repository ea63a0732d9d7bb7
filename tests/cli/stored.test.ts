// What a released build stored, in tests/fixtures/stored and ../shared/data/stored_v1, opens whole.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { root } from "../../tools/setup/paths.ts";
import { cellproof, needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { drivenEngine, engineFile, engineFiles, type DrivenEngine } from "../support/engine.ts";
import { asReleased, csvColumn } from "../support/matrices.ts";
import { resume, savedWorkOf } from "../support/saved-work.ts";
import { storedInputs } from "../support/stored-inputs.ts";

type Stored = keyof typeof storedInputs;
const folderOf = (name: Stored) => join(root, "tests/fixtures/stored/version_1", name);
const textOf = (name: Stored, file: string) => readFileSync(join(folderOf(name), file), "utf8");
const notes = "Ask about </script> the bright cells.";

function survivesSavingAgain(folder: string, result: string) {
  const first = runStudy([join(folder, result)]);
  for (const { read, summary } of [first, runStudy([join(first.folder, "result.h5ad")])]) {
    for (const file of ["cells.csv", "freeze.json"])
      assert.equal(asReleased(read(file)), readFileSync(join(folder, file), "utf8"));
    assert.equal(summary.exploratory, false);
  }
  return first;
}

async function resumed(name: Stored) {
  const engine = await drivenEngine();
  const { folder, labels } = storedInputs[name]();
  const files = [...engineFiles(folder), ...(name === "repeated" ? [] : [engineFile(labels)])];
  const work = JSON.parse(gunzipSync(readFileSync(join(folderOf(name), "work.json.gz"))).toString());
  return { engine, files, state: await resume(engine, work, files) };
}

/** The barcodes that bear each of the person's names. */
function ownNames(cells: string) {
  const [ids, names] = [csvColumn(cells, "cell"), csvColumn(cells, "name")];
  const bearers = (name: string) => ids.filter((_, row) => names[row] === name).map((id) => id.split("_")[0]);
  const named = ["Mine <é>", "Bright T"].map((name) => [...new Set(bearers(name))].sort());
  assert.ok(named.every((barcodes) => barcodes.length > 0));
  return named;
}

test("a released result keeps its cells, names and freeze, though today's quality rules would keep other cells", () => {
  survivesSavingAgain(folderOf("clean"), "result.h5ad.gz");
  const { summary, read } = survivesSavingAgain(folderOf("mitochondrial"), "result.h5ad.gz");
  assert.match(summary.notes.join(" "), /keeps the 198 cells that it was saved with.*would keep 238/);
  assert.equal(csvColumn(read("removed.csv"), "cell").length, 42);
});

test("released results of real cells keep their cells, names and freeze", needsSharedData, () => {
  for (const plan of ["standard", "zheng", "icim"]) survivesSavingAgain(sharedData("stored_v1", plan), "result.h5ad");
});

test("a released result keeps a name that today's rule would not give", () => {
  const path = join(scratchFolder(), "result.h5ad");
  const stored = gunzipSync(readFileSync(join(folderOf("clean"), "result.h5ad.gz"))).toString("latin1");
  writeFileSync(
    path,
    stored.replace(/"names":\[[^\]]*\]/g, (list) => list.replace("B cells", "X cells")),
    "latin1",
  );
  assert.match(textOf("clean", "cells.csv"), /B cells/);
  const first = runStudy([path]);
  for (const { read } of [first, runStudy([join(first.folder, "result.h5ad")])]) {
    assert.equal(asReleased(read("cells.csv")), textOf("clean", "cells.csv").replaceAll("B cells", "X cells"));
  }
});

test("released saved work resumes as it was, and again once it has been saved anew", async () => {
  for (const name of ["clean", "mitochondrial"] as const) {
    const { engine, files, state } = await resumed(name);
    const again = await drivenEngine();
    await resume(again, savedWorkOf(engine), files);
    assert.deepEqual([state.key, state.author_notes, state.summary.exploratory], ["open", notes, false]);
    assert.equal(state.summary.selections[0].cells, 45);
    for (const file of ["cells.csv", "freeze.json"]) {
      for (const { text } of [engine, again]) assert.equal(asReleased(text(`file/${file}`)), textOf(name, file));
    }
  }
});

test("saved work whose files now give other counts keeps names, edits and notes on their cells, and says so", async () => {
  const changes = {
    unlisted_gene: /149 genes.*240 of the earlier 240.*now exploratory/,
    repeated: /120 cells.*freeze the study again/,
  };
  for (const name of ["unlisted_gene", "repeated"] as const) {
    const { engine, state } = await resumed(name);
    assert.match(state.input.notes[0], changes[name]);
    assert.deepEqual([state.complete, state.author_notes], [true, notes]);
    assert.deepEqual(ownNames(engine.text("file/cells.csv")), ownNames(textOf(name, "cells.csv")));
    assert.equal(state.summary.exploratory, name === "unlisted_gene");
    assert.equal(state.summary.freeze === undefined, name === "repeated");
  }
});

test("today's saved work finds its cells by their ids when the counts change", async () => {
  const { engine, files } = await resumed("clean");
  const matrix = files.find(({ name }) => name === "blood/a/matrix.mtx").path.slice("/host".length);
  writeFileSync(matrix, readFileSync(matrix, "utf8").replace(/^(30 \d+) \d+$/gm, "$1 2"));
  const again: DrivenEngine = await drivenEngine();
  const state = await resume(again, savedWorkOf(engine), files);
  assert.match(state.input.notes[0], /240 of the earlier 240 were found again/);
  assert.deepEqual(ownNames(again.text("file/cells.csv")), ownNames(textOf("clean", "cells.csv")));
});

test("check says which digests of a released record still match, and never that it was altered", () => {
  const check = (name: Stored, input = storedInputs[name]().folder) =>
    cellproof(["check", join(folderOf(name), "freeze.json"), input]);
  const same = check("clean");
  assert.match(same.stdout, /still match: plan, counts and clusters\. These do not: names/);
  const other = check("mitochondrial");
  assert.equal(other.status, 1);
  assert.match(other.stdout, /intact.*method has changed since.*still match: plan and counts\. These do not: clusters/);
  assert.equal(check("mitochondrial", join(folderOf("mitochondrial"), "result.h5ad.gz")).status, 0);
});

test("clusters that are found again under the frozen plan, and differ, are exploratory", async () => {
  const { engine } = await resumed("mitochondrial");
  await engine.set("/filter/min_genes", 1);
  const { summary, plan } = await engine.send({ do: "undo" });
  assert.deepEqual([plan.filter.min_genes, summary.cells, summary.exploratory], [null, 238, true]);
});
