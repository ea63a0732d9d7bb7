import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage } from "./driver.ts";

test("a person reads markers, names a cluster, and edits, saves and loads a panel, and adds a reference", async (t) => {
  const rows = [0, 1, 2].flatMap((group) => groupRows(group, 60 - 10 * group));
  const symbols = rows[0].map((_, gene) => ({ 0: "CD79A", 5: "CD79B", 10: "MS4A1" })[gene] ?? `G${gene}`);
  const driver = await openPage(t);
  await driver.drop([writeMatrix(join(scratchFolder(), "cells"), rows, symbols)]);
  await driver.finished();
  const markerSeconds = (await driver.state()).summary.seconds.markers;
  const waitForNames = (...wanted: string[]) =>
    driver.until(`the names ${wanted}`, async () => {
      const { summary, activity } = await driver.state();
      return activity === "idle" && String(summary.partitions.recommended.names) === String(wanted);
    });

  await driver.go("Cell types");
  await driver.type("Search the markers", "cd79");
  await driver.click("Sort by Gene");
  await driver.click("CD79B");
  await driver.waitForText("Gene: CD79B");
  assert.match(await driver.text(), /\nCD79A\n[^]*\nCD79B\n/);
  await driver.choose("Cluster", "Cluster 2");
  await driver.waitForText("40 cells");
  await driver.click("→");

  await driver.click("Naming");
  await driver.choose("Names from", "The panel that fits best");
  await waitForNames("B cells", "unresolved", "unresolved");
  await driver.click("One cluster");
  await driver.waitForText("The type is “B cells”");
  await driver.type("Rename", "100% ##mine");
  await waitForNames("100% ##mine", "unresolved", "unresolved");
  await driver.waitForText("0 100% ##mine");

  await driver.click("Naming");
  await driver.click("Edit a copy");
  await driver.click("Add a type");
  await driver.waitForText("Type 18");
  await driver.type("Marker genes", "G1, G6 G11");
  await waitForNames("100% ##mine", "Type 18", "unresolved");
  const saved = JSON.parse(readFileSync(await driver.download("Save the panel"), "utf8"));
  assert.deepEqual(saved.types.at(-1).genes, ["G1", "G6", "G11"]);

  const file = join(scratchFolder(), "mine.json");
  writeFileSync(file, JSON.stringify({ types: [{ name: "Third" }] }));
  await driver.pick("Load markers", file);
  await driver.waitForText("mine.json is not a marker panel. The setting /names/own_panel/0/genes");
  writeFileSync(file, JSON.stringify({ types: [{ name: "Third", genes: ["G2", "G7"] }] }));
  await driver.pick("Load markers", file);
  await waitForNames("100% ##mine", "unresolved", "Third");
  assert.equal((await driver.state()).summary.seconds.markers, markerSeconds);

  await driver.click("Paste markers");
  await driver.page.getByLabel("Paste your markers").last().fill("Second: G1, G6\nLast: G2, G7");
  await driver.page.getByRole("button", { name: "Use these markers" }).click();
  await waitForNames("100% ##mine", "Second", "Last");

  const labelled = writeMatrix(join(scratchFolder(), "labelled"), rows, symbols);
  const labels = barcodes(rows.length).map(
    (id, cell) => `${id},${cell % 2},${cell < 60 ? "a" : cell < 110 ? "b" : "c"}`,
  );
  writeFileSync(join(labelled, "cells.csv"), ["barcode,odd,kind", ...labels].join("\n"));
  await driver.pick("Add its folder", labelled);
  await driver.choose("Labels of the reference", "kind");
  await waitForNames("100% ##mine", "b", "c");
  await driver.waitForText("“kind” of labelled");
  await driver.click("Remove the reference");
  await waitForNames("100% ##mine", "Second", "Last");
});
