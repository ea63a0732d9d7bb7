import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { writeExperiment } from "../support/experiment.ts";
import { openPage, type Driver } from "./driver.ts";

async function saved(driver: Driver, format: string) {
  await driver.settle();
  await driver.click("Download figure");
  return readFileSync(await driver.download(format), "utf8");
}

async function numbers(driver: Driver) {
  const lines = (await saved(driver, "Its numbers as CSV")).trim().split(/\r?\n/);
  return lines.slice(1).map((line) => line.split(","));
}

test("one list of genes feeds every plot, in the user's order and colours", async (t) => {
  const driver = await openPage(t, { viewport: { width: 1280, height: 1000 } });
  await driver.drop([writeExperiment()]);
  await driver.finished();

  await driver.click("Plots");
  await driver.type("Genes", "['g2', 'NOSUCH', 'G0'] G1 G2");
  await driver.waitForText(/Not among this study’s genes:\s“NOSUCH”/);
  const dots = await numbers(driver);
  assert.deepEqual(
    dots.map(([gene, group]) => `${gene} in ${group}`),
    ["G2", "G0", "G1"].flatMap((gene) => [`${gene} in Cluster 0`, `${gene} in Cluster 1`]),
  );
  const means = dots.map((row) => Number(row[3]));
  assert.ok(means[2] > means[3] && means[4] < means[5], "G0 marks the larger type, and G1 the smaller");

  await driver.click("Cluster 1");
  await driver.click("Move up");
  await driver.settle();
  await driver.type("Colour code", "#123456");
  await driver.settle();
  await driver.type("Title", "Mine & <yours>");
  const svg = await saved(driver, "SVG, 85 mm");
  assert.match(svg, /Mine &amp; &lt;yours&gt;.*#123456.*>Cluster 1<.*>Cluster 0<.*italic[^>]*>G2</s);

  await driver.click("Violins");
  await driver.choose("Split by", "condition");
  const [drug, vehicle] = (await numbers(driver)).filter(([gene, group]) => gene === "G2" && group === "Cluster 0");
  assert.deepEqual([drug[2], drug[3], vehicle[2], vehicle[3]], ["drug", "166", "vehicle", "166"]);
  assert.ok(Number(drug[4]) > Number(vehicle[4]) + 0.5, "the drug raises G2");

  await driver.click("Maps");
  assert.match(await saved(driver, "SVG, 174 mm"), /drug \(215 cells\).*vehicle \(292 cells\).*#123456/s);
  await driver.choose("Split by", "Nothing");
  assert.match(await saved(driver, "SVG, 174 mm"), />G2<.*>G0<.*>G1</s);

  await driver.click("Heatmap");
  await driver.click("Order the cells by a dendrogram");
  await driver.waitForText("3 genes × 507 cells");
  await driver.waitForText("by dendrogram");

  await driver.choose("Tiles", "Means of groups");
  assert.equal(
    (await numbers(driver)).find(([gene, group]) => gene === "G0" && group === "Cluster 0")?.[3],
    dots[2][3],
  );

  await driver.click("Composition");
  await driver.choose("Column", "condition");
  await driver.settle();
  await driver.choose("Bars", "One for each cell type");
  assert.deepEqual((await numbers(driver))[0].slice(0, 3), ["Cluster 1", "drug", "49"]);

  await driver.click("Gene sets");
  await driver.type("Name of the set", "Raised");
  await driver.type("Genes of the set", "G2 G7");
  await driver.click("Score the set");
  await driver.click("As violins");
  await driver.waitForText("Raised (gene set) by cluster");

  for (const label of ["Clusters", "Cluster 0", "Cluster 1", "Merge"]) await driver.click(label);
  await driver.until("the merge", async () => (await driver.state()).summary.partitions.curated?.clusters === 1);
  await driver.finished();
  await driver.go("Plots", "Violins");
  assert.deepEqual(
    (await numbers(driver)).map((row) => row.slice(1, 3)),
    [["Cluster 0", "507"]],
  );
});
