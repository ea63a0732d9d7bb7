import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, writeMatrix } from "../support/matrices.ts";
import { quickPlan, simulation } from "../support/populations.ts";
import { everythingIn } from "../support/shared-page.ts";

function study(samples: number[][][], ...args: string[]) {
  const folder = scratchFolder();
  samples.forEach((rows, sample) => writeMatrix(join(folder, `s${sample}`), rows));
  const result = runStudy([folder, ...quickPlan(), ...args]);
  return { ...result, sizes: result.summary.partitions.recommended.sizes, decision: result.summary.integration };
}

test("one population in four batches is one cluster, unless the user orders no correction", () => {
  const { base, batch, cells } = simulation(1);
  const samples = [0, 1, 2, 3].map(() => cells(batch()(base), 150));
  const { sizes, decision, read, folder, summary } = study(samples);
  assert.deepEqual([sizes.length, decision.corrects, decision.by], [1, true, ["sample"]]);
  assert.match(read("methods.txt"), /corrected for the 4 batches of “sample”/);
  assert.equal(summary.batches.levels.length, 4);
  assert.deepEqual(runStudy([join(folder, "result.h5ad")]).summary.batches, summary.batches);
  const ordered = study(samples, "--batch", "none");
  assert.deepEqual([ordered.sizes.length, ordered.decision], [4, undefined]);
  assert.equal(study(samples, "--labels", "sample").decision, undefined, "The samples are a sealed key.");
});

test("a page without sample names has none, although the samples were integrated", async () => {
  const { base, batch, cells } = simulation(1);
  const folder = scratchFolder();
  for (const name of ["Ann_Lee", "Bob_Ray"]) writeMatrix(join(folder, name), cells(batch()(base), 100));
  const pageOf = (...flags: string[]) =>
    everythingIn(join(runStudy([folder, ...quickPlan(), ...flags]).folder, "result.html"));
  assert.match(await pageOf(), /Ann_Lee/);
  const anonymous = await pageOf("--page-no-annotations");
  assert.match(anonymous, /The samples were integrated/);
  assert.doesNotMatch(anonymous, /Ann_Lee|Bob_Ray/);
});

test("types are joined across batches, and one that a single sample has stays its own cluster", () => {
  const { type, batch, cells } = simulation(2);
  const types = [type(), type(), type()];
  const samples = [batch(), batch()].map((move, sample) =>
    types.slice(0, 2 + sample).flatMap((rates) => cells(move(rates), 100)),
  );
  const { sizes, decision } = study(samples);
  assert.equal(decision.corrects, true);
  assert.deepEqual(
    sizes.map((size) => Math.round(size / 10)),
    [20, 20, 10],
  );
});

test("sorted tubes, and tumours beside cells that mix, are left apart", () => {
  const { type, cells } = simulation(3);
  const tubes = study([type(), type(), type()].map((rates) => cells(rates, 100)));
  assert.deepEqual([tubes.sizes.length, tubes.decision.corrects], [3, false]);
  assert.match(tubes.decision.reason, /different kinds of cell/);
  const immune = [type(), type()];
  const tumours = study([type(), type(), type()].map((own) => [own, ...immune].flatMap((rates) => cells(rates, 60))));
  assert.deepEqual([tumours.sizes.length, tumours.decision.corrects], [5, false]);
});

test("interferon raises ISG15 in CD14 monocytes, and leaves their share as it is", needsSharedData, () => {
  const { summary, read } = runStudy([sharedData("tissues/kang_ifnb/counts.h5ad"), ...quickPlan({ until: null })]);
  assert.equal(summary.integration.corrects, true);
  const monocytes = summary.conditions.types.find(({ name }) => /CD14|^Classical mono/.test(name));
  assert.ok(monocytes.proportion.adjusted_p > 0.05, JSON.stringify(monocytes));
  const table = read("conditions.csv");
  const [types, genes] = ["cell_type", "gene"].map((name) => csvColumn(table, name));
  const row = genes.findIndex((gene, place) => gene === "ISG15" && types[place] === monocytes.name);
  assert.ok(
    Number(csvColumn(table, "log2_fold_change")[row]) > 3 && Number(csvColumn(table, "adjusted_p")[row]) < 0.01,
  );
});
