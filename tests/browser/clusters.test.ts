import assert from "node:assert/strict";
import { test } from "node:test";
import { pathAndIsland } from "../support/populations.ts";
import { openPage } from "./driver.ts";

test("a person edits the clusters and roots their continuum, and each change reruns by itself", async (t) => {
  const driver = await openPage(t, { viewport: { width: 1280, height: 900 } });
  await driver.drop([pathAndIsland()]);
  await driver.finished();
  const after = (what: string, holds: (state: Awaited<ReturnType<typeof driver.state>>) => unknown) =>
    driver.until(what, async () => {
      const state = await driver.state();
      return state.complete && state.activity === "idle" && holds(state) && state.summary;
    });
  const { clusters } = (await driver.state()).summary.partitions.recommended;

  await driver.go("Clusters", "Continuum");
  await driver.waitForText("Gaps and gradients between clusters");
  await driver.type("Root gene", "g1");
  await driver.waitForText("It starts where G1 is highest");
  await driver.waitForText(/\nFall\n(G\d+\n)*G1\n[^]*\nRise\n(G\d+\n)*G0\n/);

  await driver.choose("Root", "A cell that you click");
  const map = await driver.control("Map");
  let step = 0;
  await driver.until("a click that hits a cell", async () => {
    const [across, down] = [(0.1 + step * 0.618) % 1, (0.1 + step++ * 0.382 * Math.SQRT2) % 1];
    await driver.page.mouse.click(map.x + map.width * across, map.y + map.height * down);
    await driver.settle();
    return (await driver.state()).plan.continuum.root_cell;
  });

  await driver.click("Edit");
  await driver.click("Finer");
  await after("finer clusters", ({ summary }) => summary.partitions.recommended.clusters > clusters);
  await driver.click("Reset");
  await after("the first clusters", ({ summary }) => summary.partitions.recommended.clusters === clusters);
  await driver.settle();
  for (const label of ["Cluster 0", "Cluster 1", "Merge"]) await driver.click(label);
  await after("the merge", ({ summary }) => summary.partitions.curated?.clusters === clusters - 1);
  await driver.waitForText("1. Merged cluster 0 and cluster 1");
  await driver.click("Take back");
  await after("no edit", ({ summary }) => !summary.partitions.curated);

  await driver.click("Genes left out");
  await driver.type("Other genes", "G2, absent");
  await after("the list", ({ plan }) => plan.genes.exclude === "G2, absent");
  await driver.waitForText("The data lack 1 gene");
  await driver.click("Integration");
  await driver.settle();
  assert.match(await driver.text(), /one sample, so there is nothing to integrate/);
});
