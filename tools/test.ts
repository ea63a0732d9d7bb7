// Runs every test. With arguments, runs only those folders of tests/, or single TypeScript test files.
import { readdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { findChromium } from "./setup/chromium.ts";
import { compile } from "./setup/compile.ts";
import { buildFolder, root } from "./setup/paths.ts";
import { main, run } from "./setup/shell.ts";
import { buildSite } from "./setup/site.ts";

const testFolder = join(root, "tests");
const wanted = process.argv.slice(2).map((name) => (name.endsWith(".ts") ? relative(testFolder, resolve(name)) : name));
const folderOf = (file: string): string => file.split(sep)[0] ?? "";
const files = readdirSync(testFolder, { recursive: true, encoding: "utf8" })
  .filter((file) => wanted.length === 0 || wanted.includes(file) || wanted.includes(folderOf(file)))
  .sort();

await main(async () => {
  const programs = [...new Set(files.filter((file) => file.endsWith("_test.cpp")).map(folderOf))];
  if (programs.length > 0) await compile(programs.map((folder) => `${folder}_test`));
  for (const folder of programs) {
    console.log(`# ${folder}`);
    run(process.execPath, [join(buildFolder, "tests", `${folder}_test.js`), "--gtest_brief=1"]);
  }

  const scripts = files.filter((file) => file.endsWith(".test.ts"));
  if (scripts.length === 0) return;
  const needsBrowser = scripts.some((file) => folderOf(file) === "browser");
  await buildSite();
  const env = needsBrowser ? { ...process.env, CHROMIUM: findChromium() } : process.env;
  // A browser keeps two cores busy by itself.
  for (const inBrowser of [false, true]) {
    const paths = scripts
      .filter((file) => (folderOf(file) === "browser") === inBrowser)
      .map((file) => join(testFolder, file));
    const options = ["--import", "tsx", "--test", `--test-concurrency=${inBrowser ? 1 : 2}`, "--test-reporter=spec"];
    if (paths.length > 0) run(process.execPath, [...options, ...paths], { cwd: root, env });
  }
});
