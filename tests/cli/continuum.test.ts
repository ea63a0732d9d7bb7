import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { referencePython } from "../../tools/setup/python.ts";
import { needsSharedData, refusal, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn } from "../support/matrices.ts";
import { pathAndIsland, quickPlan } from "../support/populations.ts";

function ranks(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

/** Spearman's, over the cells that have both. */
function rankCorrelation(times: number[], order: number[]) {
  const known = (_: number, cell: number) => !isNaN(times[cell] + order[cell]);
  const [x, y] = [ranks(times.filter(known)), ranks(order.filter(known))];
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, cell) => sum + value * b[cell], 0);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

function studyOf(input: string, ...flags: string[]) {
  const study = runStudy([input, ...flags]);
  const times = csvColumn(study.read("cells.csv"), "pseudotime").map((text) => parseFloat(text));
  const findings = (study.summary.findings as { title: string; text: string }[]).map((f) => `${f.title}. ${f.text}`);
  return { ...study, times, findings: findings.join("\n") };
}

const wholePlan = () => quickPlan({ until: null });

test("a simulated path gets a pseudotime from any root, and the type beside it gets none", async (t) => {
  const input = pathAndIsland();
  const { summary, folder, read, times, findings } = studyOf(input, "--root", "g0", ...wholePlan());
  const places = csvColumn(read("cells.csv"), "cell").map((id) => parseInt(id.slice("CELL".length)));
  const reopened = (...flags: string[]) => studyOf(join(folder, "result.h5ad"), ...flags);

  await t.test("from a gene", () => {
    assert.deepEqual(
      times.map(isNaN),
      places.map((place) => place >= 600),
    );
    assert.ok(rankCorrelation(times, places) > 0.98);
    assert.equal(summary.continuum.continua.length, 1);
    assert.ok(summary.continuum.borders.some(({ kind }) => kind === "gap"));
    assert.match(findings, /The counts support \d+ clusters, but \d+ are stretches of one continuum/);
    assert.match(findings, /It starts where G0 is highest/);
    assert.match(read("methods.txt"), /Haghverdi et al. 2016\) from a root where G0 was highest/);
    assert.match(read("branch_genes.csv"), /^0,0,.*,G0,falls,/m);
    assert.match(read("branch_genes.csv"), /^0,0,.*,G1,rises,/m);
  });

  await t.test("from a cell or a cluster", () => {
    const fromCell = reopened("--root-cell", "CELL598-1");
    assert.equal(fromCell.times[places.indexOf(598)], 0);
    assert.ok(rankCorrelation(fromCell.times, places) < -0.98);
    const last = String(summary.continuum.continua[0].branches[0].at(-1));
    assert.ok(rankCorrelation(reopened("--root-cluster", last).times, places) < -0.98);
  });

  await t.test("a root across the gap is not used, and one is guessed", () => {
    const off = reopened("--root", "G2");
    assert.deepEqual(off.times.map(isNaN), times.map(isNaN));
    assert.match(off.findings, /The root is a guess[^]*Your root is on no continuum/);
  });

  await t.test("a root that does not exist is refused", () => {
    const out = join(scratchFolder(), "out");
    const refused = (...flags: string[]) => refusal(["run", join(folder, "result.h5ad"), "--out", out, ...flags]);
    assert.match(refused("--root", "Sox9"), /has no gene “Sox9”/);
    assert.match(refused("--root-cell", "AAAC"), /No cell of the study is called “AAAC”/);
    assert.match(refused("--root", "G0", "--root-cluster", "1"), /Choose one root/);
    assert.ok(!existsSync(join(out, "cells.csv")));
    assert.match(refused("--root-cluster", "99"), /No cluster has the number or name “99”/);
  });

  await t.test("Scanpy draws the graph, and finds the pseudotime", async () => {
    const script = `import sys, scanpy as sc
data = sc.read_h5ad(sys.argv[1])
sc.pl.paga(data, plot=False)
print(data.uns["paga"]["connectivities_tree"].nnz // 2, data.obs["dpt_pseudotime"].count())`;
    const found = execFileSync(await referencePython(), ["-c", script, join(folder, "result.h5ad")], {
      encoding: "utf8",
    });
    const [{ clusters, cells }] = summary.continuum.continua;
    assert.equal(found.trim(), `${clusters.length - 1} ${cells}`);
  });
});

function realStudy(name: string, ...flags: string[]) {
  const input = ["matrix", "counts.h5ad"].map((file) => sharedData(name, file)).find(existsSync) ?? name;
  const study = studyOf(input, ...quickPlan({ until: null, doublets: {} }), ...flags);
  const rows = readFileSync(sharedData(name, "labels.csv"), "utf8").trimEnd().split(/\r?\n/);
  const labelOf = new Map(rows.map((row) => row.split(",") as [string, string]));
  return { ...study, labels: csvColumn(study.read("cells.csv"), "cell").map((id) => labelOf.get(id) ?? "") };
}

// The floors are those of Scanpy's diffusion pseudotime from the same genes.
for (const [name, gene, floor, stages] of [
  ["pancreas_embryo", "Spp1", 0.93, [/Ductal/, /Ngn3 low/, /Ngn3 high/, /Pre-endocrine/, /Alpha|Beta|Delta|Epsilon/]],
  ["skin", "Krt14", 0.9, [/Basal/, /-DI$/, /-DII/, /-KI$/, /-KII/]],
  ["oligodendrocytes", "Pdgfra", 0.84, [/OPC/, /COP/, /NFOL1/, /NFOL2/, /MFOL1/, /MFOL2/, /MOL/]],
] as const) {
  test(`${name} is one continuum, in the order of its labels`, needsSharedData, (t) => {
    const { summary, times, labels } = realStudy(`tissues/${name}`, "--root", gene);
    const order = labels.map((label) => stages.findIndex((stage) => stage.test(label)) + 1 || NaN);
    t.diagnostic(`rank correlation ${rankCorrelation(times, order).toFixed(3)}`);
    assert.ok(rankCorrelation(times, order) >= floor);
    assert.equal(summary.continuum.continua.length, 1);
    assert.ok(times.filter(isNaN).length < 0.05 * times.length);
  });
}

test("five cell lines are no continuum, nor poor cells beside their doublets", needsSharedData, () => {
  const { summary, times } = realStudy("cell_lines");
  const verdicts = summary.evidence.map(({ verdict }) => verdict);
  assert.deepEqual([...verdicts.slice(0, 4), verdicts.at(-1)], [...Array(4).fill("distinct"), "doublets"]);
  assert.deepEqual(summary.continuum.continua, []);
  assert.ok(times.every(isNaN));
});

test("no pseudotime leads from the monocytes of pbmc3k to its B cells", needsSharedData, () => {
  const { times, labels } = realStudy("pbmc3k", "--root", "CD14");
  const ofBCells = times.filter((_, cell) => labels[cell] === "B");
  assert.ok(ofBCells.length > 300 && ofBCells.filter(isNaN).length > 0.98 * ofBCells.length);
});
