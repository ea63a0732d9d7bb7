import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { root } from "./paths.ts";
import { findProgram, run, SetupError } from "./shell.ts";

/** Returns the path of a Chromium: the one named by $CHROMIUM, the one on the PATH, or Playwright's own. */
export function findChromium(): string {
  const installed = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  if (installed) return installed;
  if (!existsSync(chromium.executablePath())) {
    try {
      run(join(root, "node_modules/.bin/playwright-core"), ["install", "chromium"]);
    } catch {
      throw new SetupError("the browser tests need Chromium: install it (apt-get install chromium) or set CHROMIUM.");
    }
  }
  return chromium.executablePath();
}
