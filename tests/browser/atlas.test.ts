import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { knownCells } from "../support/known-cells.ts";
import { writeMatrix } from "../support/matrices.ts";
import { openPage } from "./driver.ts";

test("the page fetches the atlas when it needs it, and shows each cluster's name with its evidence", async (t) => {
  const { rows, names } = knownCells(["B cells", "Podocytes"]);
  const driver = await openPage(t);
  const [worker] = driver.page.workers();
  const fetched = () =>
    worker.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("knowledge/")).length,
    );
  assert.equal(await fetched(), 0);
  await driver.drop([
    writeMatrix(
      join(scratchFolder(), "cells"),
      rows,
      names.map((gene) => gene.mouse),
    ),
  ]);
  await driver.finished();
  assert.equal(await fetched(), 3);

  await driver.go("Cell types", "All clusters");
  await driver.waitForText("This looks like mouse kidney");
  await driver.click("Cluster 1");
  await driver.waitForText(/onfidence:? \d\.\d\d of 1\. Runner-up: /);
  await driver.click("Nphs1");
  await driver.waitForText("Gene: Nphs1");
  await driver.click("Evidence");
  await driver.waitForText(/A distinct population[^]*Its nearest is 0 B cells[^]*The type is “Podocytes”/);
  await driver.click("Pathways");
  await driver.click("←");
  await driver.waitForText("pathways, 0 B cells");
});
