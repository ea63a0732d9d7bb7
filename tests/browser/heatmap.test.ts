import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { scratchFolder, sharedData } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

const neuronGenes = ["SNAP25", "STMN2", "SYT1"];
const astrocyteGenes = ["AQP4", "GFAP", "SLC1A3"];

function brainFiles(t: TestContext) {
  if (existsSync(sharedData("brain"))) return [sharedData("brain/matrix"), sharedData("brain/labels.csv")];
  t.diagnostic("The real brain cells are absent, so simulated cells stand in.");
  const types = ["neurons", "astrocytes", "others"];
  const rows = types.flatMap((_, group) => groupRows(group, 60));
  const symbols = rows[0].map(
    (_, gene) => [neuronGenes, astrocyteGenes][gene % 5]?.[Math.floor(gene / 5)] ?? `G${gene}`,
  );
  rows.forEach((row, cell) => {
    for (let gene = 0; gene < 15; gene++) row[gene] = gene % 5 === Math.floor(cell / 60) ? row[gene] + 20 : 0;
  });
  const folder = scratchFolder();
  const labels = barcodes(rows.length).map((barcode, cell) => `${barcode},${types[Math.floor(cell / 60)]}`);
  writeFileSync(join(folder, "labels.csv"), ["barcode,label", ...labels].join("\n"));
  return [writeMatrix(join(folder, "matrix"), rows, symbols), join(folder, "labels.csv")];
}

/** Red minus blue at each point of the screen, which is above 0 for a positive z-score. */
async function redness(driver: Driver, points: number[][]) {
  const png = (await driver.screenshot()).toString("base64");
  return driver.page.evaluate(
    async ({ png, points }) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      if (!context) throw new Error("no canvas");
      context.drawImage(image, 0, 0);
      return points.map(([x, y]) => context.getImageData(x, y, 1, 1).data).map(([red, , blue]) => red - blue);
    },
    { png, points },
  );
}

async function tipAt(driver: Driver, x: number, y: number) {
  await driver.page.mouse.move(x, y);
  await driver.settle();
  return driver.text();
}

test("after icim, six markers separate neurons from astrocytes in the heatmap", async (t) => {
  const [matrix, labels] = brainFiles(t);
  const driver = await openPage(t);
  await driver.drop([matrix]);
  await driver.control("Next: Quality");
  await driver.drop([labels]);
  await driver.until("the key", async () => (await driver.state()).key === "sealed");
  await driver.click("Plan");
  await driver.choose("Start from", "icim");
  await driver.run();

  await driver.click("Heatmap");
  await driver.control("Genes by cells");
  await driver.choose("Genes to show", "My list");
  await driver.type("Gene list", [...neuronGenes, "NOSUCH", ...astrocyteGenes].join(", "));
  await driver.waitForText(/Not among the genes of this input:\s“NOSUCH”/);
  await driver.waitForText("6 genes ×");
  const sealed = await driver.control("Genes by cells");
  const sealedTip = await tipAt(driver, sealed.x + 20, sealed.y + 5);
  assert.match(sealedTip, /SNAP25\nz-score: .*\nCluster: /);
  assert.doesNotMatch(sealedTip, /label/);

  await driver.openKey();
  await driver.click("Heatmap");
  await driver.choose("Order of cells", "By dendrogram");
  await driver.waitForText("Key: label");
  await driver.settle();
  const plot = await driver.control("Genes by cells");
  const columns = Array.from({ length: 32 }, (_, step) => Math.round(plot.x + ((step + 0.5) / 32) * plot.width));
  const rows = Array.from({ length: 6 }, (_, row) => Math.round(plot.y + ((row + 0.5) / 6) * plot.height));
  const colours = await redness(
    driver,
    columns.flatMap((x) => rows.map((y) => [x, y])),
  );
  const contrasts: Record<string, number[]> = {};
  for (const [column, x] of columns.entries()) {
    const label = /Key: label: (.*)/.exec(await tipAt(driver, x, plot.y - 8))?.[1] ?? "";
    const [a, b, c, d, e, f] = colours.slice(6 * column);
    (contrasts[label] ??= []).push((a + b + c - d - e - f) / 3);
  }
  const { neurons, astrocytes } = contrasts;
  t.diagnostic(`Neuron rows are redder by: ${JSON.stringify({ neurons, astrocytes })}`);
  assert.ok(neurons.length >= 3 && astrocytes.length >= 3);
  assert.ok(Math.min(...neurons) > Math.max(...astrocytes));
  assert.ok(neurons.reduce((sum, value) => sum + value) / neurons.length > 40);
  assert.ok(astrocytes.reduce((sum, value) => sum + value) / astrocytes.length < -40);

  await driver.choose("Genes to show", "The selected genes");
  await driver.choose("Order of genes", "By dendrogram");
  await driver.hover("Genes by cells");
  const whole = await driver.screenshot();
  await driver.page.mouse.wheel(0, -600);
  await driver.until("the zoom", async () => !whole.equals(await driver.screenshot()));
  assert.equal((await driver.state()).summary.exploratory, false);
});
