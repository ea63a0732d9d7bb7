import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { distFolder } from "../../tools/setup/paths.ts";
import { downloadToTemporary } from "../../web/cli/download.ts";
import { serve } from "../../web/cli/serve.ts";
import { explainNoAnswer, fileNameOf } from "../../web/page/remote-file.ts";
import { Driver } from "./driver.ts";

const contents: Record<string, string | Buffer> = {
  "matrix.mtx.gz": gzipSync("%%MatrixMarket matrix coordinate integer general\n3 4 3\n1 1 5\n3 1 1\n2 2 300\n"),
  "barcodes.tsv": "AAAC-1\nCCCG-1\nGGGT-1\nTTTA-1\n",
  "genes.tsv": "E1\tCD3E\nE2\tMS4A1\nE3\tLYZ\n",
  "labels.csv": "barcode,kind\nAAAC-1,T\nCCCG-1,B\nGGGT-1,T\nTTTA-1,B\n",
  "page.h5ad": "\n<!DOCTYPE html><title>Sign in</title>",
};
const requests: IncomingHttpHeaders[] = [];
let slowWasClosed = false;

const store = createServer(({ url = "", headers }, response) => {
  requests.push(headers);
  if (!url.startsWith("/private/")) response.setHeader("Access-Control-Allow-Origin", "*");
  const content = contents[basename(url)];
  if (url === "/slow.h5ad" || url === "/broken.h5ad") {
    response.on("close", () => (slowWasClosed ||= url === "/slow.h5ad"));
    response.writeHead(200, { "Content-Length": 8e6 }).write(Buffer.alloc(2e6), () => {
      if (url === "/broken.h5ad") response.destroy();
    });
  } else {
    response.writeHead(content ? 200 : 404).end(content);
  }
});
await once(store.listen(0, "127.0.0.1"), "listening");
const at = `http://localhost:${(store.address() as AddressInfo).port}`;
const site = await serve({ folder: distFolder, port: 0, isolated: true });
// Not `openPage`, which fails on the very requests and console errors that are tested here.
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const driver = new Driver(page);
after(async () => {
  await browser.close();
  await site.close();
  store.close().closeAllConnections();
});

async function follow(data: string[], labels?: string) {
  const parameters = new URLSearchParams(data.map((url) => ["data", url]));
  if (labels) parameters.set("labels", labels);
  await page.goto(`${site.url}?${parameters}`);
  await page.locator("#notice").waitFor({ state: "hidden" });
}

const sample = (folder: string) => ["matrix.mtx.gz", "barcodes.tsv", "genes.tsv"].map((name) => `${folder}/${name}`);

test("a link opens counts and labels from another origin, without cookies or a referrer", async () => {
  await page.context().addCookies([{ name: "secret", value: "1", url: at }]);
  await follow(sample(at), `${at}/labels.csv`);
  await driver.until("the labels", async () => (await driver.state())?.key === "sealed");
  assert.equal((await driver.state()).input.cells, 4);
  assert.equal(requests.length, 4);
  assert.ok(requests.every(({ cookie, referer }) => cookie === undefined && referer === undefined));
  assert.ok(await page.locator("#download").isHidden());
});

test("folders tell apart samples whose files have the same names", async () => {
  await follow([...sample(`${at}/day1`), ...sample(`${at}/day2`)]);
  const input = await driver.until("the cells", async () => (await driver.state())?.input);
  assert.deepEqual(
    input.samples.map(({ name }: { name: string }) => name),
    ["day1", "day2"],
  );
});

test("each failure is explained", async () => {
  const failures: [string, RegExp][] = [
    [`${at}/private/genes.tsv`, /private\/genes.tsv.*CORS/s],
    ["relative/missing.h5ad", /missing.h5ad.*404/s],
    [`${at}/page.h5ad`, /a web page, not a data file/],
    [`${at}/broken.h5ad`, /connection broke/],
    ["data:text/plain,1", /only https:\/\/ and http:\/\//],
  ];
  for (const [url, message] of failures) {
    await follow([url]);
    await driver.waitForText(message);
  }
  assert.match(explainNoAnswer(new URL("http://a.test/x"), new URL("https://b.test")), /Try https:\/\//);
});

test("a download shows its progress, and can be cancelled from the keyboard", async () => {
  await follow([`${at}/slow.h5ad`]);
  await page.getByText("2.0 of 8.0 MB").waitFor();
  await page.keyboard.press("Enter");
  await driver.until("the connection to close", async () => slowWasClosed);
  assert.ok(await page.locator("#download").isHidden());
  await driver.settle();
  assert.doesNotMatch(await driver.text(), /Could not/);
});

test("a download keeps the file's name, wherever the server states it", async () => {
  const nameOf = (path: string, disposition = "") =>
    fileNameOf(new URL(path, at), new Response("", { headers: { "Content-Disposition": disposition } }));
  assert.equal(nameOf("/my%20cells.h5ad?dl=1"), "my cells.h5ad");
  assert.equal(nameOf("/download/?acc=GSE1&format=file&file=GSE1%5Fa%2Ecsv%2Egz"), "GSE1_a.csv.gz");
  assert.equal(nameOf("/files/a.loom/content"), "a.loom");
  assert.equal(nameOf("/files/12", 'attachment; filename="../../.b.h5"'), "b.h5");

  const path = await downloadToTemporary(`${at}/labels.csv`);
  assert.equal(basename(path), "labels.csv");
  assert.equal(readFileSync(path, "utf8"), contents["labels.csv"]);
  await assert.rejects(downloadToTemporary(`${at}/none.csv`), /none.csv: the server answered 404/);
});
