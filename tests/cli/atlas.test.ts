import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { askEngine } from "../../tools/setup/engine.ts";
import { distFolder, root } from "../../tools/setup/paths.ts";
import { needsSharedData, refusal, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { knowledgeRows, knownCells } from "../support/known-cells.ts";
import { csvColumn, randomNumbers, writeMatrix } from "../support/matrices.ts";

const quickPlan = join(scratchFolder(), "plan.json");
writeFileSync(
  quickPlan,
  JSON.stringify({
    until: "leiden",
    kmeans: { max_k: 2, starts: 1 },
    leiden: { min_resolution: 1, max_resolution: 1 },
  }),
);
const named = (input: string, ...flags: string[]) => runStudy([input, "--plan", quickPlan, ...flags]);
const write = (rows: number[][], symbols: string[]) => writeMatrix(join(scratchFolder(), "cells"), rows, symbols);
const types = ["B cells", "Plasma cells", "Podocytes"] as const;
const { rows, names } = knownCells([...types]);
const human = write(
  rows,
  names.map((gene) => gene.human),
);

function shuffled(texts: string[]) {
  const random = randomNumbers(2);
  return texts
    .map((text) => [random(), text] as const)
    .sort(([a], [b]) => a - b)
    .map(([, text]) => text);
}

test("the atlas has 200 types with ids and the tissues that the plan offers, in 3 MB", async () => {
  const tree = knowledgeRows("atlas").filter(([kind]) => kind === "type");
  const listed = JSON.parse(readFileSync(join(root, "assets/cell_types.json"), "utf8"));
  assert.deepEqual(
    tree.map(([, name]) => name),
    listed.map(([name]) => name),
  );
  assert.ok(new Set(listed.map(([, id]) => id)).size >= 200);
  const tissues = new Set(tree.flatMap((type) => type[3].split(" ")).filter(Boolean));
  const { choices } = (await askEngine("standard", "settings"))["/names/tissue"];
  assert.deepEqual(new Set(choices), new Set([...tissues, "auto", "blood", "other"]));
  assert.ok(tissues.size >= 25);
  const bytes = (name: string) => statSync(join(distFolder, "knowledge", `${name}.tsv.gz`)).size;
  assert.ok(bytes("atlas") + bytes("genes") <= 3e6);
});

test("a panel of 300 genes is named, with ids, confidence, runner-up and genes", () => {
  const { summary, read } = named(human);
  assert.deepEqual(summary.partitions.recommended.names, types);
  assert.deepEqual(summary.origin, { species: "human", tissues: ["kidney"] });
  const ids = csvColumn(read("cells.csv"), "cell_type_id");
  assert.deepEqual([ids.filter((id) => id === "CL:0000236").length, new Set(ids).size], [60, 3]);
  assert.match(read("names.csv"), /\n0,60,B cells,CL:0000236,B cells,[01]\.\d\d,[\w -]+,MS4A1 CD19 /);
  assert.match(read("methods.txt"), /named as human kidney with Cellproof's atlas/);
});

for (const [spelling, species, spell] of [
  ["Ensembl ids", "human", (gene) => gene.id],
  ["older symbols", "human", (gene, place) => (place % 2 ? gene.older : gene.human)],
  ["mouse symbols in capitals", "mouse", (gene) => gene.mouse.toUpperCase()],
] as const) {
  test(`${spelling} give the same names`, () => {
    const { summary } = named(write(rows, names.map(spell)));
    assert.deepEqual([summary.origin.species, summary.partitions.recommended.names], [species, types]);
  });
}

test("a sample of one type is named, and one with shuffled genes is not", () => {
  const symbols = names.map((gene) => gene.human);
  assert.deepEqual(named(write(rows.slice(0, 60), symbols)).summary.partitions.recommended.names, ["B cells"]);
  const { read } = named(write(rows, shuffled(symbols)));
  assert.deepEqual(new Set(csvColumn(read("cells.csv"), "cell_type_id")), new Set([""]));
});

test("--species and --tissue overrule the guess, and an unknown tissue is refused with the list", () => {
  const { summary } = named(human, "--species", "Mouse", "--tissue", "Bone marrow");
  assert.deepEqual(summary.origin, { species: "mouse", tissues: ["marrow"] });
  assert.deepEqual(
    summary.partitions.recommended.names.filter((name) => types.includes(name)),
    types.slice(0, 2),
  );
  assert.match(refusal(["run", human, "--out", scratchFolder(), "--tissue", "wing"]), /kidney.*wing|wing.*kidney/);
});

test("a missing atlas is named, and a plan that does not use it runs without", () => {
  const program = scratchFolder();
  cpSync(distFolder, program, { recursive: true });
  rmSync(join(program, "knowledge/atlas.tsv.gz"));
  const run = (...flags: string[]) =>
    spawnSync("node", [join(program, "cli.js"), "run", ...flags, "--out", scratchFolder()], { encoding: "utf8" });
  assert.match(run(human, "--plan", quickPlan).stderr, /could not fetch its own file knowledge\/atlas/);
  assert.equal(run("--sample", "--cells", "200", "--until", "kmeans").status, 0);
});

test("real lung cancer lines are epithelial cells or unresolved", needsSharedData, () => {
  const { summary } = named(sharedData("cell_lines/matrix"));
  assert.ok(summary.partitions.recommended.names.includes("Epithelial cells"));
  for (const name of summary.partitions.recommended.names) assert.match(name, /^(Epithelial cells|unresolved)$/);
});

test("real cells with shuffled genes get no name", needsSharedData, () => {
  const folder = scratchFolder();
  cpSync(sharedData("brain/matrix"), folder, { recursive: true });
  const [file] = readdirSync(folder).filter((name) => /genes|features/.test(name));
  const lines = gunzipSync(readFileSync(join(folder, file)))
    .toString()
    .trim()
    .split("\n");
  writeFileSync(join(folder, file), gzipSync(shuffled(lines).join("\n")));
  const { summary } = named(folder);
  assert.deepEqual([summary.origin.species, ...new Set(summary.partitions.recommended.names)], ["human", "unresolved"]);
});
