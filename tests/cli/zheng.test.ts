import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { needsSharedData, runStudy, sharedData } from "../support/cli.ts";

test("the real blood cells give Scanpy's components and inertia, and the study's finding", needsSharedData, () => {
  const { summary, read } = runStudy([sharedData("zheng"), "--plan", "zheng", "--until", "kmeans"]);
  const scanpy = JSON.parse(readFileSync(sharedData("reference/zheng_scanpy.json"), "utf8"));
  assert.equal(summary.cells, 3874);
  assert.equal(read("genes.txt").trimEnd().split("\n").length, 1000);
  assert.equal(summary.variance_ratio.length, 50);
  for (const [component, ratio] of summary.variance_ratio.entries()) {
    assert.ok(Math.abs(ratio / scanpy.variance_ratio[component] - 1) < 0.005, `component ${component}`);
  }
  let difference = 0;
  for (const { k, inertia } of summary.sweeps.kmeans) difference += Math.abs(inertia / scanpy.kmeans[k].inertia - 1);
  assert.ok(difference / 19 < 0.005, `inertia differs by ${difference / 19}`);

  assert.ok(summary.chosen_k <= 4);
  const { kmeans_told, baseline_told } = summary.partitions;
  assert.ok(kmeans_told.ari.tube > baseline_told.ari.tube + 0.2);
});
