import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { writeExperiment } from "../support/experiment.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { everythingIn } from "../support/shared-page.ts";
import { openPage, type Driver } from "./driver.ts";
import { follow, openFromDisk, placesOf, savePage, viewOf } from "./shared-reader.ts";

const hostile = ["</script>", "<img src=x onerror=alert(1)>", "=1+1", "%s"];

const formerSteps = {
  Plan: "Advanced/Plan",
  Genes: "Advanced/Genes",
  Sweep: "Advanced/Sweep",
  Stability: "Advanced/Stability",
  Methods: "Advanced/Methods",
  Markers: "Cell types/One cluster",
  Names: "Cell types/One cluster",
  Groups: "Clusters/Edit",
  Batches: "Clusters/Integration",
  Explore: "Plots/Violins",
  Heatmap: "Plots/Heatmap",
  Conditions: "Compare/Conditions",
  Select: "Compare/Selections",
  Findings: "Share/Findings",
};

/** A question that was not recorded fails the test when the page is closed. */
async function visitEveryTab(reader: Driver) {
  const places = await placesOf(reader);
  for (const [step, tab] of places) await follow(reader, { step, tab });
  return places.map((place) => place.join("/"));
}

test("an edited experiment's page opens on the author's view, and has every tab and gene", async (t) => {
  const author = await openPage(t);
  await author.drop([writeExperiment()]);
  await author.finished();
  await author.type("Study name", "Drug 7");
  for (const [former, place] of Object.entries(formerSteps)) {
    const { step, tab } = await follow(author, { step: former });
    assert.equal(`${step}/${tab}`, place, former);
  }
  await author.go("Clusters");
  for (const label of ["Cluster 0", "Cluster 1", "Merge"]) await author.click(label);
  await author.until("the edit", async () => (await author.state()).summary.partitions?.curated);
  await author.finished();
  await author.go("Plots");
  await author.type("Genes", "G2 G7");
  const view = { step: "Cell types", tab: "All clusters", map: "map/pca", colouring: "gene/G12" };
  assert.deepEqual(await follow(author, view), view);
  await author.go("Share");
  const [table] = await Promise.all([author.page.waitForEvent("download"), author.click("cells.csv")]);
  assert.equal(table.suggestedFilename(), "drug-7-cells.csv");
  const path = await savePage(author);
  assert.equal(basename(path), "drug-7-result.html");

  await follow(author, view);
  await author.page.reload();
  await author.page.waitForFunction(() => "cellproof" in window);
  await author.click("Resume");
  await author.finished();
  assert.deepEqual(await viewOf(author), view);

  const reader = await openFromDisk(t, author, path);
  await reader.waitForText("Gene: G12");
  assert.deepEqual(await viewOf(reader), view);
  assert.deepEqual((await reader.state()).presentation, (await author.state()).presentation);
  await reader.go("Plots");
  await reader.type("Genes", "g199 ID3");
  await reader.waitForText(/^G199$/m);
  await reader.go("Compare");
  await reader.waitForText(/^G22$/m);
  assert.equal((await reader.state()).error, null);
  const tabs = await visitEveryTab(reader);
  for (const tab of ["Quality/Quality", "Plots/Heatmap", "Plots/Composition", "Compare/Proportions"])
    assert.ok(tabs.includes(tab), tab);

  await reader.page.setViewportSize({ width: 390, height: 844 });
  await follow(reader, { step: "Overview" });
  const cutOff = (await reader.screen()).controls.filter(({ x, width, visible }) => visible && x + width > 390);
  assert.deepEqual(cutOff, []);
  const { x, y } = await reader.control("Details");
  await reader.touch([{ x: x + 20, y: y + 10 }]);
  assert.ok((await reader.control("Read it all as a report")).y < 844 / 2);
  await reader.click("Read it all as a report");
  await reader.page.getByRole("heading", { name: "Drug 7", exact: true }).waitFor();
});

test("a page holds a sealed key only as an exercise, and texts stay text", async (t) => {
  const rows = [0, 1, 2].flatMap((group) => groupRows(group, 50));
  const symbols = rows[0].map((_, gene) => hostile[gene] ?? `G${gene}`);
  const folder = writeMatrix(join(scratchFolder(), "cells"), rows, symbols);
  const labels = ["secret</script>", "secret<img src=x onerror=alert(2)>", "secret%s"];
  const lines = barcodes(rows.length).map((id, cell) => `${id},${labels[Math.floor(cell / 50)]},private_${cell % 2}`);
  writeFileSync(join(folder, "labels.csv"), ["barcode,cell_type,donor", ...lines].join("\n"));
  const author = await openPage(t);
  await author.drop([folder]);
  await author.finished();
  await author.choose("Seal a column", /^cell_type/);
  await author.until("the seal", async () => (await author.state()).key === "sealed");
  if (!(await author.state()).complete) await author.run();
  await author.go("Share");
  const notes = hostile.join(" ");
  await author.type("Notes for the reader", notes);

  const sealed = await everythingIn(await savePage(author));
  assert.match(sealed, /private_1/);
  assert.equal(/secret|CELL\d|key\/|column\/cell_type/.exec(sealed)?.[0], undefined);

  for (const label of ["Choose what goes in", "Annotations and sample names", /^Make an exercise/])
    await author.click(label);
  const exercise = await savePage(author);
  assert.equal(/private_|CELL\d|column\/donor/.exec(await everythingIn(exercise))?.[0], undefined);
  assert.equal((await author.state()).key, "sealed");

  const reader = await openFromDisk(t, author, exercise);
  await reader.go("Overview");
  await reader.waitForText(notes);
  await reader.type("Gene on the map", hostile[1]);
  await reader.waitForText(`Gene: ${hostile[1]}`);
  assert.equal((await reader.state()).summary.scores, undefined);
  for (const label of ["Blind test", "Open the key", "Labels"]) await reader.click(label);
  for (const label of labels) await reader.waitForText(label);
  assert.ok((await visitEveryTab(reader)).includes("Blind test/Odd results"));
  assert.equal((await follow(reader, { step: "Key" })).tab, "Scores");

  const preview = await openFromDisk(t, author, exercise, { javaScriptEnabled: false });
  assert.ok((await preview.page.locator("body").innerText()).includes(notes));
  assert.equal(await preview.page.locator("img").count(), 0);
});
