import assert from "node:assert/strict";
import { copyFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { needsSharedData, scratchFolder, sharedData } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { everythingIn, recordingIn } from "../support/shared-page.ts";
import { Driver, openPage } from "./driver.ts";

const hostile = ["</script>", "<img src=x onerror=alert(1)>", "=1+1", "%s"];

async function savePage(author: Driver) {
  await author.settle();
  const path = join(scratchFolder(), "result.html");
  copyFileSync(await author.download(/^Save the page/), path);
  return path;
}

/** The test fails on any error, dialog or request. */
async function openFromDisk(t: TestContext, author: Driver, path: string, javaScriptEnabled = true) {
  const browser = author.page.context().browser();
  assert.ok(browser);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    offline: true,
    javaScriptEnabled,
  });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => faults.push(`Ran ${dialog.message()}`));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(path).href);
  if (javaScriptEnabled) await page.waitForFunction(() => "cellproof" in window);
  return new Driver(page);
}

function assertAbsent(text: string, pattern: RegExp) {
  const place = text.search(pattern);
  assert.ok(place < 0, `Found ${text.slice(Math.max(0, place - 80), place + 80)}`);
}

test("a saved page shows the same scores and genes from disk, with no network", async (t) => {
  const author = await openPage(t);
  if (needsSharedData.skip) {
    t.diagnostic(`Simulated cells stand in for pbmc3k: ${needsSharedData.skip}`);
    await author.click("Try the simulated blood sample");
  } else {
    await author.drop([sharedData("pbmc3k")]);
    await author.choose("Key column", /^label/);
  }
  await author.click("Plan");
  await author.run();
  const { scores } = await author.openKey();
  const figures = async (driver: Driver) => (await driver.text()).match(/-?\d\.\d{3}\b/g);
  const shownScores = await figures(author);
  assert.ok(shownScores?.length);
  await author.click("Markers");
  await author.type("Colour by a gene", "MS4A1");
  await author.waitForText("Gene: MS4A1");
  await author.settle();
  assert.match(author.page.url(), /#step=Markers&colouring=gene\/MS4A1$/);
  await author.click("Share");
  const path = await savePage(author);
  assert.ok(statSync(path).size <= 12e6);

  const reader = await openFromDisk(t, author, path);
  await reader.waitForText("Gene: MS4A1");
  assert.deepEqual((await reader.state()).summary.scores, scores);
  await reader.type("Colour by a gene", "lyz");
  await reader.waitForText("Gene: LYZ");

  const recording = await recordingIn(path);
  const recorded = new Set(recording.names());
  const names = (await recording.json<{ names: string[] }>("gene_names"))?.names ?? [];
  const leftOut = names.find((_, gene) => !recorded.has(gene));
  assert.ok(leftOut);
  await reader.type("Colour by a gene", leftOut);
  await reader.waitForText(`“${leftOut}” was left out`);
  await reader.waitForText("Gene: LYZ");
  await reader.click("Dismiss");

  await reader.page.evaluate(() => (location.hash = "step=Key"));
  await reader.waitForText("All figures");
  assert.deepEqual(await figures(reader), shownScores);
});

test("a page holds only what its author chose, and texts stay text", async (t) => {
  const rows = [0, 1, 2].flatMap((group) => groupRows(group, 50));
  const symbols = rows[0].map((_, gene) => hostile[gene] ?? `G${gene}`);
  const folder = writeMatrix(join(scratchFolder(), "cells"), rows, symbols);
  const labels = ["secret</script>", "secret<img src=x onerror=alert(2)>", "secret%s"];
  const lines = barcodes(rows.length).map((id, cell) => `${id},${labels[Math.floor(cell / 50)]},private_${cell % 2}`);
  writeFileSync(join(folder, "labels.csv"), ["barcode,cell_type,donor", ...lines].join("\n"));
  const author = await openPage(t);
  await author.drop([folder]);
  await author.choose("Key column", /^cell_type/);
  await author.click("Plan");
  await author.run();
  await author.click("Share");
  const notes = hostile.join(" ");
  await author.type("Notes for the reader", notes);

  const sealed = await savePage(author);
  assert.match(await everythingIn(sealed), /private_1/);
  assertAbsent(await everythingIn(sealed), /secret|CELL\d|key\/|column\/cell_type/);

  const recording = await recordingIn(sealed);
  const total = (row: number[]) => row.reduce((sum, count) => sum + count);
  const expected = Float32Array.from(rows, (row) => Math.log1p((1e4 * row[0]) / total(row)));
  assert.deepEqual(((await recording.read(0)) as Float32Array).sort(), expected.sort());
  const { summary } = await author.state();
  const groups = (await recording.read("partition/recommended")) as Float32Array;
  assert.deepEqual(await recording.read(`partition/${summary.partitions.recommended.same_as}`), groups);

  await author.click("Annotations and sample names");
  await author.click(/^Make an exercise/);
  const exercise = await savePage(author);
  assertAbsent(await everythingIn(exercise), /private_|CELL\d|column\/donor/);
  assert.equal((await author.state()).key, "sealed");

  const reader = await openFromDisk(t, author, exercise);
  await reader.waitForText(notes);
  await reader.type("Colour by a gene", hostile[1]);
  await reader.waitForText(`Gene: ${hostile[1]}`);
  await reader.click("Key");
  assert.equal((await reader.state()).summary.scores, undefined);
  await reader.click("Open the key");
  await reader.click("Labels");
  for (const label of labels) await reader.waitForText(label);
  assert.deepEqual((await reader.state()).summary.scores, (await author.openKey()).scores);

  await author.click("Share");
  await author.click("Labels and scores");
  await author.click("Barcodes");
  const unlabelled = await everythingIn(await savePage(author));
  assert.match(unlabelled, /CELL149-1/);
  assertAbsent(unlabelled, /secret|private_/);

  const preview = await openFromDisk(t, author, exercise, false);
  assert.ok((await preview.page.locator("body").innerText()).includes(summary.findings[0].title));
  assert.equal(await preview.page.locator("img").count(), 0);
});
