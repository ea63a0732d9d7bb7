import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage } from "./driver.ts";

test("the report opens by keyboard, and without WebGL2 plain controls run a whole study", async (t) => {
  const driver = await openPage(t);
  const { page } = driver;
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const report = page.getByRole("article");

  await page.keyboard.press("Alt+r");
  await page.getByText("There is nothing to report yet").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(":focus").innerText(), "Read the report");
  await page.keyboard.press("Enter");
  await button("Back").click();
  assert.ok(await page.locator("#report-view").isHidden());

  await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await page.addInitScript("Worker = class extends Worker { constructor(url) { super(url); window.engine = this; } }");
  await page.reload();
  const folder = writeMatrix(join(scratchFolder(), "cells"), [...groupRows(0, 40), ...groupRows(1, 40)]);
  const labels = barcodes(80).map((cell, row) => `${cell},${row < 40 ? "<img onerror=alert(1)>" : "Secret"}`);
  writeFileSync(join(folder, "labels.csv"), ["cell,type", ...labels].join("\n"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Open a folder").click()]);
  await chooser.setFiles(folder);
  await page.getByLabel("Key").selectOption("type");
  await button("Run the study").click();
  await button("Freeze the study").click();
  await report.locator("code").waitFor();
  assert.match(await report.innerText(), /The key is sealed/);
  assert.doesNotMatch(await report.innerHTML(), /Secret|onerror|CELL\d/);

  await button("Open the key").click();
  const scores = report.getByRole("table", { name: "Agreement with “type”" });
  assert.match(await scores.getByRole("row", { name: /^k-means, chosen/ }).innerText(), /\t2\t1\.000\t/);
  await report.getByRole("img", { name: "A map of 80 cells" }).waitFor();
  assert.equal(await report.locator("img").count(), 0);
  assert.equal(await report.evaluate((article) => getComputedStyle(article).maxWidth), "840px");

  // The plain controls have no field for notes.
  const text = `</style></script><img onerror=alert(1)>\n=1+1 %s "quoted" &amp;`;
  const command = JSON.stringify({ do: "set_notes", text });
  await page.evaluate(
    `engine.postMessage({ type: "command", command: ${command}, stopUrl: URL.createObjectURL(new Blob()) })`,
  );
  assert.equal(await report.locator(".written").innerText(), text);

  await page.getByLabel("Plan").selectOption("icim");
  await report.getByText("Exploratory: the study was changed").waitFor();
});
