import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { drivenEngine, engineFile, engineFiles } from "../support/engine.ts";
import { csvColumn, groupRows, writeMatrix } from "../support/matrices.ts";

const fixture = (name: string) => join(root, "tests/fixtures/result", name);
const refusedRun = (...args: string[]) => refusal(["run", ...args, "--out", scratchFolder()]);
type Run = ReturnType<typeof runStudy>;

function lasting({ summary }: Run) {
  return { ...summary, seconds: null, peak_heap_mb: null };
}

function reopened({ folder }: Run, ...args: string[]) {
  return runStudy([join(folder, "result.h5ad"), ...args]);
}

/** Three samples, each with an empty cell for the filter to remove. */
function samples() {
  const folder = scratchFolder();
  const rows = (group: number) => groupRows(group, 40).map((row, cell) => (cell === 5 ? row.map(() => 0) : row));
  return ["a", "b", "c"].map((name, group) => writeMatrix(join(folder, name), rows(group)));
}

test("a result reopens whole without the slow stages, and its settings can then be changed", () => {
  const inputs = samples();
  const first = runStudy([...inputs, "--labels", "sample"]);
  assert.equal(first.summary.cells_set_aside, 3);
  const second = reopened(first);
  assert.deepEqual(lasting(second), lasting(first));
  for (const name of ["cells.csv", "removed.csv", "markers.csv", "scores.csv", "freeze.json"]) {
    assert.equal(second.read(name), first.read(name), name);
  }
  assert.ok(first.summary.seconds.kmeans > 0);
  assert.equal(second.summary.seconds.kmeans, 0);

  const changed = reopened(second, "--seed", "11", "--until", "kmeans");
  const afresh = runStudy([...inputs, "--labels", "sample", "--seed", "11", "--until", "kmeans"]);
  assert.equal(changed.summary.exploratory, true);
  assert.deepEqual(changed.summary.sweeps, afresh.summary.sweeps);
});

test("while the key is sealed, a result has no barcode, label or sample", async () => {
  const { send } = await drivenEngine();
  const file = engineFile(join(scratchFolder(), "result.h5ad"));
  await send({ do: "open", files: samples().flatMap((folder) => engineFiles(folder)) });
  await send({ do: "use_key", column: "sample" });
  await send({ do: "set", setting: "/until", value: "kmeans" });
  await send({ do: "set_notes", text: "</script> é" });
  await send({ do: "run" });
  const { summary } = await send({ do: "freeze" });
  await send({ do: "write_result", file });
  const bytes = readFileSync(file.path.slice("/host".length), "latin1");
  assert.match(bytes, /cell_117/, "Ids can be found in the file's bytes.");
  assert.doesNotMatch(bytes, /CELL\d/);

  const state = await send({ do: "open", files: [file] });
  assert.deepEqual([state.key, state.complete, state.author_notes], ["none", true, "</script> é"]);
  assert.deepEqual([state.input.samples.length, state.input.columns], [1, []]);
  assert.equal(state.summary.freeze, summary.freeze);
  assert.deepEqual(state.summary.partitions, summary.partitions);
});

test("the stored result of format 1 reopens, also once it has been saved again", () => {
  const { summary, read } = reopened(runStudy([fixture("version_1.h5ad")]));
  assert.equal(summary.cells, 117);
  assert.equal(summary.cells_set_aside, 3);
  assert.equal(summary.freeze, "14bdd304a5b76a0ee6221c2d55431e2ced33845863af400093587f16b9707289");
  assert.equal(summary.exploratory, false);
  assert.deepEqual(summary.partitions.recommended.sizes, [39, 39, 39]);
  assert.equal(summary.partitions.recommended.ari.sample, 1);
  assert.deepEqual(csvColumn(read("removed.csv"), "cell").sort(), ["CELL5-1_a", "CELL5-1_b", "CELL5-1_c"]);
});

test("columns that AnnData added to a result, or changed, become annotations and are saved again", async () => {
  const first = runStudy([fixture("extended.h5ad.gz")]);
  assert.equal(first.summary.exploratory, false);
  for (const file of [fixture("extended.h5ad.gz"), join(first.folder, "result.h5ad")]) {
    const { send, text, query } = await drivenEngine();
    const { input } = await send({ do: "open", files: [engineFile(file)] });
    assert.deepEqual(
      input.columns.map(({ name }: { name: string }) => name),
      ["sample", "my type", "name"],
    );
    assert.deepEqual(JSON.parse(text("levels/name")), ["type a", "type b", "type c"]);
    assert.equal((query("column/my type") as Float32Array).filter((level) => level === 1).length, 17);
    assert.match(input.notes.join(" "), /not read.*obsm\/X_mine/);
  }
});

test("a newer, damaged or cut result is refused, and so is a reading choice", () => {
  assert.match(refusedRun(fixture("newer.h5ad.gz")), /newer\.h5ad\.gz was saved by a newer Cellproof.*version 2/);
  const whole = readFileSync(fixture("version_1.h5ad"));
  const path = join(scratchFolder(), "result.h5ad");
  writeFileSync(path, whole.subarray(0, -100));
  assert.match(refusedRun(path), /result\.h5ad is cut short/);
  writeFileSync(path, whole.toString("latin1").replace('"key_open":true', '"key_open":null'), "latin1");
  assert.match(refusedRun(path), /result\.h5ad cannot be read: its saved work is damaged/);
  assert.match(refusedRun(fixture("version_1.h5ad"), "--values", "logged"), /takes no reading choices/);
});

test("a result whose cells another program has reordered opens as plain counts", () => {
  const { summary } = runStudy([fixture("reordered.h5ad.gz"), "--until", "kmeans"]);
  assert.equal(summary.input, "reordered.h5ad.gz");
  assert.deepEqual(summary.keys, []);
});

test("another program's map and clusters are shown and scored, unless they give the key away", () => {
  const first = runStudy([fixture("processed.h5ad.gz"), "--labels", "cell_type", "--until", "kmeans"]);
  const { maps, partitions, notes } = first.summary;
  assert.equal(maps[0].query, "map/file_umap");
  assert.deepEqual(partitions.file_leiden.sizes, [36, 27, 27]);
  assert.ok(Math.abs(partitions.file_leiden.ari.cell_type - 0.8015778) < 1e-6);
  assert.equal(partitions.file_seurat_clusters, undefined);
  assert.match(notes.join(" "), /“seurat_clusters” is not compared/);
  assert.deepEqual(lasting(reopened(first)), lasting(first));
});
