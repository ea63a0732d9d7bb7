// Formats every file, or those inside the given paths. With --check, fails instead of changing any.
import { join } from "node:path";
import { chosenFiles } from "./setup/files.ts";
import { root } from "./setup/paths.ts";
import { pythonChecker } from "./setup/python.ts";
import { main, run } from "./setup/shell.ts";
import { toolchain } from "./setup/toolchain.ts";

const check = process.argv.includes("--check");

function format(program: string, options: string[], files: string[]): void {
  if (files.length > 0) run(program, [...options, ...files], { cwd: root });
}

await main(async () => {
  const clangFormat = join((await toolchain()).folder, "bin/clang-format");
  format(clangFormat, check ? ["--dry-run", "-Werror"] : ["-i"], chosenFiles(".cpp", ".hpp"));
  const prettier = join(root, "node_modules/.bin/prettier");
  const web = chosenFiles(".ts", ".js", ".json", ".html", ".css", ".yml");
  format(prettier, [check ? "--check" : "--write", "--log-level=warn"], web);
  format(await pythonChecker("ruff"), ["format", "--quiet", ...(check ? ["--diff"] : [])], chosenFiles(".py"));
});
