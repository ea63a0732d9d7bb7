// Saves a shared page, and opens it as its reader does.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions } from "playwright-core";
import type { TestHook } from "../../web/page/viewer.ts";
import { scratchFolder } from "../support/cli.ts";
import { Driver } from "./driver.ts";

declare const cellproof: TestHook;

/** Returns the file's path, which ends in the name that the page gave it. */
export async function savePage(author: Driver) {
  await author.settle();
  const [download] = await Promise.all([author.page.waitForEvent("download"), author.click(/^Save the page/)]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** The test fails on any error, dialog or request, and on any question that the page holds no answer to. */
export async function openFromDisk(t: TestContext, author: Driver, path: string, options: BrowserContextOptions = {}) {
  const browser = author.page.context().browser();
  assert.ok(browser);
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
  const page = await context.newPage();
  const faults = new Set<string>();
  page.on("pageerror", (error) => faults.add(String(error)));
  page.on("dialog", (dialog) => faults.add(`Ran ${dialog.message()}`));
  page.on("console", (message) => {
    if (message.type() === "error" || message.text().startsWith("Not in this page")) faults.add(message.text());
  });
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.add(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual([...faults], []);
  });
  await page.goto(pathToFileURL(path).href);
  if (options.javaScriptEnabled !== false) await page.waitForFunction(() => "cellproof" in window);
  return new Driver(page);
}

export function placesOf(driver: Driver) {
  return driver.page.evaluate(() => cellproof.places());
}

/** Follows a link, and returns the view that it leads to. */
export async function follow(driver: Driver, view: Record<string, string>) {
  await driver.page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => setTimeout(resolve), { once: true });
        history.replaceState(null, "", "#");
        location.hash = hash;
      }),
    new URLSearchParams(view).toString(),
  );
  return viewOf(driver);
}

export async function viewOf(driver: Driver) {
  await driver.settle();
  return Object.fromEntries(new URLSearchParams(new URL(driver.page.url()).hash.slice(1)));
}
