import { test } from "node:test";
import { writeExperiment } from "../support/experiment.ts";
import { openPage } from "./driver.ts";

test("the Conditions step shows a comparison, and makes it again when a covariate is chosen", async (t) => {
  const driver = await openPage(t);
  await driver.drop([writeExperiment()]);
  await driver.click("Plan");
  await driver.run();
  await driver.click("Conditions");
  await driver.waitForText("Cluster 0: 5 up");
  await driver.choose("Covariate", "cage");
  await driver.waitForText("“cage” is confounded with the condition");
});
