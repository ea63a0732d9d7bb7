import assert from "node:assert/strict";
import { test } from "node:test";
import { writeExperiment } from "../support/experiment.ts";
import { openPage } from "./driver.ts";

const mainControls = {
  Data: "Study name",
  Quality: /genes/i,
  Clusters: /^(Finer|Coarser)$/,
  "Cell types": "Cluster",
  Plots: "Genes",
  Compare: "Change what is compared",
  Share: /^Save the page/,
  Advanced: "Start from",
};

test("the frame serves the keyboard, a tablet and any script", async (t) => {
  const driver = await openPage(t, { viewport: { width: 1280, height: 800 }, hasTouch: true });
  const { page } = driver;
  const use = async (label, key = "Tab") => {
    await driver.reach(label, key);
    await driver.press("Enter");
  };

  await t.test("keys alone take a folder to a dot plot on disk", async () => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), use("Choose a folder")]);
    await chooser.setFiles(writeExperiment());
    await driver.finished();
    await use("Plots", "Shift+Tab");
    await use("Genes");
    await page.keyboard.type("G0 G1");
    await driver.press("Enter");
    await driver.until("the genes", async () => (await driver.state()).presentation.genes.length === 2);
    await use("Download figure");
    const [download] = await Promise.all([page.waitForEvent("download"), driver.press("Enter")]);
    assert.match(download.suggestedFilename(), /^experiment-dot-plot.*\.pdf$/);
  });

  await t.test("arrows lead through tabs, and Page Down and a finger scroll the panel", async () => {
    await use("Advanced", "Shift+Tab");
    await driver.reach("Plan");
    await use("Genes", "ArrowRight");
    await driver.click("All settings");
    const top = async () => (await driver.screen()).controls.find(({ label }) => label === "Find a setting").y;
    const unscrolled = await top();
    await driver.touch([{ x: 870, y: 600 }], [{ x: 870, y: 560 }], [{ x: 870, y: 500 }]);
    assert.equal(await top(), unscrolled - 100);
    await driver.press("PageDown");
    assert.ok((await top()) < unscrolled - 400);
  });

  await t.test("each step's main control is within 15 presses of the page's start", async () => {
    await driver.click("Data");
    for (const [step, wanted] of Object.entries(mainControls)) {
      await driver.reach("Data", "Shift+Tab");
      const visited = ["Read the report", "Data"];
      const isReached = (label) => (typeof wanted === "string" ? label === wanted : wanted.test(label));
      for (let entered = false; !(entered && isReached(visited.at(-1)));) {
        assert.ok(visited.length < 15, `${step}: ${visited.join(", ")}`);
        const enters = !entered && visited.at(-1) === step;
        await driver.press(enters ? "Enter" : "Tab");
        if (enters) await driver.settle();
        entered ||= enters;
        visited.push(await driver.focus());
      }
    }
  });

  await t.test("Enter on Next, again and again, undoes nothing", async () => {
    await driver.click("Cell types");
    await driver.type("Rename", "Kept");
    await driver.finished();
    await driver.reach("Next: Plots", "Shift+Tab");
    for (let press = 0; press < 5; press++) await driver.press("Enter");
    await driver.control(mainControls.Share);
    assert.equal((await driver.state()).can_redo, false);
  });

  await t.test("two Japanese names look different, so neither is a row of placeholders", async () => {
    await driver.click("Data");
    const pictures = [];
    for (const name of ["あア", "細胞"]) {
      await driver.type("Study name", name);
      await driver.until("the name", async () => (await driver.state()).presentation.name === name);
      await driver.settle();
      pictures.push(await page.screenshot({ clip: { x: 170, y: 8, width: 60, height: 32 } }));
    }
    assert.notDeepEqual(pictures[0], pictures[1]);
  });

  await t.test("an upright tablet has every control within its width", async () => {
    await page.setViewportSize({ width: 768, height: 1024 });
    await driver.until("the bar of steps", async () => (await driver.control("Share")).y < 100);
    for (const step of Object.keys(mainControls)) {
      await driver.click(step);
      await driver.settle();
      const outside = (await driver.screen()).controls.filter(({ x, width }) => x < 0 || x + width > 768);
      assert.deepEqual(outside, [], step);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 768);
  });
});
