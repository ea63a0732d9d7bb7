import { build } from "esbuild";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compile, markAsCommonJs } from "./compile.ts";
import { writeLicences } from "./notices.ts";
import { writePageShell } from "./page-shell.ts";
import { buildFolder, distFolder, root } from "./paths.ts";

async function copyModules(folder: string, modules: string[]): Promise<void> {
  await compile(modules);
  markAsCommonJs(distFolder);
  for (const file of modules.flatMap((name) => [`${name}.js`, `${name}.wasm`])) {
    cpSync(join(buildFolder, "src", folder, file), join(distFolder, file));
  }
}

async function bundle(entry: string, name: string, platform: "browser" | "node"): Promise<void> {
  await build({
    entryPoints: [join(root, "web", entry)],
    outfile: join(distFolder, name),
    platform,
    bundle: true,
    minify: platform === "browser",
    target: "es2022",
    logLevel: "warning",
  });
}

export async function buildSite(): Promise<void> {
  await copyModules("engine", ["engine", "engine-single"]);
  await bundle("cli/main.ts", "cli.js", "node");
  cpSync(join(root, "assets/knowledge"), join(distFolder, "knowledge"), { recursive: true });
  await writeLicences();
  await copyModules("viewer", ["viewer"]);
  await bundle("worker/main.ts", "worker.js", "browser");
  await bundle("shared/main.ts", "shared.js", "browser");
  await bundle("service-worker/main.ts", "service-worker.js", "browser");
  await bundle("page/main.ts", "page.js", "browser");
  cpSync(join(root, "web/static"), distFolder, { recursive: true });
  const lessons = join(root, "assets/lessons");
  rmSync(join(distFolder, "lessons"), { recursive: true, force: true });
  if (existsSync(lessons)) cpSync(lessons, join(distFolder, "lessons"), { recursive: true });
  for (const font of ["SourceSans3-Regular.ttf", "SourceSans3-Semibold.ttf"]) {
    cpSync(join(root, "node_modules/source-sans/TTF", font), join(distFolder, font));
  }
  writePageShell();
}
