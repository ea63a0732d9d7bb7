import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { sharedData } from "../support/cli.ts";
import { openPage } from "./driver.ts";

test("the plan icim compares the methods, and a slider reruns one while it is dragged", async (t) => {
  const driver = await openPage(t);
  const brain = sharedData("brain/matrix");
  if (existsSync(brain)) {
    await driver.drop(readdirSync(brain).map((name) => sharedData("brain/matrix", name)));
  } else {
    t.diagnostic("The brain cells are absent, so this runs on simulated cells.");
    await driver.click("Try the simulated blood sample");
  }
  await driver.click("Plan");
  await driver.choose("Start from", "icim");
  if (!existsSync(brain)) {
    await driver.choose("Use", "A random sample");
    await driver.type("Cells", "400");
  }
  await driver.run();
  await driver.click("Methods");
  await driver.control("Agreement of Leiden");
  const before = (await driver.state()).summary;
  assert.equal(before.partitions.recommended.same_as, "hdbscan");
  assert.equal(before.agreement.partitions.length, 8);
  await driver.waitForText(`${before.partitions.hdbscan.clusters} clusters`);
  await driver.screenshot(process.env.CELLPROOF_SCREENSHOT);

  await driver.click("Gaussian mixture");
  const { x, y, width, height } = await driver.control("Mixture components");
  await driver.hover("Mixture components");
  await driver.page.mouse.down();
  await driver.page.mouse.move(x + width * 0.21, y + height / 2, { steps: 3 });
  const during = await driver.until("three components", async () => {
    const { summary } = await driver.state();
    return summary.agreement && summary.partitions.gaussian_mixture?.clusters === 3 && summary;
  });
  assert.equal(during.seconds.markers, undefined);
  assert.equal(during.seconds.dbscan, before.seconds.dbscan);
  await driver.page.mouse.up();
  await driver.until("the rest of the study", async () => (await driver.state()).complete);

  await driver.page.keyboard.press("ArrowRight", { delay: 100 });
  await driver.until("four components", async () => {
    const { summary, complete } = await driver.state();
    return complete && summary.partitions.gaussian_mixture.clusters === 4;
  });
  await driver.click("Derive from the data");
  await driver.waitForText("from the data");
});
