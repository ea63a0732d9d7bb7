// Makes the manual's pictures from the built site. The argument is the folder of 10x Genomics' 3k PBMCs.
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../tests/browser/driver.ts";
import { followTutorial } from "../tests/browser/tutorial.ts";
import { sharedData } from "../tests/support/cli.ts";
import { findChromium } from "./setup/chromium.ts";
import { root } from "./setup/paths.ts";
import { run } from "./setup/shell.ts";
import { condaEnvironment } from "./setup/toolchain.ts";

process.env.CHROMIUM = findChromium();
const pngquant = join(await condaEnvironment("pngquant", ["pngquant=2.17.0"]), "bin", "pngquant");

// As a test, so that the driver closes the browser and a page error fails the script.
await test("the manual's pictures", async (t) => {
  const driver = await openPage(t, { viewport: { width: 1280, height: 760 } });
  await followTutorial(driver, process.argv[2] ?? sharedData("pbmc3k/matrix"), async (picture) => {
    // Out of the way of tooltips.
    await driver.page.mouse.move(400, 4);
    const path = join(root, "docs/images", `${picture}.png`);
    await driver.screenshot(path);
    // With a palette, a picture takes a fraction of the bytes.
    run(pngquant, ["--force", "--nofs", "--strip", "--output", path, path]);
  });
});
