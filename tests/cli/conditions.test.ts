import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { raisedGenes, writeExperiment } from "../support/experiment.ts";
import { csvColumn } from "../support/matrices.ts";

const experiment = writeExperiment();
const quick = ["--until", "kmeans"];
const compare = (...flags: string[]) => runStudy([experiment, ...quick, "--condition", "condition", ...flags]);
const refused = (...flags: string[]) => refusal(["run", experiment, "--out", scratchFolder(), ...quick, ...flags]);
const findingOf = ({ findings }: { findings: { step: string; text: string }[] }) =>
  findings.find(({ step }) => step === "conditions")?.text ?? "";

test("a paired experiment shows the planted genes in their type, and names what it leaves out", () => {
  const { read, summary } = compare("--donor", "donor", "--threads", "3");
  const { control, paired, types } = summary.conditions;
  assert.deepEqual([control, paired, types.length], ["vehicle", true, 2]);
  const genes = read("conditions.csv");
  assert.deepEqual(csvColumn(genes, "gene").slice(0, 5).sort(), [...raisedGenes].sort());
  assert.ok(Number(csvColumn(genes, "log2_fold_change")[0]) > 1);
  assert.deepEqual([types[0].up, types[1].up], [5, 0]);
  assert.match(types[1].left_out, /D \(vehicle, no partner\) and D \(drug, only 4 cells\)/);
  assert.equal(csvColumn(genes, "treated_samples").at(-1), "3");
  const logOdds = (sample: number) => Math.log2((types[1].cells[sample] + 0.5) / (types[0].cells[sample] + 0.5));
  const shift = [0, 1, 2, 3].reduce((sum, donor) => sum + (logOdds(4 + donor) - logOdds(donor)) / 4, 0);
  assert.ok(shift < -1 && Math.abs(types[1].proportion.log2_odds_ratio - shift) < 1e-9);
  assert.equal(csvColumn(read("proportions.csv"), "cells").at(-1), "4");
  assert.equal(compare("--donor", "donor", "--threads", "1").read("conditions.csv"), genes);
});

test("a sealed condition is compared once the key is open, and is not exploratory if it was planned", () => {
  const { read, summary } = compare("--labels", "condition", "--control", "drug");
  assert.deepEqual([summary.conditions.treated, summary.conditions.types[0].down], ["vehicle", 5]);
  assert.equal(csvColumn(read("conditions.csv"), "exploratory")[0], "false");
  assert.equal(csvColumn(read("proportions.csv"), "exploratory")[0], "false");
});

test("a donor that is confounded with the condition is one replicate, so there are no p-values", () => {
  const { read, summary } = compare("--donor", "cage");
  assert.match(findingOf(summary), /No p-values: 1 control and 1 treated sample.*No donor in “cage” is in both/);
  for (const file of ["conditions.csv", "proportions.csv"]) {
    assert.deepEqual(new Set(csvColumn(read(file), "p")), new Set([""]));
  }
  assert.ok(raisedGenes.includes(csvColumn(read("conditions.csv"), "gene")[0]));
});

test("normalised values give proportions only", () => {
  const { read, summary } = compare("--values", "normalised");
  assert.match(findingOf(summary), /needs raw counts/);
  assert.deepEqual(csvColumn(read("conditions.csv"), "gene"), []);
  assert.ok(Number(csvColumn(read("proportions.csv"), "p")[0]) > 0);
});

test("clusters with the same name are one cell type", () => {
  const plan = join(scratchFolder(), "plan.json");
  const own_panel = ["G0", "G1"].map((gene) => ({ name: "Any cell", genes: [gene] }));
  writeFileSync(plan, JSON.stringify({ names: { panel: "own", own_panel, margin: 0, min_detected: 0 } }));
  const { summary } = compare("--plan", plan);
  assert.deepEqual(summary.partitions.recommended.names, ["Any cell", "Any cell"]);
  assert.equal(summary.conditions.types.length, 1);
  assert.equal(summary.conditions.types[0].cells[0], 70);
  assert.equal(summary.conditions.types[0].proportion.p, null);
});

test("columns that describe no experiment are refused with the way out", () => {
  assert.match(refused("--condition", "dose"), /no column "dose".*condition, donor/);
  assert.match(refused("--batch", "lane"), /no column "lane"/);
  assert.match(refused("--donor", "donor"), /--donor needs --condition/);
  assert.match(refused("--condition", "donor"), /Choose the control.*A, B, C and D/);
  assert.match(refused("--condition", "condition", "--treated", "Drug"), /no condition “Drug”.*drug and vehicle/);
  assert.match(refused("--condition", "condition", "--replicate", "donor"), /varies within “donor”.*as the donor/);
});
