import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, inflateSync } from "node:zlib";
import { writeExperiment } from "../support/experiment.ts";
import { csvColumn } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

const hostile = "=1+1 </script><img> 細胞é";

async function saveFigure(driver: Driver, option: string) {
  await driver.click("Download figure");
  const [download] = await Promise.all([driver.page.waitForEvent("download"), driver.click(option)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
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

test("the map is downloaded, touched and rebuilt", async (t) => {
  const experiment = writeExperiment();
  const sheet = join(experiment, "samples.csv");
  writeFileSync(sheet, readFileSync(sheet, "utf8").replaceAll("cage_drug", hostile));
  const driver = await openPage(t, { hasTouch: true });
  await driver.drop([experiment]);
  await driver.finished();
  await driver.click("Clusters");

  await t.test("fingers pan and pinch, and the download shows what is in view", async () => {
    const dots = async () => (await saveFigure(driver, "SVG, 85 mm")).bytes.toString().split("h.01").length;
    const { x, y, width, height } = await driver.control("Map");
    const at = (...offsets: number[]) => offsets.map((offset) => ({ x: x + width / 2 + offset, y: y + height / 2 }));
    const all = await dots();
    await driver.touch(at(-20, 20), at(-40, 40), at(-80, 80));
    assert.ok((await dots()) < all / 2);
    await driver.click("Fit");
    assert.equal(await dots(), all);
    await driver.touch(at(-width / 3), at(0), at(width / 3));
    assert.match((await saveFigure(driver, "SVG, 85 mm")).bytes.toString(), /Only a part of the map/);
    await driver.click("Fit");
  });

  await t.test("each format has the width asked for, a name that says what it shows, and text as text", async () => {
    await driver.choose("Colour by", "cage");
    await driver.waitForText("cage_vehicle");
    const svg = await saveFigure(driver, "SVG, 114 mm");
    assert.equal(svg.name, "experiment-umap-cage.svg");
    assert.match(svg.bytes.toString(), / width="114mm"/);
    const texts = (await textsOf(driver, svg.bytes)).split("\n");
    for (const text of [hostile, "UMAP 1", "UMAP 2"]) assert.ok(texts.includes(text), text);

    const pdf = (await saveFigure(driver, "PDF, 174 mm")).bytes;
    assert.ok(pdf.includes("/MediaBox[0 0 493.23 "));
    assert.ok(inflateSync(pdf.subarray(pdf.indexOf("stream\n") + 7)).includes("<7D3080DE>Tj"));

    const png = (await saveFigure(driver, "PNG, 85 mm")).bytes;
    assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16)], ["PNG", 1004]);
    const density = png.subarray(png.indexOf("pHYs"));
    assert.equal(Math.round(density.readUInt32BE(4) * 0.0254), 300);
    assert.equal(density.readUInt32BE(13), crc32(density.subarray(0, 13)));

    const csv = (await saveFigure(driver, "Its numbers as CSV")).bytes.toString();
    assert.ok(csv.startsWith("\uFEFFumap_1,umap_2,cage\n"));
    assert.deepEqual(new Set(csvColumn(csv, "cage")), new Set([`'${hostile}`, "cage_vehicle"]));
  });

  await t.test("a table is named after what it shows", async () => {
    await driver.click("Compare");
    const [download] = await Promise.all([driver.page.waitForEvent("download"), driver.click("Download table")]);
    assert.equal(download.suggestedFilename(), "experiment-changed-genes-by-cell-type-drug-against-vehicle.csv");
    assert.match(readFileSync(await download.path(), "utf8"), /^\uFEFFCell type,Genes up,Down\nCluster 0,5,/);
  });

  await t.test("a lost context is rebuilt", async () => {
    await driver.click("Clusters");
    await assertSurvivesLostContext(driver);
    await driver.go("Plots", "Heatmap");
    await driver.choose("Tiles", "Single cells");
    await driver.control("Genes by cells");
    await assertSurvivesLostContext(driver);
  });

  await t.test("one button saves the usual set", async () => {
    await driver.click("Share");
    const zip = readFileSync(await driver.download("figures.zip"));
    assert.equal(zip.toString("ascii", 0, 2), "PK");
    for (const name of ["umap-clusters.pdf", "dot-plot-markers.csv"]) assert.ok(zip.includes(`figures/${name}`), name);
  });
});
