// The containers of R and Python, and workbooks. tools/reference/ makes the fixtures with the programs that own them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { distFolder, root } from "../../tools/setup/paths.ts";
import { InputError } from "../../web/cli/errors.ts";
import { inputOptions, openInputs, tableAt } from "../../web/cli/inputs.ts";
import { hostFolder, NodeEngine } from "../../web/cli/node-engine.ts";
import { cellproof, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { csvColumn } from "../support/matrices.ts";

const fixture = (...path: string[]) => join(root, "tests/fixtures", ...path);
const plain = fixture("formats/matrix_market");
const engine = await NodeEngine.start(() => undefined, 2, distFolder);
const ask = async (query: string) => JSON.parse(await engine.text(query));

async function open(inputs: string[], flags: string[] = [], stage = "read") {
  await engine.send({ do: "close" });
  await openInputs(engine, inputs, parseArgs({ args: flags, options: inputOptions }).values);
  await engine.send({ do: "run", stage });
  const { cells, genes, total_counts: total } = await ask("inspection");
  return { cells, genes, total };
}

const refuses = (inputs: string[], pattern: RegExp, flags: string[] = []) =>
  assert.rejects(open(inputs, flags), (error: Error) => error instanceof InputError && pattern.test(error.message));
const notes = async () => (await ask("inspection")).notes.join("\n");
const columnSizes = async () =>
  Object.fromEntries((await ask("input/columns")).map(({ name, values, cells }) => [name, [values, cells]]));

function unzipped(archive: string) {
  const folder = join(scratchFolder(), "cells.zarr");
  execFileSync("python3", ["-m", "zipfile", "-e", archive, folder]);
  return folder;
}

const counts = await open([plain]);

test("each container brings its RNA counts, columns, factor order, map, clusters and antibodies", async (t) => {
  const files = readdirSync(fixture("containers")).map((name) => fixture("containers", name));
  assert.ok(files.length >= 8);
  for (const file of [...files, unzipped(fixture("containers/version_2.zarr.zip"))]) {
    await t.test(file.split("/").at(-1), async () => {
      assert.deepEqual(await open([file], [], "import"), counts);
      const { stage, share, passed, place } = await columnSizes();
      assert.deepEqual([stage, share, passed, place].flat(), [3, 60, 59, 59, 2, 59, 2, 60]);
      assert.deepEqual(await ask("levels/place"), ["Köln", "Zürich"]);
      assert.match(await notes(), /antibodies were read beside the genes: CD19 and CD3\./);

      const { summary } = await engine.send({ do: "run", stage: "values" });
      assert.deepEqual(summary.annotations.find(({ name }) => name === "stage").order, ["early", "middle", "late"]);
      assert.equal(summary.partitions.file_seurat_clusters.clusters, 3);
      const [map, shares] = [await engine.answer(summary.maps[0].query), await engine.answer("number/share")];
      assert.ok(shares.length > 50);
      shares.forEach((value: number, cell: number) => {
        assert.equal(map[2 * cell], Number.isNaN(value) ? 1 : 8 * value);
        assert.equal(map[2 * cell + 1] + map[2 * cell] / 2, 0);
      });
    });
  }
});

test("Seurat's identities are a column, and another assay or layer can be chosen", async () => {
  const old = fixture("containers/seurat_3.rds");
  await open([old]);
  assert.deepEqual((await columnSizes()).ident, [2, 60]);
  const corrected = await open([old], ["--assay", "SCT"]);
  assert.ok(corrected.total > 0.3 * counts.total && corrected.total < 0.6 * counts.total);
  // These values are passed over at first, so this reads the file again.
  const logged = await open([fixture("containers/seurat_5_split.rda")], ["--layer", "data"]);
  assert.match(await notes(), /Values: logged/);
  const alone = await open([fixture("r/no_counts.rds")]);
  assert.deepEqual(logged, alone);
});

test("the counts of an R file can be read a second time", async () => {
  await open([fixture("containers/seurat_5_split.rda")]);
  await engine.send({ do: "set", setting: "/seed", value: 5 });
  await engine.send({ do: "run", stage: "read" });
  assert.equal((await ask("inspection")).total_counts, counts.total);
});

test("several objects are a question, and a list by feature type is one sample", async () => {
  const two = [fixture("r/two_matrices.rds")];
  await refuses(two, /Choose among ctrl, stim and all \(--object\)/);
  assert.equal((await open(two, ["--object", "stim"])).cells, 30);
  assert.deepEqual(await open(two, ["--object", "all"]), counts);
  assert.deepEqual(await ask("levels/sample"), ["ctrl", "stim"]);
  assert.deepEqual(await open([fixture("r/read10x.rds")]), counts);
  assert.match(await notes(), /CD19 and CD3/);
});

test("a data frame of R describes the cells, and what holds no counts is refused with the cause", async () => {
  assert.deepEqual(await open([fixture("formats/sparse.rds"), fixture("r/metadata.rds")]), counts);
  assert.deepEqual((await columnSizes()).stage, [3, 60]);
  await refuses([fixture("r/metadata.rds")], /holds no expression, only objects of the class data\.frame/);
  await refuses([fixture("r/bpcells.rds")], /counts is a matrix of BPCells, whose values lie in other files/);
  await refuses([fixture("r/text.rds")], /saved as text/);
});

test("cut and corrupt files of each format are refused by name", async () => {
  const names = ["containers/seurat_3.rds", "containers/seurat_5_split.rda", "formats/by_row_cells_in_rows.rds"];
  names.push("containers/modalities.h5mu", "containers/cells.h5Seurat", "containers/version_3.zarr.zip");
  for (const name of [...names, "workbooks/labels.xlsx"]) {
    const [whole, path] = [readFileSync(fixture(name)), join(scratchFolder(), name.split("/")[1])];
    const flipped = Buffer.from(whole).fill(0xa5, whole.length >> 2, whole.length >> 1);
    for (const bytes of [whole.subarray(0, whole.length >> 1), whole.subarray(0, -30), flipped]) {
      writeFileSync(path, bytes);
      if (name.includes(".h5") && bytes === flipped) writeFileSync(path, flipped.fill(0xa5, 600));
      const [inputs, flags] = name.endsWith("xlsx") ? [[plain], ["--labels", path]] : [[path], []];
      if (/\.(zip|xlsx)$/.test(name) && bytes.length === whole.length - 30) {
        // Only the archive's index is cut, and every member is whole.
        const fromCut = [await open(inputs, flags), await columnSizes()];
        writeFileSync(path, whole);
        assert.deepEqual(fromCut, [await open(inputs, flags), await columnSizes()]);
        continue;
      }
      await refuses(inputs, new RegExp(`${name.split("/")[1]}.*(cut short|damaged|missing)`), flags);
    }
  }
  const store = unzipped(fixture("containers/version_2.zarr.zip"));
  rmSync(join(store, "X/indices/0"));
  await refuses([store], /X lacks some of its chunks/);
});

test("sizes that a file only claims are refused before they take memory", async () => {
  const matrix = gunzipSync(readFileSync(fixture("formats/sparse.rds")));
  const shape = matrix.indexOf(Buffer.from([0, 0, 0, 2, 0, 0, 0, 80, 0, 0, 0, 60]));
  matrix.writeInt32BE(2e9, shape + 4);
  const path = join(scratchFolder(), "huge.rds");
  writeFileSync(path, gzipSync(matrix));
  await refuses([path], /claims 2,000,000,000 values/);

  const store = unzipped(fixture("containers/version_2.zarr.zip"));
  const index = readdirSync(join(store, "obs"), { recursive: true }).find((file) =>
    /^_index.*(?<!mask)\/\.zarray/.test(file),
  );
  const metadata = join(store, "obs", index);
  writeFileSync(metadata, JSON.stringify({ ...JSON.parse(readFileSync(metadata, "utf8")), shape: [1e12] }));
  await refuses([store], /claims 1,000,000,000,000 values/);
});

test("workbooks give labels, sample sheets and marker lists", async () => {
  const book = (name: string) => fixture("workbooks", `${name}.xlsx`);
  await open([plain], ["--annotations", book("labels"), "--sheet", book("sheet")]);
  assert.deepEqual(await ask("levels/cell type"), ['B "1"', "NK", "T, naïve"]);
  assert.deepEqual([await ask("levels/day"), await ask("levels/kept")], [["2024-03-09"], ["FALSE", "TRUE"]]);
  assert.deepEqual(await ask("levels/donor"), ["D1"]);
  assert.ok((await ask("levels/score")).includes("0.3"));
  for (const name of ["markers", "markers_by_sheet"]) {
    const { plan } = await engine.send({ do: "use_markers", file: await tableAt(book(name)) });
    const types = plan.names.own_panel.map((type) => [type.name, type.genes]);
    assert.deepEqual(types, [
      ["First", ["GENE1", "GENE2"]],
      ["Second", ["GENE3", "GENE4"]],
    ]);
  }
  await open([plain], ["--labels", book("labels")]);
  assert.equal((await ask("inspection")).labelled, 60);
});

test("result.rds reopens with its counts, names, factor order, map and antibodies", async () => {
  const { folder, read } = runStudy([fixture("containers/experiment.rds"), "--export", "seurat"]);
  const [cells, result] = [read("cells.csv"), join(folder, "result.rds")];
  const totals = csvColumn(cells, "total_counts").map(Number);
  const reopened = await open([result], [], "values");
  assert.deepEqual(reopened, { cells: totals.length, genes: 80, total: totals.reduce((sum, one) => sum + one) });
  assert.deepEqual(await ask("levels/name"), [...new Set(csvColumn(cells, "name"))].sort());
  assert.match(await notes(), /CD19 and CD3/);
  const { summary } = await engine.send({ do: "run", stage: "import" });
  assert.deepEqual(summary.annotations.find(({ name }) => name === "stage").order, ["early", "middle", "late"]);
  assert.equal(summary.maps[0].query, "map/file_umap");

  assert.equal(cellproof(["run", plain, "--out", folder]).status, 0);
  assert.ok(!existsSync(result), "the object of an earlier run would pass for part of this one");
  assert.match(refusal(["run", plain, "--out", folder, "--export", "loom"]), /--export takes seurat/);
});

test("a sealed key stays sealed in result.rds", async () => {
  await open([fixture("containers/seurat_3.rds")], ["--labels", "stage"]);
  await engine.send({ do: "run" });
  const path = join(scratchFolder(), "result.rds");
  const written = async () => {
    await engine.send({ do: "write_seurat", file: { path: hostFolder + path, name: "result.rds" } });
    return gunzipSync(readFileSync(path));
  };
  const sealed = await written();
  await engine.send({ do: "open_key" });
  const opened = await written();
  for (const secret of ["middle", "AAACCTGAGAAC"])
    assert.deepEqual([sealed.includes(secret), opened.includes(secret)], [false, true]);
});
