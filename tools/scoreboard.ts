// Scores the recommended groups against the labels of real data. docs/validation.md has the figures.
import { join } from "node:path";
import { root } from "./setup/paths.ts";
import { referencePython } from "./setup/python.ts";
import { main, run } from "./setup/shell.ts";

await main(async () =>
  run(await referencePython(), [join(root, "tools/scoreboard/main.py"), ...process.argv.slice(2)]),
);
