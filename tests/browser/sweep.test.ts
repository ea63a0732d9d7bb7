import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./driver.ts";

test("Advanced edits the plan, and its sweeps, reruns and supported levels recolour the map", async (t) => {
  const driver = await openPage(t);
  await driver.click("Try the simulated blood sample");
  await driver.go("Advanced", "Plan");
  await driver.choose("Use", "A random sample");
  await driver.type("Cells", "600");
  await driver.click("All settings");
  await driver.type("Find a setting", "kmeans/m");
  await driver.type("Smallest k", "30");
  await driver.waitForText("The smallest k, 30, is above the largest, 20");
  await driver.type("Largest k", "4");
  await driver.click("Gates");
  await driver.click("Add a marker gate");
  await driver.choose("Action", "Remove cells with");
  await driver.type("Of these genes", "CD79A");
  await driver.run();
  await driver.waitForText(/Removes \d+ cells/);
  await driver.click("Genes");
  await driver.waitForText("Cells are compared on");

  await driver.go("Clusters", "Sweep");
  await driver.click("Leiden");
  await driver.waitForText("For Leiden, the rule picks resolution");
  await driver.choose("Figure", "Cluster tree");
  await driver.click("Resolution 1.7");
  await driver.waitForText("Leiden, resolution 1.7");
  await driver.click("Work with the clusters on the map");
  await driver.finished();
  assert.equal((await driver.state()).summary.partitions.recommended.same_as, "leiden:1.7");

  await driver.go("Advanced", "Stability");
  await driver.click("Show how often each cell stays");
  await driver.waitForText("Stays with its");
  await driver.click("Solution 2");
  await driver.waitForText(", solution 2");
  await driver.click("Cell types");
  assert.doesNotMatch(await driver.text(), /solution 2/, "the map numbers the same clusters as the panel");

  await driver.go("Advanced", "Plan");
  await driver.choose("Start from", "standard");
  await driver.run();
  await driver.click("Sweep");
  await driver.click("Supported");
  await driver.choose("Level", /^The fine level/);
  const { groups, genes } = (await driver.state()).summary.supported.levels[2].splits[1];
  await driver.click(`Clusters ${groups.join(" and ")}`);
  await driver.waitForText(`Higher in cluster ${groups[0]}: ${genes[0][0]}`);
});
