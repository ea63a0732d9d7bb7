import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { knownCells } from "../support/known-cells.ts";
import { writeMatrix } from "../support/matrices.ts";
import { openPage } from "./driver.ts";

test("the page fetches the atlas when it needs it, shows its guess and evidence, and takes a tissue", async (t) => {
  const { rows, names } = knownCells(["B cells", "Podocytes"]);
  const driver = await openPage(t);
  await driver.drop([
    writeMatrix(
      join(scratchFolder(), "cells"),
      rows,
      names.map((gene) => gene.mouse),
    ),
  ]);
  await driver.click("Plan");
  const [worker] = driver.page.workers();
  const fetched = () =>
    worker.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("knowledge/")).length,
    );
  assert.equal(await fetched(), 0);
  await driver.run();
  assert.equal(await fetched(), 3);

  await driver.click("Names");
  await driver.waitForText("This looks like mouse kidney");
  await driver.click("Cluster 1");
  await driver.waitForText("The type is “Podocytes”");
  await driver.waitForText("Nphs1");
  await driver.choose("Tissue", "blood");
  await driver.waitForText("In mouse blood, the atlas names");
});
