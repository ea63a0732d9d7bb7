import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, randomNumbers, writeMatrix } from "../support/matrices.ts";

/** The sweeps do not affect the supported groups. */
function quickPlan() {
  const path = join(scratchFolder(), "plan.json");
  const sweeps = { kmeans: { max_k: 2, starts: 1 }, leiden: { min_resolution: 1, max_resolution: 1 } };
  writeFileSync(path, JSON.stringify({ ...sweeps, until: "leiden", umap: { epochs: 10 }, doublets: { score: false } }));
  return ["--plan", path];
}

test("one population at widely varying depth is one group, in a whole study that reopens", () => {
  const random = randomNumbers(1);
  const rates = Array.from({ length: 1500 }, () => 0.02 * 200 ** (random() ** 2));
  const poisson = (mean: number) => {
    let count = 0;
    for (let time = mean + Math.log(random()); time > 0; time += Math.log(random())) count++;
    return count;
  };
  const depths = Array.from({ length: 600 }, () => 0.4 * 30 ** random());
  const rows = depths.map((depth) => rates.map((rate) => poisson(depth * rate)));
  const { summary, folder } = runStudy([writeMatrix(scratchFolder(), rows)]);
  assert.equal(summary.partitions.recommended.clusters, 1);
  assert.ok(summary.partitions.leiden.clusters > 1);
  assert.ok(summary.findings.some(({ title }) => title.startsWith("No split is supported")));
  assert.deepEqual(runStudy([join(folder, "result.h5ad")]).summary.supported, summary.supported);
});

test("20 real B cells among the real T cells get a group of their own", needsSharedData, () => {
  const folder = scratchFolder();
  const archive = sharedData("zheng/b_cells_filtered_gene_bc_matrices.tar.gz");
  execFileSync("tar", ["-xzf", archive, "--strip-components=2", "-C", folder]);
  const lines = (name: string) => readFileSync(join(folder, name), "utf8").trimEnd().split("\n");
  const [size, ...entries] = lines("matrix.mtx").filter((line) => !line.startsWith("%"));
  const kept = entries.filter((entry) => Number(entry.split(" ")[1]) <= 20);
  const few = join(folder, "b_cells");
  mkdirSync(few);
  const write = (name: string, text: string[]) => writeFileSync(join(few, name), text.join("\n") + "\n");
  write("matrix.mtx", [lines("matrix.mtx")[0], `${size.split(" ")[0]} 20 ${kept.length}`, ...kept]);
  write("barcodes.tsv", lines("barcodes.tsv").slice(0, 20));
  write("genes.tsv", lines("genes.tsv"));

  const tubes = readdirSync(sharedData("zheng")).filter((name) => /_t_|cytotoxic/.test(name));
  const inputs = [few, ...tubes.map((name) => sharedData("zheng", name))];
  const cells = runStudy([...inputs, "--labels", "sample", ...quickPlan()]).read("cells.csv");
  const samples = csvColumn(cells, "sample");
  const groups = csvColumn(cells, "recommended");
  const ofBCells = groups.filter((_, cell) => samples[cell] === "b_cells");
  assert.deepEqual(ofBCells, Array(20).fill(ofBCells[0]));
  // The tubes are not pure: five of their cells have HLA-DRA, as B cells do.
  assert.ok(groups.filter((group) => group === ofBCells[0]).length <= 26);
});

test("on seven real sets the mean ARI is at least 0.64, and none is far below Scanpy's", needsSharedData, (t) => {
  const scanpy = {
    zheng: 0.597,
    pbmc3k: 0.714,
    cell_lines: 0.728,
    interneurons: 0.317,
    fine_neurons: 0.438,
    worm_neurons: 0.387,
    brain: 0.703,
  };
  const aris = Object.entries(scanpy).map(([name, theirs]) => {
    const input = name === "zheng" ? [sharedData(name)] : [sharedData(name, "matrix")];
    const labels = name === "zheng" ? "sample" : sharedData(name, "labels.csv");
    const { summary } = runStudy([...input, "--labels", labels, ...quickPlan()]);
    const [ari] = Object.values<number>(summary.partitions.recommended.ari);
    assert.ok(ari >= theirs - 0.05, `${name}: ${ari}`);
    const [{ verdicts }] = Object.values<{ verdicts: Record<string, string>[] }>(summary.scores);
    const verdict = verdicts.find(({ against }) => against === "baseline_recommended");
    assert.deepEqual([verdict?.partition, verdict?.outcome], ["recommended", "better"]);
    assert.equal(summary.partitions.baseline_recommended.clusters, summary.partitions.recommended.clusters);
    // The score leaves out the cells that were set aside, so they must be few.
    assert.ok(summary.cells_set_aside < 0.02 * summary.cells);
    return ari;
  });
  t.diagnostic(aris.join(" "));
  assert.ok(aris.reduce((sum, ari) => sum + ari) / aris.length >= 0.64);
});
