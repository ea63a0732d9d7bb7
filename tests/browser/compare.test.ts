import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { raisedGenes, writeExperiment } from "../support/experiment.ts";
import { openPage } from "./driver.ts";

test("an experiment is compared by condition and by selection", async (t) => {
  const driver = await openPage(t);
  await driver.drop([writeExperiment()]);
  await driver.finished();

  await t.test("one click shows the volcano of the type that changed most", async () => {
    await driver.click("Compare");
    await driver.waitForText("Cluster 0: drug against vehicle");
    const table = readFileSync(await driver.download("Save conditions.csv"), "utf8");
    for (const gene of raisedGenes) {
      await driver.control(gene);
      assert.match(table, new RegExp(`\\b${gene},`));
    }
    await driver.click("Proportions");
    await driver.waitForText("a line joins a donor's two");
  });

  await t.test("a GMT file gives the pathways, until it is taken back", async () => {
    const gmt = join(scratchFolder(), "own.gmt");
    writeFileSync(gmt, ["Drug response", "", ...raisedGenes].join("\t") + "\n");
    await driver.click("Conditions");
    await driver.pick("Use a GMT file", gmt);
    await driver.control("Drug response");
    await driver.click("Use the built-in sets");
    await driver.waitForText("No gene set stands out");
  });

  await t.test("a confounded covariate is refused", async () => {
    await driver.click("Change what is compared");
    await driver.choose("Covariate", "cage");
    await driver.waitForText("“cage” is confounded with the condition");
  });

  await t.test("a gate outlives a change of colours", async () => {
    await driver.click("Selections");
    await driver.click("Select");
    await driver.click("Gate");
    await driver.type("Gene to gate on", "G0");
    await driver.waitForText("Drag either end of the gate");
    await driver.type("From", "1");
    await driver.waitForText("in the gate");
    const gated = (await driver.text()).match(/(\d+) cells in the gate/)[1];
    await driver.choose("Colour by", /^(Clusters|Cell types)$/);
    await driver.click("Apply");
    const [selection] = await driver.until("the selection", async () => {
      const { selections } = (await driver.state()).summary;
      return selections?.length > 0 && selections;
    });
    assert.equal(selection.cells, Number(gated));
  });

  await t.test("a selection is compared with the other cells", async () => {
    await driver.click("Compare with the rest");
    await driver.waitForText(/against all other cells/i);
    await driver.control("G0");
  });
});
