import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { needsSharedData, runStudy, sharedData } from "../support/cli.ts";

let real: ReturnType<typeof runStudy> | undefined;
const realStudy = () => (real ??= runStudy([sharedData("zheng"), "--plan", "zheng"]));

test("the real blood cells give Scanpy's components and inertia, and the study's finding", needsSharedData, () => {
  const { summary, read } = realStudy();
  const scanpy = JSON.parse(readFileSync(sharedData("reference/zheng_scanpy.json"), "utf8"));
  assert.equal(summary.cells, 3874);
  assert.equal(read("genes.txt").trimEnd().split("\n").length, 1000);
  assert.equal(summary.variance_ratio.length, 50);
  for (const [component, ratio] of summary.variance_ratio.entries()) {
    assert.ok(Math.abs(ratio / scanpy.variance_ratio[component] - 1) < 0.005, `component ${component}`);
  }
  assert.equal(summary.sweeps.kmeans.length, 19);
  let difference = 0;
  for (const { k, inertia } of summary.sweeps.kmeans) difference += Math.abs(inertia / scanpy.kmeans[k].inertia - 1);
  assert.ok(difference / 19 < 0.005, `inertia differs by ${difference / 19}`);

  assert.ok(summary.chosen_k <= 4);
  const { kmeans_told, baseline_told } = summary.partitions;
  assert.ok(kmeans_told.ari.tube > baseline_told.ari.tube + 0.2);
});

const fivePartitions = ["kmeans_chosen", "kmeans_told", "leiden", "baseline_chosen", "baseline_told"];

function verdict(scores: { verdicts: Record<string, string>[] }, partition: string, against: string) {
  return scores.verdicts.find((one) => one.partition === partition && one.against === against)?.outcome;
}

function near(actual: number, published: number, tolerance: number) {
  assert.ok(Math.abs(actual - published) <= tolerance, `${actual} is not within ${tolerance} of ${published}`);
}

test("the real blood cells get intervals, verdicts, names and six tested predictions", needsSharedData, () => {
  const { summary, read } = realStudy();
  for (const key of ["tube", "lineage"]) {
    const scores = summary.scores[key];
    for (const name of fivePartitions) {
      const { ari, low, high, p } = scores.partitions[name];
      assert.ok(low < ari && ari < high && high - low < 0.1, `${name} on ${key}`);
      assert.equal(p, 1 / 1001);
    }
    assert.equal(scores.verdicts.length, 4);
    assert.equal(verdict(scores, "kmeans_told", "baseline_told"), "better");
    assert.equal(verdict(scores, "kmeans_told", "kmeans_chosen"), "better");
    assert.equal(verdict(scores, "leiden", "kmeans_chosen"), "better");
    assert.ok(scores.determined_by_sample && scores.shuffle.passed);
  }
  const { clusters } = summary.scores.lineage.partitions.kmeans_told.names.rule;
  for (const lineage of ["B cells", "NK cells", "Monocytes"]) {
    assert.ok(
      clusters.some(({ name, truth }: Record<string, string>) => name === lineage && truth === lineage),
      lineage,
    );
  }
  assert.deepEqual(summary.scores.tube.partitions.kmeans_told.names, {});
  const outcomes: string[] = summary.predictions.map(({ outcome }: Record<string, string>) => outcome);
  assert.match(outcomes.join(" "), /^passed( passed| failed){5}$/);
  assert.equal(read("scores.csv").trimEnd().split("\n").length, 1 + 2 * Object.keys(summary.all_ari).length);
});

test("the simulated sample shows the study's finding: too few groups counted, but well sorted when told", () => {
  const { summary } = runStudy(["--sample", "--until", "kmeans"]);
  assert.ok(summary.chosen_k < 10);
  assert.equal(verdict(summary.scores.tube, "kmeans_told", "baseline_told"), "better");
  const titles = summary.findings.map(({ title }: Record<string, string>) => title).join("\n");
  assert.match(titles, /for the 10 labels of “tube”, but k-means sorts better when told 10/);
  assert.match(titles, /Batch and label cannot be separated/);
});

const archives = process.env.CELLPROOF_ZHENG ?? sharedData("zheng_full");
const skip = existsSync(archives) ? false : `the ten full archives are not in ${archives}; see cellproof fetch zheng`;

// The tolerances allow for other random starts, which can reach another optimum, as the published reruns did at k = 2.
test("all 94,655 cells give the published figures", { skip }, () => {
  const { summary } = runStudy([archives, "--plan", "zheng"]);
  const agrees = (name: string, tube: number, lineage: number, tolerance: number) => {
    near(summary.partitions[name].ari.tube, tube, tolerance);
    near(summary.partitions[name].ari.lineage, lineage, tolerance);
  };
  assert.equal(summary.cells, 94_655);
  assert.equal(summary.chosen_k, 2);
  if (summary.partitions.kmeans_chosen.sizes[1] < 7000) agrees("kmeans_chosen", 0.0139, 0.0534, 0.01);
  else agrees("kmeans_chosen", 0.0575, 0.1831, 0.01);
  agrees("kmeans_told", 0.4399, 0.553, 0.06);
  agrees("leiden", 0.5836, 0.4204, 0.1);
  agrees("baseline_chosen", 0.0384, 0.1306, 0.01);
  agrees("baseline_told", 0.076, 0.0875, 0.015);

  const { tube, lineage } = summary.scores;
  near(tube.shuffle.expected, 0.107, 0.001);
  near(lineage.partitions.kmeans_told.names.rule.right, 9, 1);
  for (const name of fivePartitions) assert.ok(lineage.partitions[name].largest_null < 0.01, name);
  assert.equal(verdict(tube, "kmeans_told", "baseline_told"), "better");
  assert.deepEqual(
    summary.predictions.map(({ outcome }: Record<string, string>) => outcome),
    ["passed", "passed", "failed", "failed", "passed", "passed"],
  );
});
