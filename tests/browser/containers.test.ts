import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { cellproof, scratchFolder } from "../support/cli.ts";
import { openPage } from "./driver.ts";

test("a dropped Seurat object runs, and Share hands one back", async (t) => {
  const driver = await openPage(t);
  await driver.drop([join(root, "tests/fixtures/containers/seurat_3.rds")]);
  await driver.finished();
  await driver.go("Share");
  const saved = join(scratchFolder(), "result.rds");
  copyFileSync(await driver.download("result.rds"), saved);
  assert.equal(JSON.parse(cellproof(["inspect", saved]).stdout).cells, (await driver.state()).summary.cells);
});
