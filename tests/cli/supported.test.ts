import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { referencePython } from "../../tools/setup/python.ts";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, randomNumbers, writeMatrix } from "../support/matrices.ts";
import { quickPlan, simulation } from "../support/populations.ts";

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

test("a hundred weakly separated types do not collapse", () => {
  const { type, cells } = simulation(2, 1000);
  const rows = Array.from({ length: 100 }, () => cells(type(6), 40)).flat();
  const { clusters } = runStudy([writeMatrix(scratchFolder(), rows), ...quickPlan()]).summary.partitions.recommended;
  assert.ok(clusters >= 76 && clusters <= 100, String(clusters));
});

test("the dendritic cells of pbmc3k have their own cluster, which beats the baseline", needsSharedData, () => {
  const { summary, read } = runStudy([
    sharedData("pbmc3k/matrix"),
    "--labels",
    sharedData("pbmc3k/labels.csv"),
    ...quickPlan(),
  ]);
  const [{ partitions, verdicts }] = Object.values(summary.scores);
  const cluster = partitions.recommended.commonest.findIndex(({ label }) => label === "DC");
  assert.ok(partitions.recommended.commonest[cluster].share > 0.7);
  assert.ok(csvColumn(read("cells.csv"), "recommended").filter((group) => group === String(cluster)).length >= 25);
  assert.equal(verdicts.find(({ against }) => against === "baseline_recommended").outcome, "better");
});

test("the real labelled sets score as the scoreboard says", needsSharedData, async (t) => {
  const table = execFileSync(await referencePython(), [join(root, "tools/scoreboard/main.py")], { encoding: "utf8" });
  t.diagnostic(table);
  const [rows, names] = table
    .trim()
    .split("\n\n")
    .map((part) =>
      part
        .split("\n")
        .slice(1)
        .map((line) => line.slice(2, -2).split(" | ")),
    );
  const [, right, , , wrong] = names.pop();
  assert.ok(names.length === 12 && right >= 0.8 && wrong <= 0.11);
  assert.ok(rows.at(-1)[3] > rows.at(-1)[5]);
  const scanpy = JSON.parse(readFileSync(sharedData("reference/scanpy_scores.json"), "utf8"));
  const [, , , ari, recovered] = rows.pop();
  assert.ok(ari >= 0.62 && recovered >= 0.615);
  assert.equal(rows.length, 21);
  for (const [name, , , own] of rows)
    assert.ok(own >= (name === "zheng" ? 0.73 : scanpy[name]["1.0"].ari - 0.085), name);
});
