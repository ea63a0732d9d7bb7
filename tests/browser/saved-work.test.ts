import assert from "node:assert/strict";
import { readFileSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { root } from "../../tools/setup/paths.ts";
import { scratchFolder } from "../support/cli.ts";
import { asReleased, barcodes, groupRows, writeMatrix } from "../support/matrices.ts";
import { openPage, type Driver } from "./driver.ts";

interface Store {
  pieces: { id: string; name: string }[];
  parts: { key: [string, string | number]; name: string; base64: string }[];
}

/** The browser's store as release 0.1.0 left it after a study of simulated cells, with that study's results. */
const released: Store & { cells: string; freeze: string } = JSON.parse(
  gunzipSync(readFileSync(join(root, "tests/fixtures/browser_store_1.json.gz"))).toString(),
);

const twoGroups = () => writeMatrix(join(scratchFolder(), "cells"), [...groupRows(0, 40), ...groupRows(1, 30)]);

/** Makes the database as that release did, whatever the page does today. */
async function seed(driver: Driver, store: Store) {
  await driver.page.evaluate(async ({ pieces, parts }) => {
    indexedDB.deleteDatabase("cellproof");
    const opening = indexedDB.open("cellproof", 1);
    opening.addEventListener("upgradeneeded", () => {
      const pieceStore = opening.result.createObjectStore("pieces", { keyPath: "id" });
      const partStore = opening.result.createObjectStore("parts");
      for (const piece of pieces) pieceStore.put(piece);
      for (const { key, name, base64 } of parts) {
        partStore.put({ name, file: new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]) }, key);
      }
    });
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    opening.result.close();
  }, store);
  await driver.load();
}

async function listed(driver: Driver) {
  await driver.load();
  await driver.waitForText("Saved work");
  return (await driver.screen()).controls.filter(({ label }) => label === "Resume").length;
}

/** Gives the way to follow a link to cells and their key, whose study waits for predictions. */
async function linkWithKey(driver: Driver) {
  const folder = twoGroups();
  const files = ["matrix.mtx", "barcodes.tsv", "genes.tsv"];
  for (const name of files)
    await driver.page.route(`**/${name}`, (route) => route.fulfill({ path: join(folder, name) }));
  const body = ["cell,type", ...barcodes(70).map((cell, place) => `${cell},${place < 40 ? "A" : "B"}`)].join("\n");
  await driver.page.route("**/labels.csv", (route) => route.fulfill({ body }));
  return async () => {
    await driver.load(`/?${files.map((name) => `data=${name}`).join("&")}&labels=labels.csv`);
    await driver.control("New prediction");
    await driver.control("Run the study");
    await driver.settle();
  };
}

test("work that the first release stored resumes, and new work deletes none", async (t) => {
  const driver = await openPage(t);
  const older = Array.from({ length: 10 }, (_, age) => ({ ...released.pieces[0], id: `${age}`, savedAt: age }));
  await seed(driver, { pieces: [...released.pieces, ...older], parts: released.parts });
  await driver.waitForText("105 cells · standard, finished, key sealed");
  await driver.waitForText("has not granted persistent storage");
  await driver.click("Resume");
  await driver.until("the study", async () => (await driver.state()).complete);
  const { author_notes, key, summary } = await driver.state();
  assert.deepEqual([author_notes, key, summary.freeze], ["Notes from the first release", "sealed", released.freeze]);
  assert.deepEqual(summary.partitions.curated.names, ["My own type", "unresolved"]);
  assert.deepEqual([summary.selections[0].name, summary.selections[0].cells], ["My selection", 40]);
  await driver.click("Share");
  assert.equal(asReleased(readFileSync(await driver.download("cells.csv"), "utf8")), released.cells);

  await driver.load();
  await driver.drop([twoGroups()]);
  await driver.waitForText("Saved, but the browser may clear it");
  assert.equal(await listed(driver), 12);
});

test("a link stores nothing by itself, and offers the work that was done on it", async (t) => {
  const driver = await openPage(t);
  const follow = await linkWithKey(driver);
  await follow();
  await follow();
  assert.doesNotMatch(await driver.text(), /saved work/);
  assert.deepEqual((await driver.state()).summary.seconds, {});
  await driver.click("Data");
  await driver.type("Study name", "Linked");
  await driver.waitForText("Saved, but");
  await follow();
  await driver.waitForText("You have saved work on this link");
  await driver.click("Resume");
  await driver.until("its name", async () => (await driver.state()).presentation.name === "Linked");
  await driver.settle();
  assert.doesNotMatch(await driver.text(), /saved work on this link/);
  assert.equal((await driver.state()).key, "sealed");
  assert.equal(await listed(driver), 1);
});

test("a run is saved as it starts, without a word more from the engine", async (t) => {
  const driver = await openPage(t, { isolated: false });
  await (
    await linkWithKey(driver)
  )();
  await driver.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.type === "command") postMessage.call(this, message);
    };
  });
  await driver.click("Run the study");
  await driver.waitForText("Saved, but");
  assert.equal(await listed(driver), 1);
  await driver.click("Resume");
  await driver.until("the cells", async () => (await driver.state()).input);
});

test("a full store is named, and saving goes on once there is room", async (t) => {
  const driver = await openPage(t);
  const session = await driver.page.context().newCDPSession(driver.page);
  const { origin } = new URL(driver.page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await driver.drop([twoGroups()]);
  await driver.finished();
  await driver.waitForText("The browser's store is full");
  await driver.waitForText("Not being saved");
  await driver.go("Share");
  assert.match(readFileSync(await driver.download("cells.csv"), "utf8"), /^cell,sample,recommended,.*\n/);
  assert.equal(readFileSync(await driver.download("result.h5ad"), "latin1").slice(1, 4), "HDF");
  await driver.go("Data");
  // With room, a write that is still due takes the message away, and the field moves.
  await driver.settle();
  await driver.click("Study name");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await driver.enter("Kept");
  await driver.waitForText("Saved, but");
  assert.doesNotMatch(await driver.text(), /store is full/);
  await driver.load();
  await driver.click("Resume");
  await driver.until("its name", async () => (await driver.state()).presentation.name === "Kept");
});

for (const [isolated, cause, change] of [
  [true, "moved", (path: string) => renameSync(path, `${path}.old`)],
  [false, "saved again", (path: string) => utimesSync(path, 1e9, 1e9)],
] as const) {
  test(`a file that is ${cause} after the run is named, and other files still open`, async (t) => {
    const driver = await openPage(t, { isolated });
    const folder = twoGroups();
    await driver.drop([folder]);
    await driver.finished();
    change(join(folder, "matrix.mtx"));
    await driver.type("Cells", "50");
    const message = new RegExp(`cells/matrix.mtx can no longer be read: it was .*${cause}`);
    assert.match(await driver.until("the error", async () => (await driver.state()).error), message);
    await driver.waitForText(message);
    await driver.drop([twoGroups()]);
    await driver.until("the other cells", async () => (await driver.state()).error === null);
    await driver.finished();
  });
}
