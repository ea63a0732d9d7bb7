import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needsSharedData, scratchFolder, sharedData } from "../support/cli.ts";
import { oversized, threeSamples, unfiltered } from "../support/preview.ts";
import { openPage } from "./driver.ts";

const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));

test("the preview takes a threshold, a sample sheet and a smaller sample", async (t) => {
  const driver = await openPage(t);
  await driver.drop(filesIn(unfiltered().folder));
  await driver.waitForText("120 of 3,000 barcodes");
  await driver.type("Fewest counts in a cell", "200");
  await driver.waitForText(/cells with 200 or more/);
  await driver.click("Close this data");

  await driver.pick("Choose a folder", threeSamples());
  await driver.waitForText("3\nsamples");
  const sheet = join(scratchFolder(), "design.csv");
  writeFileSync(sheet, "sample,condition\nctrl_1,control\nstim_1,treated\n");
  await driver.pick("Add a table", sheet);
  await driver.waitForText("Samples without a row: stim_2");
  await driver.choose("Values", "normalised");
  await driver.waitForText("normalised already");
  assert.match(await driver.text(), /Samples without a row: stim_2/);

  await driver.drop(filesIn(oversized()));
  await driver.click(/Use a sample of/);
  await driver.waitForText("The study takes a uniform sample of");
  assert.doesNotMatch(await driver.text(), /normalised already|The study needs about/);
});

test("a file with several genomes is a question", needsSharedData, async (t) => {
  const driver = await openPage(t);
  await driver.drop([sharedData("formats/10x_h5/v2_multiple_genomes.h5")]);
  await driver.waitForText("more than one way");
  assert.equal((await driver.state()).input, null);
  await driver.choose("Genome", /hg19/);
  await driver.until("the study to start", async () => (await driver.state()).summary.seconds.read !== undefined);
});
