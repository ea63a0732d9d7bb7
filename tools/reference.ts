// Rewrites tests/fixtures/ with every script of tools/reference/, or with those named.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./setup/paths.ts";
import { referencePython } from "./setup/python.ts";
import { main, run } from "./setup/shell.ts";

const folder = join(root, "tools/reference");
const named = process.argv.slice(2).map((name) => `${name}.py`);
const all = readdirSync(folder).filter((file) => file.endsWith(".py") && !["fixture.py", "__init__.py"].includes(file));

await main(async () => {
  const python = await referencePython();
  // -P keeps a script such as leiden.py from shadowing a package of the same name.
  const env = { ...process.env, PYTHONPATH: join(root, "tools") };
  for (const script of named.length > 0 ? named : all) run(python, ["-P", join(folder, script)], { env });
});
