import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";

/** The plan `zheng` on the real blood cells, cut down to k = 2 and one resolution. */
function splitInTwo(search: string, starts: number, ...args: string[]) {
  const plan = JSON.parse(readFileSync(join(root, "assets/plans/zheng.json"), "utf8"));
  plan.kmeans = { min_k: 2, max_k: 2, starts, search };
  plan.leiden = { min_resolution: 0.1, max_resolution: 0.1 };
  const path = join(scratchFolder(), "plan.json");
  writeFileSync(path, JSON.stringify(plan));
  return runStudy([sharedData("zheng"), "--plan", path, ...args]);
}

test("the condensed search finds the tightest split of the real blood cells from every seed", needsSharedData, () => {
  const plain = splitInTwo("plain", 1000, "--until", "kmeans");
  const condensed = splitInTwo("condensed", 50);
  const { reruns, solutions } = condensed.summary.stability.kmeans_chosen;
  assert.equal(reruns, 20);
  assert.ok(solutions.length > 0);
  const inertias: number[] = solutions.map(({ inertia }: { inertia: number }) => inertia);
  const best = Math.min(plain.summary.sweeps.kmeans[0].inertia, ...inertias);
  assert.ok(Math.max(...inertias) <= best * 1.0001, `${inertias.join(", ")} against ${best}`);

  assert.match(condensed.read("methods.txt"), /starts ran on small groups/);
  assert.doesNotMatch(plain.read("methods.txt"), /starts ran on small groups/);
});
