// Builds dist/. With arguments, builds only those CMake targets.
import { compile } from "./setup/compile.ts";
import { main } from "./setup/shell.ts";
import { buildSite } from "./setup/site.ts";

const targets = process.argv.slice(2);
await main(() => (targets.length > 0 ? compile(targets) : buildSite()));
