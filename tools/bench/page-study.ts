// One study in Chromium, done as a person does it.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { chromium, type Page } from "playwright-core";
import { Driver } from "../../tests/browser/page-driver.ts";
import { serve } from "../../web/cli/serve.ts";
import { findChromium } from "../setup/chromium.ts";
import { distFolder, root } from "../setup/paths.ts";
import type { ChromiumFigures, FrameTimes, Job, Summary } from "./figures.ts";
import { traceFrames } from "./frame-trace.ts";
import type { Probe } from "./probe.ts";

declare const probe: Probe;

const panSteps = 100;
/** Software takes seconds to draw millions of cells. */
const longestPanMs = 30_000;

async function installProbe(page: Page, threads: number): Promise<void> {
  const { outputFiles } = buildSync({ entryPoints: [join(root, "tools/bench/probe.ts")], bundle: true, write: false });
  await page.addInitScript(outputFiles.map(({ text }) => text).join(""));
  await page.addInitScript((value) => void Object.defineProperty(navigator, "hardwareConcurrency", { value }), threads);
}

async function summaryOf(driver: Driver): Promise<Summary> {
  return ((await driver.state()) as { summary: Summary }).summary;
}

/** Returns the way to stop timing. */
async function timeFrames(page: Page): Promise<() => Promise<FrameTimes>> {
  const endTrace = await traceFrames(page);
  await page.evaluate(() => probe.takeFrames());
  return async () => ({ clock: await page.evaluate(() => probe.takeFrames()), processor: await endTrace() });
}

/** Drags the map once round a circle, a step for each frame. */
async function pan(driver: Driver): Promise<FrameTimes> {
  const { page } = driver;
  const { x, y, width, height } = await driver.control("Map");
  const moveTo = (angle: number) =>
    page.mouse.move(x + width / 2 + 80 * Math.cos(angle), y + height / 2 + 80 * Math.sin(angle));
  await moveTo(0);
  await driver.settle();
  const endFrames = await timeFrames(page);
  await page.mouse.down();
  const deadline = Date.now() + longestPanMs;
  for (let step = 1; step <= panSteps && Date.now() < deadline; step++) await moveTo((2 * Math.PI * step) / panSteps);
  const frames = await endFrames();
  await page.mouse.up();
  return frames;
}

async function runStudy(driver: Driver, data: string, plan: string): Promise<ChromiumFigures> {
  const { page } = driver;
  await page.evaluate((name) => probe.send({ do: "choose_plan", name }), plan);
  await driver.settle();
  const endFrames = await timeFrames(page);
  const groupsShown = page.evaluate(() => probe.groupsShown()).catch(() => NaN);
  const [{ survey, total }] = await Promise.all([page.evaluate(() => probe.studied()), driver.drop([data])]);
  const running = await endFrames();
  await driver.settle();
  // Where no cluster gets a name, there is no such map to wait for.
  const firstMap = await Promise.race([groupsShown, sleep(1000, undefined)]);
  return { survey, total, frames: { running }, summary: await summaryOf(driver), firstMap };
}

async function timeSaving(driver: Driver): Promise<number> {
  await driver.go("Share");
  await driver.control("result.h5ad");
  const start = performance.now();
  const [download] = await Promise.all([
    driver.page.waitForEvent("download", { timeout: 0 }),
    driver.click("result.h5ad"),
  ]);
  await download.path();
  return (performance.now() - start) / 1000;
}

/** `record` gets the figures each time that they grow. */
export async function timeChromium(
  { data, threads, scratch }: Job,
  { plan, gene }: { plan: string; gene: string },
  record: (figures: ChromiumFigures) => void,
): Promise<void> {
  const server = await serve({ folder: distFolder, port: 0, isolated: true });
  // With a profile on disk, as a person has: a private window would keep the saved work in memory.
  const profile = mkdtempSync(join(scratch, "profile-"));
  const options = { executablePath: findChromium(), viewport: { width: 1280, height: 720 } };
  const browser = await chromium.launchPersistentContext(profile, options);
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(error));
    await installProbe(page, threads);
    await page.goto(server.url);
    await page.locator("#notice-text", { hasText: "Loading" }).waitFor({ state: "hidden" });
    const driver = new Driver(page);
    await driver.until("the engine", () => driver.state());

    const figures = await runStudy(driver, data, plan);
    record(figures);
    record(Object.assign(figures, { writing: await timeSaving(driver) }));
    figures.summary.peak_heap_mb = (await summaryOf(driver)).peak_heap_mb;
    await driver.click("Cell types");
    figures.frames.panning = await pan(driver);
    record(figures);
    const [shown] = await Promise.all([page.evaluate(() => probe.geneShown()), driver.type("Gene on the map", gene)]);
    if (shown === null) console.error(`The data has no gene ${gene}. Name another with --gene.`);
    record(Object.assign(figures, { geneColouring: shown ?? undefined }));
    for (const text of (await driver.screen()).texts) if (text.includes("not being saved")) console.error(text);
    await page.evaluate(() => probe.send({ do: "freeze" }));
    figures.summary.freeze = await driver.until("the freeze", async () => (await summaryOf(driver)).freeze);
    record(figures);
  } finally {
    await browser.close();
    await server.close();
    rmSync(profile, { recursive: true });
  }
}
