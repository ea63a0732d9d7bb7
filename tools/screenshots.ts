// Makes the pictures of docs/start.md from the built site. The argument is the folder of 10x Genomics' 3k PBMCs.
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../tests/browser/driver.ts";
import { followTutorial } from "../tests/browser/tutorial.ts";
import { sharedData } from "../tests/support/cli.ts";
import { findChromium } from "./setup/chromium.ts";
import { root } from "./setup/paths.ts";
import { referencePython } from "./setup/python.ts";
import { run } from "./setup/shell.ts";

// With a palette, a picture takes a fraction of the bytes.
const toPalette = `import sys
from PIL import Image
Image.open(sys.argv[1]).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(sys.argv[1], optimize=True)`;

process.env.CHROMIUM = findChromium();
const python = await referencePython();

// As a test, so that the driver closes the browser and a page error fails the script.
await test("the tutorial's pictures", async (t) => {
  const driver = await openPage(t);
  await followTutorial(driver, process.argv[2] ?? sharedData("pbmc3k/matrix"), async (picture) => {
    // Out of the way of tooltips.
    await driver.page.mouse.move(400, 4);
    const path = join(root, "docs/images", `tutorial-${picture}.png`);
    await driver.screenshot(path);
    run(python, ["-c", toPalette, path]);
  });
});
