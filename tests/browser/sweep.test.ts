import { test } from "node:test";
import { openPage } from "./driver.ts";

test("the sweeps, the cluster tree and the reruns recolour the map", async (t) => {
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
});
