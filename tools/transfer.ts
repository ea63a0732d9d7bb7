// Scores naming by a reference on real data, beside SingleR if asked. docs/validation.md has the figures.
import { join } from "node:path";
import { root } from "./setup/paths.ts";
import { referencePython } from "./setup/python.ts";
import { main, run } from "./setup/shell.ts";

await main(async () =>
  run(await referencePython(), [join(root, "tools/transfer/compare.py"), ...process.argv.slice(2)]),
);
