import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { distFolder } from "../../tools/setup/paths.ts";
import { makeSharedPage, shellFile, type ShareOptions } from "../../web/recording/document.ts";
import { runStudy, scratchFolder } from "../support/cli.ts";
import { drivenEngine, engineFiles } from "../support/engine.ts";
import { writeExperiment } from "../support/experiment.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";
import { everythingIn, recordingIn } from "../support/shared-page.ts";

const genes = 1500;
const [undetected, common] = [1494, 1499];
const rows = [0, 1, 2].flatMap((type) => groupRows(type, 60, genes));
for (const [cell, row] of rows.entries()) [row[undetected], row[common]] = [0, 1 + (cell % 2)];

async function finishedStudy() {
  const folder = writeMatrix(join(scratchFolder(), "cells"), rows);
  const lines = rows.map((_, cell) => `CELL${cell}-1\tSECRET${Math.floor(cell / 60)}\tWARD${cell % 3}\n`);
  writeFileSync(join(folder, "barcodes.tsv"), `barcode\ttype\tclinic\n${lines.join("")}`);
  const engine = await drivenEngine();
  await engine.send({ do: "open", files: engineFiles(folder) });
  await engine.send({ do: "use_key", column: "type" });
  await engine.set("/until", "kmeans");
  await engine.send({ do: "run" });
  await engine.send({ do: "open_key" });
  const shell = JSON.parse(await readFile(join(distFolder, shellFile), "utf8"));
  async function share(options: ShareOptions = {}, mostBytes?: number) {
    const page = await makeSharedPage(shell, engine.answer, options, mostBytes);
    const path = join(scratchFolder(), "result.html");
    writeFileSync(path, new Uint8Array(await page.file.arrayBuffer()));
    return { ...page, path, recording: await recordingIn(path) };
  }
  return { ...engine, share, present: (as: object) => engine.send({ do: "present", as }) };
}

const study = finishedStudy();
const viewOf = (colouring: string) => ({ step: "Plots", tab: "", map: "", colouring });

test("a page has every gene exactly if they fit, and otherwise the author's own first", async () => {
  const { share, query, present } = await study;
  const whole = await share();
  assert.ok(whole.whole && whole.contents.includes("The expression of all 1,500 genes."));
  for (const gene of [0, 777, undetected, common]) {
    assert.deepEqual(await whole.recording.read(gene), query(`gene/G${gene}`));
  }
  assert.ok((await share({}, whole.file.size + 60_000)).whole, "Little room may go unused.");

  const limit = whole.file.size - 60_000;
  const cut = await share({}, limit);
  assert.ok(!cut.whole && cut.file.size <= limit && cut.file.size > limit - 60_000, `${cut.file.size} of ${limit}`);
  const kept = cut.recording.names().filter((name) => typeof name === "number").length;
  assert.match(cut.contents.join(" "), new RegExp(`of ${kept.toLocaleString("en")} of 1,500 genes: the rest`));

  const [listed, mapped] = [...rows[0].keys()].filter((gene) => !cut.recording.has(gene)).slice(-2);
  await present({ genes: [`G${listed}`] });
  const own = await share({ view: viewOf(`gene/G${mapped}`) }, limit);
  assert.ok(own.recording.has(listed) && own.recording.has(mapped) && own.file.size <= limit);
});

test("the order, colours, titles and view name no label or column that was left out", async () => {
  const { share, present } = await study;
  await present({
    name: "My <b>study",
    order: ["SECRET2", "WARD1", "Cluster 1"],
    colours: { SECRET0: "#112233", WARD2: "#112233", "Cluster 0": "#445566" },
    titles: { "Composition by clinic": "Wards", "Dot plot": "My genes" },
    split_by: "column/clinic",
    composed_by: "key/type",
  });
  const bare = await share({ labels: false, view: viewOf("column/clinic") });
  const everything = await everythingIn(bare.path);
  assert.doesNotMatch(everything, /SECRET|WARD|clinic|key\/type/);
  assert.match(everything, /<title>My &#60;b&#62;study.*<h1>My &lt;b&gt;study<\/h1>/s);
  assert.equal(bare.name, "my-b-study-result.html");
  const stateIn = async ({ recording }: typeof bare) => JSON.parse((await recording.read("state")) as string);
  const { order, colours, titles } = (await stateIn(bare)).presentation;
  assert.deepEqual([order, colours, titles], [["Cluster 1"], { "Cluster 0": "#445566" }, { "Dot plot": "My genes" }]);

  const full = await stateIn(await share({ columns: ["clinic"], view: viewOf("column/clinic") }));
  assert.deepEqual(full.presentation, (await present({})).presentation);
  assert.deepEqual(full.shared.view, viewOf("column/clinic"));
});

test("with barcodes but no annotations, the page's table has no cell's donor or condition", async () => {
  const flags = ["--until", "kmeans", "--condition", "condition", "--page-barcodes", "--page-no-annotations"];
  const { folder, read } = runStudy([writeExperiment(), ...flags]);
  assert.match(read("cells.csv"), /,vehicle\b/);
  const table = (await (await recordingIn(join(folder, "result.html"))).read("file/cells.csv")) as string;
  assert.match(table, /CELL7-1/);
  assert.doesNotMatch(table, /vehicle|drug|donor|cage/);
});
