import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { needsSharedData, refusal, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { drivenEngine, engineFile, engineFiles } from "../support/engine.ts";
import { barcodes, csvColumn, groupRows, randomNumbers, writeMatrix } from "../support/matrices.ts";

const seeds = [7, 8, 9];
const lines = (text: string) => text.trimEnd().split("\n");
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

function scratchFile(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

/** The standard plan, less the work that `recommended` does not depend on. */
function plan(column: string | null, more: object = {}) {
  const quick = { until: "leiden", kmeans: { max_k: 2, starts: 1 }, leiden: { min_resolution: 1, max_resolution: 1 } };
  return [
    "--plan",
    scratchFile(
      "plan.json",
      JSON.stringify({
        ...quick,
        umap: { epochs: 10 },
        doublets: { score: false },
        batches: { column, decide: false },
        ...more,
      }),
    ),
  ];
}

function table(cells: string[], columns: Record<string, (cell: number) => string>) {
  const rows = cells.map((name, cell) => [name, ...Object.values(columns).map((valueOf) => valueOf(cell))].join());
  return ["--labels", scratchFile("cells.csv", [["barcode", ...Object.keys(columns)].join(), ...rows].join("\n"))];
}

// Two types on two plates, each of which raises another sixth of the genes.
const plateOf = (cell: number) => cell % 2;
const simulated = writeMatrix(
  join(scratchFolder(), "cells"),
  [0, 1]
    .flatMap((group) => groupRows(group, 100))
    .map((row, cell) => row.map((count, gene) => count + (gene % 6 === plateOf(cell) ? 1 : 0))),
);
const withColumns = (columns: Record<string, (cell: number) => string>) => [
  simulated,
  ...table(barcodes(200), { label: (cell) => (cell < 100 ? "a" : "b"), ...columns }),
];

test("correction is offered when clusters follow a batch, and warns only of a condition that coincides", () => {
  const plate = (cell: number) => `p${plateOf(cell)}`;
  const offered = runStudy([...withColumns({ plate, treatment: (cell) => `t${plateOf(cell)}` }), ...plan(null)]);
  assert.deepEqual(offered.summary.batches, { offer: "plate", confounded_with: "treatment" });
  const crossed = (cell: number) => `c${(cell >> 1) % 2}`;
  assert.equal(runStudy([...withColumns({ donor: crossed }), ...plan(null)]).summary.batches, undefined);
  const { batches } = runStudy([...withColumns({ plate, treatment: crossed }), ...plan("plate")]).summary;
  assert.equal(batches.confounded_with, undefined);
  assert.ok(batches.mixing.before < 0.5 && batches.mixing.after > 0.8, JSON.stringify(batches.mixing));
});

test("cells without a batch, a batch of one cell and a single batch are each explained", () => {
  const input = withColumns({ plate: (cell) => (cell === 0 ? "stray" : cell <= 20 ? "" : `p${plateOf(cell)}`) });
  const notes = runStudy([...input, ...plan("plate")]).summary.notes.join();
  assert.match(notes, /20 cells have no value in “plate”.*alone in its batch stays uncorrected: “stray”/);
  assert.match(runStudy([...input, ...plan("sample")]).summary.notes.join(), /Nothing was corrected/);
  assert.match(refusal(["run", ...input, ...plan("plat"), "--out", scratchFolder()]), /no column “plat”.*“plate”/);
});

test("a batch that gives the key away is refused", () => {
  const folder = scratchFolder();
  for (const group of [0, 1]) writeMatrix(join(folder, `s${group}`), groupRows(group, 30));
  const sheet = scratchFile("sheet.csv", "sample,donor\ns0,ann\ns1,bob\n");
  const keys = [{ name: "donor", column: "donor" }];
  const args = [folder, "--sheet", sheet, ...plan("sample", { keys }), "--out", scratchFolder()];
  assert.match(refusal(["run", ...args]), /“sample” cannot be the batch while it is the key or gives the key away/);
});

/** The ARI of the recommended groups. One engine serves all runs, which write no results. */
async function scorer() {
  const { send, set } = await drivenEngine();
  return async ([counts, , labels]: string[], seed: number, ...columns: (string | null)[]) => {
    await send({ do: "open", files: engineFiles(counts) });
    await send({ do: "add_labels", file: engineFile(labels) });
    const text = readFileSync(plan(null, { seed, scoring: { permutations: 100, resamples: 100 } })[1], "utf8");
    await send({ do: "choose_plan", name: "plan.json", text });
    const scores: number[] = [];
    for (const column of columns) {
      await set("/batches/column", column);
      await send({ do: "run" });
      scores.push((await send({ do: "open_key" })).summary.partitions.recommended.ari.label);
    }
    return scores;
  };
}

function columnByBarcode(path: string, name: string) {
  const csv = readFileSync(sharedData(path), "utf8");
  const values = csvColumn(csv, name);
  return new Map(csvColumn(csv, "barcode").map((barcode, row) => [barcode, values[row]]));
}

const read = (name: string) => lines(gunzipSync(readFileSync(sharedData("pbmc3k/matrix", `${name}.gz`))).toString());

/** The gene, cell and count of each entry of pbmc3k, one after another. */
function entriesOfPbmc() {
  const text = read("matrix.mtx")
    .filter((line) => !line.startsWith("%"))
    .slice(1)
    .join(",");
  return JSON.parse(`[${text.replaceAll(" ", ",")}]`) as number[];
}

/** The cells of pbmc3k in unequal halves, as they are and with a simulated batch effect. */
function halves(seed: number, entries: number[]) {
  const cells = read("barcodes.tsv");
  const labels = columnByBarcode("pbmc3k/labels.csv", "label");
  const label = (cell: number) => labels.get(cells[cell]) ?? "";
  const types = [...new Set(labels.values())].sort();
  const random = randomNumbers(seed);
  // The second half takes a quarter of one type, three quarters of the next, and so on.
  const second = cells.map((_, cell) => random() < (types.indexOf(label(cell)) % 2 ? 0.25 : 0.75));
  const columns = table(cells, { label, batch: (cell) => (second[cell] ? "second" : "first") });

  // Each gene is captured less well in one half: there, each of its counts survives with a chance of 0.2 to 1.
  const genes = read("features.tsv");
  const losses = genes.map(() => ({ inSecond: random() < 0.5, survival: 0.2 + 0.8 * random() }));
  const thinned: string[] = [];
  for (let place = 0; place < entries.length; place += 3) {
    const [gene, cell, count] = entries.slice(place, place + 3);
    const { inSecond, survival } = losses[gene - 1];
    let left = count;
    for (let molecule = 0; inSecond === second[cell - 1] && molecule < count; molecule++)
      left -= Number(random() >= survival);
    if (left > 0) thinned.push(`${gene} ${cell} ${left}`);
  }
  const folder = scratchFolder();
  const header = `%%MatrixMarket matrix coordinate integer general\n${genes.length} ${cells.length} ${thinned.length}`;
  writeFileSync(join(folder, "matrix.mtx"), `${header}\n${thinned.join("\n")}\n`);
  writeFileSync(join(folder, "features.tsv"), genes.join("\n"));
  writeFileSync(join(folder, "barcodes.tsv"), cells.join("\n"));

  return { clean: [sharedData("pbmc3k/matrix"), ...columns], hurt: [folder, ...columns] };
}

test("Harmony undoes a simulated batch effect between unequal halves of real cells", needsSharedData, async (t) => {
  const [score, entries] = [await scorer(), entriesOfPbmc()];
  const [clean, hurt, corrected]: number[][] = [[], [], []];
  for (const [run, seed] of seeds.entries()) {
    const draw = halves(seed, entries);
    [clean[run]] = await score(draw.clean, seed, null);
    [hurt[run], corrected[run]] = await score(draw.hurt, seed, null, "batch");
  }
  t.diagnostic(JSON.stringify({ seeds, clean, hurt, corrected }));
  assert.ok(mean(hurt) < mean(clean) - 0.15);
  assert.ok(mean(corrected) >= mean(clean) - 0.05);
});

test("Harmony costs at most 0.02 on three real plates that need no correction", needsSharedData, async (t) => {
  const labels = columnByBarcode("cell_lines/labels.csv", "label");
  const plates = columnByBarcode("cell_lines/cells.csv", "batch");
  const cells = [...plates.keys()];
  const columns = table(cells, {
    label: (cell) => labels.get(cells[cell]) ?? "",
    plate: (cell) => plates.get(cells[cell]) ?? "",
  });
  const score = await scorer();
  const [plain, corrected]: number[][] = [[], []];
  for (const [run, seed] of seeds.entries())
    [plain[run], corrected[run]] = await score([sharedData("cell_lines/matrix"), ...columns], seed, null, "plate");
  t.diagnostic(JSON.stringify({ seeds, plain, corrected }));
  assert.ok(mean(corrected) >= mean(plain) - 0.02);
});
