import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellproof, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { drivenEngine, engineFile, engineFiles } from "../support/engine.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";
import { everythingIn, recordingIn } from "../support/shared-page.ts";

const cells = 180;
const typeOf = (cell: number) => Math.floor(cell / 60);
const columns: Record<string, (cell: number) => string> = {
  barcode: (cell) => `CELL${cell}-1`,
  type: (cell) => `TYPE${typeOf(cell)}`,
  nearly: (cell) => `NEAR${cell % 15 === 0 ? (typeOf(cell) + 1) % 3 : typeOf(cell)}`,
  record_number: (cell) => `RECORD-${cell % 3}`,
  age: (cell) => String(40 + (cell % 7)),
  old_id: (cell) => `OLDID${cell}`,
  subcluster: (cell) => `1.${1 + (cell % 45)}`,
};

function clinic(more: typeof columns = {}) {
  const all = { ...columns, ...more };
  const folder = writeMatrix(
    join(scratchFolder(), "Jane_Doe"),
    [0, 1, 2].flatMap((type) => groupRows(type, 60)),
  );
  const rows = Array.from({ length: cells }, (_, cell) => Object.values(all).map((value) => value(cell)));
  writeFileSync(join(folder, "barcodes.tsv"), [Object.keys(all), ...rows].map((row) => `${row.join("\t")}\n`).join(""));
  return folder;
}

const pageOf = (folder: string, ...flags: string[]) =>
  join(runStudy([folder, "--until", "kmeans", ...flags]).folder, "result.html");
const stateIn = async (page: string) => JSON.parse((await (await recordingIn(page)).read("state")) as string);

async function sealedStudy(folder = clinic()) {
  const engine = await drivenEngine();
  await engine.send({ do: "open", files: engineFiles(folder) });
  await engine.send({ do: "use_key", column: "type" });
  await engine.set("/until", "kmeans");
  return { ...engine, state: await engine.send({ do: "run" }) };
}

test("a page has only the columns that the analysis used or the author picks", async () => {
  const folder = clinic({ donor: (cell) => `DONOR${cell % 2}` });
  const usual = await everythingIn(pageOf(folder));
  assert.match(usual, /DONOR1/);
  assert.doesNotMatch(usual, /RECORD-|record_number|OLDID|CELL\d|TYPE\d/);
  const picked = await everythingIn(pageOf(folder, "--page-column", "record_number", "--page-barcodes"));
  assert.match(
    picked,
    /Annotations: sample, .*record_number.*RECORD-2|RECORD-2.*Annotations: sample, .*record_number/s,
  );
  assert.match(picked, /CELL7-1/);
  assert.doesNotMatch(await everythingIn(pageOf(folder, "--page-no-annotations")), /DONOR\d|Jane_Doe/);
  assert.match(refusal(["run", folder, "--page-column", "ward", "--out", scratchFolder()]), /no column "ward"/);
});

test("without annotations, the page of one sample does not name its file", async () => {
  assert.match(await everythingIn(pageOf(clinic())), /Jane_Doe/);
  assert.doesNotMatch(await everythingIn(pageOf(clinic(), "--page-no-annotations")), /Jane_Doe/);
});

test("a page without labels has no near copy of them, and keeps the exploratory mark", async () => {
  const { folder } = runStudy([clinic(), "--until", "kmeans", "--labels", "type"]);
  const page = pageOf(join(folder, "result.h5ad"), "--seed", "3", "--page-no-labels", "--page-column", "nearly");
  assert.doesNotMatch(await everythingIn(page), /TYPE\d|NEAR\d/);
  assert.equal((await stateIn(page)).summary.exploratory, true);
  assert.equal((await stateIn(pageOf(clinic(), "--labels", "type", "--page-exercise"))).key, "sealed");
});

test("a near copy of the key is sealed with it, and codes such as 1.1 and 1.10 stay apart", async () => {
  const { query, state } = await sealedStudy();
  assert.deepEqual(state.summary.sealed_annotations.sort(), ["nearly", "type"]);
  assert.equal(query("column/nearly"), null);
  assert.deepEqual(state.summary.annotations.at(-1), { name: "subcluster", levels: 45 });
});

test("a key that was let out of the seal is not blind again, also in a result", async () => {
  const { send, text } = await sealedStudy();
  assert.equal((await send({ do: "use_key", column: null })).summary.exploratory, false);
  assert.equal((await send({ do: "undo" })).summary.exploratory, true);
  await send({ do: "open_key" });
  assert.match(text("file/methods.txt"), /exploratory/);
  const file = engineFile(join(scratchFolder(), "result.h5ad"));
  await send({ do: "write_result", file });
  assert.equal((await send({ do: "open", files: [file] })).summary.exploratory, true);
});

test("trying another key before there are cells to show leaves the study blind", async () => {
  const { send } = await drivenEngine();
  await send({ do: "open", files: engineFiles(clinic()) });
  for (const column of ["type", "age", "type"]) await send({ do: "use_key", column });
  assert.equal((await send({ do: "run", stage: "filter" })).summary.exploratory, false);
});

test("a result that is saved while sealed keeps the open columns, but none that leads to a label", async () => {
  const { send, text } = await sealedStudy(clinic({ donor: (cell) => `DONOR${cell % 2}` }));
  const file = engineFile(join(scratchFolder(), "result.h5ad"));
  await send({ do: "write_result", file });
  const bytes = readFileSync(file.path.slice("/host".length), "latin1");
  assert.match(bytes, /RECORD-2/, "Texts can be found in the file's bytes.");
  assert.doesNotMatch(bytes, /OLDID|NEAR\d|CELL\d/);
  const { input } = await send({ do: "open", files: [file] });
  assert.deepEqual(
    input.columns.map(({ name }: { name: string }) => name),
    ["sample", "age", "donor", "record_number", "subcluster"],
  );
  assert.deepEqual(JSON.parse(text("levels/sample")), ["DONOR0", "DONOR1"]);
  assert.match(input.notes.join(" "), /lacks nearly, old_id and type/);
});

test("a site publishes only the files that were read", () => {
  const [folder, out] = [clinic(), scratchFolder()];
  for (const name of ["consent.docx", "patients.csv"]) writeFileSync(join(folder, name), "name,born\nJane,1970\n");
  assert.equal(cellproof(["site", out, "--sample", `Clinic=${folder}`]).status, 0);
  const published = readdirSync(out, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.includes("Jane_Doe/"),
  );
  assert.deepEqual(published.map((name) => name.split("/").at(-1)).sort(), ["barcodes.tsv", "genes.tsv", "matrix.mtx"]);
});
