import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium, type Browser, type Page } from "playwright-core";
import { serve } from "../../web/cli/serve.ts";
import type { TestHook } from "../../web/page/viewer.ts";
import { cellproof, refusal, scratchFolder } from "../support/cli.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";
import { Driver } from "./driver.ts";

const [host, tubes] = [scratchFolder(), join(scratchFolder(), "tubes")];
const site = join(host, "course/week 1");
const name = "Blood ## 100%s";
const sampleOptions = ["--sample", `${name}=${tubes}`, "--credit", "Simulated for a test"];
let browser: Browser;

function writeSite(...args: string[]) {
  const { status, stderr } = cellproof(["site", ...args]);
  assert.equal(status, 0, stderr);
}

async function startScreen(page: Page) {
  await page.waitForFunction(() => "cellproof" in window);
  const driver = new Driver(page);
  await driver.control(`Open ${name}`);
  return driver;
}

async function openedInput(driver: Driver) {
  return driver.until("the cells", async () => (await driver.state())?.input);
}

before(async () => {
  writeMatrix(join(tubes, "a #1"), groupRows(0, 40));
  writeMatrix(join(tubes, "b"), groupRows(1, 50));
  writeFileSync(join(tubes, "b/web_summary.html"), "<html></html>");
  writeSite(site, ...sampleOptions);
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});
after(() => browser.close());

test("a site has no files for Node, and bad input or a used folder loses nothing", () => {
  assert.ok(!existsSync(join(site, "cli.js")) && !existsSync(join(site, "package.json")));
  const manifest = readFileSync(join(site, "site.json"), "utf8");
  const folder = scratchFolder();
  writeFileSync(join(folder, "thesis.txt"), "Not counts");
  assert.match(refusal(["site", folder]), /holds other things, such as thesis.txt/);
  assert.deepEqual(readdirSync(folder), ["thesis.txt"]);
  assert.match(refusal(["site", site, "--sample", `Bad=${join(folder, "thesis.txt")}`]), /thesis.txt/);
  assert.match(refusal(["site", site, "--sample", tubes]), /NAME=INPUT/);
  assert.equal(readFileSync(join(site, "site.json"), "utf8"), manifest);
});

test("writing a site again replaces its data sets, and keeps the teacher's own files", () => {
  const out = scratchFolder();
  writeSite(out, ...sampleOptions);
  mkdirSync(join(out, "lessons"), { recursive: true });
  const own = ["CNAME", ...readdirSync(join(out, "lessons")).map((file) => `lessons/${file}`)];
  for (const file of own) writeFileSync(join(out, file), "edited");
  writeSite(out);
  for (const file of own) assert.equal(readFileSync(join(out, file), "utf8"), "edited");
  assert.deepEqual(readdirSync(join(out, "samples")), []);
});

test("--cells bundles that many cells, with the names of their samples", () => {
  const out = scratchFolder();
  writeSite(out, ...sampleOptions, "--cells", "60");
  const [file] = JSON.parse(readFileSync(join(out, "site.json"), "utf8")).samples[0].files;
  const { cells, samples } = JSON.parse(cellproof(["inspect", join(out, file)]).stdout);
  assert.deepEqual({ cells, samples }, { cells: 60, samples: ["a #1", "b"] });
});

test("the start screen takes under 2 MB, and a click waits for the engine without a reload", async (context) => {
  const server = await serve({ folder: host, port: 0, isolated: false });
  const visitor = await browser.newContext();
  context.after(() => visitor.close().then(() => server.close()));
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await visitor.route(/engine[^/]*\.wasm$/, (route) => released.then(() => route.continue()));
  let [bytes, loads] = [0, 0];
  const page = await visitor.newPage();
  page.on("load", () => loads++);
  // The service worker's own downloads begin after the start screen.
  page.on("response", (response) => (bytes += Number(response.headers()["content-length"] ?? 0)));
  await page.goto(`${server.url}course/week 1/`);
  const driver = await startScreen(page);
  context.diagnostic(`${bytes} bytes came before the start screen`);
  assert.ok(bytes > 5e5 && bytes <= 2e6, `${bytes} bytes`);

  await driver.waitForText("still loading");
  await driver.click(`Open ${name}`);
  release();
  assert.equal((await openedInput(driver)).cells, 90);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await driver.settle();
  assert.equal(loads, 1);
});

test("on a plain host a site gets threads, runs in a frame, keeps its version and works offline", async (context) => {
  const [server, portal] = await Promise.all([0, 0].map((port) => serve({ folder: host, port, isolated: false })));
  const visitor = await browser.newContext();
  context.after(() => visitor.close().then(() => portal.close()));
  const url = `${server.url}course/week 1/`;
  let page = await visitor.newPage();
  try {
    let visits = 0;
    page.on("request", (request) => (visits += Number(request.isNavigationRequest())));
    await page.goto(url);
    await page.waitForFunction(() => crossOriginIsolated);
    await (await startScreen(page)).waitForText("Simulated for a test");
    assert.equal(visits, 2);

    const framing = await visitor.newPage();
    writeFileSync(join(host, "index.html"), `<iframe src="${url}" width="1200" height="680"></iframe>`);
    await framing.goto(portal.url);
    await framing
      .frames()[1]
      .waitForFunction(
        () => "cellproof" in window && JSON.parse((window.cellproof as TestHook).state())?.threads === 1,
      );
    await framing.close();

    appendFileSync(join(site, "page.css"), "/* newer */");
    const worker = join(site, "service-worker.js");
    writeFileSync(worker, readFileSync(worker, "utf8").replace('"version":"', '"version":"newer'));
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    const driver = new Driver(page);
    await driver.until("the new version", () =>
      page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting),
    );
    assert.doesNotMatch(await page.evaluate(async () => (await fetch("page.css")).text()), /newer/);
  } finally {
    await page.close();
    await server.close();
  }

  page = await visitor.newPage();
  await page.goto(`${url}?from=bookmark`);
  const driver = await startScreen(page);
  await driver.click(`Open ${name}`);
  const { samples } = await openedInput(driver);
  assert.deepEqual(
    samples.map((sample: { name: string }) => sample.name),
    ["a #1", "b"],
  );
  await driver.finished();
  assert.equal((await driver.state()).threads, Math.min(16, await page.evaluate(() => navigator.hardwareConcurrency)));
  assert.match(await page.evaluate(async () => (await fetch("page.css")).text()), /newer/);
});
