import { test } from "node:test";
import { openPage } from "./driver.ts";

test("the sweeps, the cluster tree, the reruns and the supported levels recolour the map", async (t) => {
  const driver = await openPage(t);
  await driver.click("Try the simulated blood sample");
  await driver.click("Plan");
  await driver.run();
  await driver.click("Sweep");
  await driver.click("Leiden");
  await driver.waitForText("For Leiden, the rule picks resolution");
  await driver.click("Resolution 1.7");
  await driver.waitForText("Leiden, resolution 1.7");

  await driver.click("Cluster tree");
  await driver.click("Resolution 0.3");
  await driver.waitForText("Leiden, resolution 0.3");

  await driver.click("Stability");
  await driver.click("Show how often each cell stays");
  await driver.waitForText("Stays with its group");
  await driver.click("Solution 2");
  await driver.waitForText(", solution 2");

  await driver.click("Plan");
  await driver.choose("Start from", "standard");
  await driver.run();
  await driver.click("Sweep");
  await driver.click("Supported");
  await driver.waitForText("The counts support");
  await driver.click(/^Fine: /);
  await driver.waitForText("Supported groups, fine");
  const { groups, genes } = (await driver.state()).summary.supported.levels[2].splits[1];
  await driver.click(`Groups ${groups.join(" and ")}`);
  await driver.waitForText(`Higher in group ${groups[0]}: ${genes[0][0]}`);
  await driver.click("Use this level for markers and names");
  await driver.until("the fine level", async () => {
    const { summary, complete } = await driver.state();
    return complete && summary.partitions.recommended.same_as === "supported:fine";
  });
});
