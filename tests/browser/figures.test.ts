import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openPage, type Driver } from "./driver.ts";

const hostile = "=1+1 </script><img onerror=x> %s é";

async function saveFigure(driver: Driver, format: RegExp) {
  await driver.click("Download figure");
  return readFileSync(await driver.download(format));
}

/** The texts of an SVG, as the browser's XML parser reads them. */
function textsOf(driver: Driver, svg: Buffer) {
  return driver.page.evaluate((source) => {
    const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
    if (parsed.querySelector("parsererror, script, img")) throw new Error("The SVG is spoilt.");
    return [...parsed.querySelectorAll("text")].map((text) => text.textContent).join("\n");
  }, svg.toString());
}

async function assertSurvivesLostContext(driver: Driver) {
  await driver.page.mouse.move(600, 5);
  const before = await driver.screenshot();
  await driver.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const extension = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    if (!canvas || !extension) throw new Error("The context cannot be lost on purpose.");
    extension.loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
    dispatchEvent(new Event("pointermove"));
    await new Promise(requestAnimationFrame);
    extension.restoreContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
  });
  assert.ok(before.equals(await driver.screenshot()), "The screen differs after the context came back.");
}

test("the canvas serves keyboard, touch and downloads", async (t) => {
  const driver = await openPage(t, { hasTouch: true, permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = driver;
  const use = async (label: string, key = "Tab") => {
    await driver.reach(label, key);
    await driver.press("Enter");
  };
  const idleWith = (what: string, holds: (state: { complete: boolean; key: string }) => boolean) =>
    driver.until(what, async () => {
      const state = await driver.state();
      return state.activity === "idle" && holds(state);
    });

  await t.test("the study is done with keys alone", async () => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), use("Choose files")]);
    assert.ok(chooser.isMultiple());
    await use("Try the simulated blood sample");
    await use("Plan");
    await use("Told k");
    await page.keyboard.type("8");
    await driver.press("Tab");
    assert.notEqual(await driver.focus(), "Told k");
    await driver.until("the told k", async () => (await driver.screen()).texts.includes("8"));
    await use("Run the study");
    await idleWith("the study to finish", (state) => state.complete);
    await use("Kind of map");
    await use("PCA", "ArrowDown");
    await driver.waitForText("on principal components");
    await use("Key", "Shift+Tab");
    await use("Freeze the study");
    await use("Open the key");
    await idleWith("the scores", (state) => state.key === "open" && state.complete);

    const top = (await driver.control("Scores")).y;
    await driver.press("PageDown");
    assert.ok((await driver.screen()).controls.some(({ label, y }) => label === "Scores" && y < top));
    await driver.reach("Undo", "Shift+Tab");
    await driver.press("Shift+Tab");
    assert.equal(await page.evaluate(() => document.activeElement?.id === "canvas"), false);
    // Shift went up outside the canvas, and must not count as held.
    await page.locator("#canvas").focus();
    await driver.press("Tab");
    assert.equal(await driver.focus(), "Dark theme");
  });

  await t.test("downloads keep pasted text as text, and carry their caveats", async () => {
    await driver.click("Names");
    await driver.click("Cluster 0");
    await driver.click("Your name");
    await page.evaluate((text) => navigator.clipboard.writeText(text), hostile.normalize("NFD"));
    await driver.press("ControlOrMeta+V");
    await driver.press("Enter");
    await driver.waitForText(`0 ${hostile}`);
    await idleWith("the new name", (state) => state.complete);
    const texts = await textsOf(driver, await saveFigure(driver, /^SVG/));
    assert.ok(texts.includes(`0 ${hostile} (`), texts);
    assert.match(texts, /^Simulated cells\. Exploratory/m);
    const png = await saveFigure(driver, /^PNG/);
    assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16)], ["PNG", 2880]);
    const csv = readFileSync(await driver.download("Download table"), "utf8");
    assert.match(csv, /^\uFEFFType,Gene,Cells,Level,Score\n.+,-?[\d.]+\n/);
  });

  await t.test("fingers tap, scroll, pan and pinch", async () => {
    const tap = async (label: string) => {
      const { x, y, width, height } = await driver.control(label);
      await driver.touch([{ x: x + width / 2, y: y + height / 2 }]);
    };
    await tap("Markers");
    const top = (await driver.control("Sort by Gene")).y;
    await driver.touch([{ x: 1000, y: 600 }], [{ x: 1000, y: 560 }], [{ x: 1000, y: 500 }]);
    assert.equal((await driver.control("Sort by Gene")).y, top - 100);

    // Where cluster 0's number is in the download tells where the map looks.
    const place = async () => {
      const found = /x="([\d.]+)"[^>]*>0</.exec((await saveFigure(driver, /^SVG/)).toString());
      return Number(found?.[1]) - 360;
    };
    const { x, y, width, height } = await driver.control("Map");
    const at = (...offsets: number[]) => offsets.map((offset) => ({ x: x + width / 2 + offset, y: y + height / 2 }));
    const fitted = await place();
    await driver.touch(at(-100, 100), at(-80, 80), at(-60, 60));
    assert.ok(Math.abs((await place()) - 0.6 * fitted) < 3);
    await driver.touch(at(0), at(20), at(50));
    assert.ok(Math.abs((await place()) - 0.6 * fitted - (50 * 696) / width) < 3);
  });

  await t.test("a lost context is rebuilt", async () => {
    await assertSurvivesLostContext(driver);
    await driver.click("Heatmap");
    await driver.control("Genes by cells");
    await assertSurvivesLostContext(driver);
    assert.match(await textsOf(driver, await saveFigure(driver, /^SVG/)), /genes × .*simulated cells/);
  });
});
