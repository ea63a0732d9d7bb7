// Gives each test a tab of its own, and a driver for it.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { chromium, type Browser, type BrowserContextOptions } from "playwright-core";
import { distFolder } from "../../tools/setup/paths.ts";
import { serve } from "../../web/cli/serve.ts";
import { Driver } from "./page-driver.ts";

export { Driver };

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/**
 * Opens the built site in a new tab. The test fails on any page error, console error or request to another origin,
 * unless it is `expected`.
 */
export async function openPage(
  test: TestContext,
  { isolated = true, expected, ...options }: { isolated?: boolean; expected?: RegExp } & BrowserContextOptions = {},
) {
  browser ??= chromium.launch({ executablePath: process.env.CHROMIUM });
  const server = await serve({ folder: distFolder, port: 0, isolated });
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    // A revoked Blob URL is how a Worker without threads learns of a cancel.
    if (message.type() === "error" && !message.location().url.startsWith("blob:")) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(server.url).origin) faults.push(`Requested ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    await server.close();
    assert.deepEqual(
      faults.filter((fault) => !expected?.test(fault)),
      [],
    );
  });
  await page.goto(server.url);
  await page.locator("#notice-text", { hasText: "Loading" }).waitFor({ state: "hidden" });
  const driver = new Driver(page);
  await driver.until("the engine", () => driver.state());
  return driver;
}
