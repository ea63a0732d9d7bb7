// Rewrites tests/fixtures/ with every script of tools/reference/, or with those named.
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { root } from "./setup/paths.ts";
import { containersPython, referencePython, seuratRscript } from "./setup/python.ts";
import { main, run, SetupError } from "./setup/shell.ts";

const folder = join(root, "tools/reference");
const all = readdirSync(folder).filter((file) => /\.(py|R)$/.test(file) && !/^(fixture|__init__)\./.test(file));

function scriptNamed(name: string): string {
  const script = all.find((file) => parse(file).name === name);
  if (!script) throw new SetupError(`tools/reference has no script ${name}.`);
  return script;
}

async function commandFor(script: string): Promise<[string, ...string[]]> {
  // conda-forge has no Bioconductor, so that is the system's.
  if (script.endsWith(".R")) return [script.startsWith("seurat") ? await seuratRscript() : "Rscript"];
  // -P keeps a script such as leiden.py from shadowing a package of the same name.
  return [await (script.includes("containers") ? containersPython() : referencePython()), "-P"];
}

await main(async () => {
  const named = process.argv.slice(2).map(scriptNamed);
  const env = { ...process.env, PYTHONPATH: join(root, "tools"), LC_ALL: "C.UTF-8" };
  for (const script of named.length > 0 ? named : all) {
    const [program, ...options] = await commandFor(script);
    run(program, [...options, join(folder, script)], { env, cwd: root });
  }
});
