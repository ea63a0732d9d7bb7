// What must not make a cluster, and what the evidence says of one that it has made.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { drivenEngine, engineFiles } from "../support/engine.ts";
import { csvColumn, writeMatrix } from "../support/matrices.ts";
import { quickPlan, simulation } from "../support/populations.ts";

const clustersOf = ({ summary }) => summary.partitions.recommended.clusters;
const symbolsWith = (first: string[], genes = 600) =>
  Array.from({ length: genes }, (_, gene) => first[gene] ?? `G${gene}`);

test("spike-ins count for nothing but a measure, and a result keeps them", () => {
  const { base, cells } = simulation(1);
  const own = cells(base, 200);
  const spikes = [1, 10].flatMap((dose) => cells(Array(30).fill(2 * dose), 100));
  const symbols = [...symbolsWith(["ERCC1"]), ...spikes[0].map((_, place) => `ERCC-000${place + 10}`)];
  const input = writeMatrix(
    scratchFolder(),
    own.map((row, cell) => [...row, ...spikes[cell]]),
    symbols,
  );
  const without = runStudy([writeMatrix(scratchFolder(), own), ...quickPlan()]);
  const study = runStudy([input, ...quickPlan()]);
  for (const name of ["recommended", "leiden"])
    assert.deepEqual(csvColumn(study.read("cells.csv"), name), csvColumn(without.read("cells.csv"), name));
  assert.equal(clustersOf(runStudy([input, ...quickPlan({ filter: { drop_spike_ins: false } })])), 2);
  for (const { summary } of [study, runStudy([join(study.folder, "result.h5ad")])]) {
    assert.match(summary.notes.join(), /30 rows of spike-ins/);
    assert.ok(summary.colourings.some(({ query }) => query === "measure/spike_ins"));
  }
});

test("repeated cells are named in a note, and share the clusters of their originals", () => {
  const { type, cells } = simulation(2);
  const once = [type(), type(), type()].flatMap((rates) => cells(rates, 60));
  const { summary } = runStudy([writeMatrix(scratchFolder(), Array(5).fill(once).flat()), ...quickPlan()]);
  assert.deepEqual(summary.partitions.recommended.sizes, [300, 300, 300]);
  assert.match(summary.notes.join(), /repeats cells: 720 of 900/);
});

const cycle = "MKI67 TOP2A CENPF UBE2C BIRC5 CDK1 NUSAP1 TPX2 CCNB2 CDC20 HMGB2 SMC4".split(" ");

test("genes that are kept out make no cluster, by a tick or by a list", () => {
  const { base, cells } = simulation(3);
  const rows = [0.05, 10].flatMap((level) =>
    cells(
      base.map((rate, gene) => (gene < cycle.length ? level : rate)),
      150,
    ),
  );
  const input = writeMatrix(scratchFolder(), rows, symbolsWith(cycle));
  assert.equal(clustersOf(runStudy([input, ...quickPlan()])), 2);
  for (const genes of [{ exclude_cell_cycle: true }, { exclude: cycle.join(", ") }]) {
    const study = runStudy([input, ...quickPlan({ genes })]);
    assert.equal(clustersOf(study), 1);
    assert.doesNotMatch(study.read("genes.txt"), /MKI67/);
    assert.match(study.read("methods.txt"), /kept 12 genes out/);
  }
});

test("the evidence tells types from a state and from poor cells", () => {
  const { type, cells } = simulation(4);
  const mitochondrial = ["MT-CO1", "MT-CO2", "MT-CO3", "MT-ND1", "MT-ND2", "MT-ND4", "MT-CYB", "MT-ATP6"];
  const levels = (rates: number[], cycling: number, dying: number) =>
    rates.map((rate, gene) => (gene < cycle.length ? cycling : gene < cycle.length + 8 ? dying : rate));
  const [first, second] = [type(), type()];
  const rows = [
    ...cells(levels(first, 0.05, 2), 200),
    ...cells(levels(second, 0.05, 2), 160),
    ...cells(levels(first, 15, 2), 90),
    ...cells(
      levels(
        second.map((rate) => rate / 2),
        0.05,
        40,
      ),
      60,
    ),
  ];
  const input = writeMatrix(scratchFolder(), rows, symbolsWith([...cycle, ...mitochondrial]));
  const filter = { max_mitochondrial: 100, min_counts: 0, min_genes: 0 };
  const { evidence, findings } = runStudy([input, ...quickPlan({ until: null, filter })]).summary;
  assert.deepEqual(
    evidence.map(({ verdict, nearest }) => `${verdict} ${nearest}`),
    ["distinct 1", "distinct 0", "state 0", "poor 1"],
  );
  assert.deepEqual(evidence[2].genes.toSorted(), cycle.toSorted());
  assert.ok(evidence[2].recurs > 0.9);
  assert.ok(evidence[2].levels.cell_cycle.own > 5 * evidence[2].levels.cell_cycle.nearest);
  assert.ok(findings.some(({ title }) => title === "Cluster 2 is a state of cluster 0"));
});

test("removing a cluster, or keeping only some, is an edit that can be undone", async () => {
  const { type, cells } = simulation(5);
  const input = writeMatrix(
    scratchFolder(),
    [80, 60, 40].flatMap((count) => cells(type(), count)),
  );
  const { send, set, attempt, text } = await drivenEngine();
  const sizes = ({ summary }) => summary.partitions.recommended.sizes;
  await send({ do: "open", files: engineFiles(input) });
  await set("/until", "leiden");
  assert.deepEqual(sizes(await send({ do: "run" })), [80, 60, 40]);
  assert.deepEqual(sizes(await send({ do: "edit_groups", edit: "remove", groups: [1] })), [80, 40]);
  assert.deepEqual(
    csvColumn(text("file/removed.csv"), "reason"),
    Array(60).fill("a place in cluster 1 (removed by hand)"),
  );
  assert.match(text("file/methods.txt"), /cluster 1 \(removed by hand\) \(60 cells\)/);
  assert.deepEqual(sizes(await send({ do: "edit_groups", edit: "keep", groups: [1] })), [40]);
  assert.match((await attempt({ do: "edit_groups", edit: "remove", groups: [0] })).error, /would leave 0 of 40/);
  await send({ do: "undo" });
  assert.deepEqual(sizes(await send({ do: "undo" })), [80, 60, 40]);
});

test("no cluster of real kidney passes as distinct from one of the same type", needsSharedData, () => {
  const folder = sharedData("tissues/kidney");
  const { summary } = runStudy([
    join(folder, "counts.h5ad"),
    "--labels",
    join(folder, "labels.csv"),
    ...quickPlan({ until: null }),
  ]);
  const worse = summary.evidence.filter(
    ({ levels }) => levels.spike_ins.own > 2 * levels.spike_ins.nearest && levels.genes.own < levels.genes.nearest,
  );
  assert.ok(worse.length > 0);
  for (const { verdict, levels, genes } of worse)
    assert.ok(verdict !== "distinct" || genes.length >= 6, JSON.stringify(levels));
});
