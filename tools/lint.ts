// Runs the linters and type checkers on every file, or on those inside the given paths.
import { join } from "node:path";
import { configure } from "./setup/compile.ts";
import { chosenFiles } from "./setup/files.ts";
import { buildFolder, root } from "./setup/paths.ts";
import { pythonChecker } from "./setup/python.ts";
import { capture, main, run } from "./setup/shell.ts";
import { condaEnvironment } from "./setup/toolchain.ts";

async function lintCpp(files: string[]): Promise<void> {
  // The first clang-tidy that skips system headers, which makes it three times as fast.
  const linter = join(await condaEnvironment("clang-tidy", ["clang-tools=22.1.0"]), "bin");
  // It cannot read the compiler's precompiled headers.
  const database = join(buildFolder, "lint");
  // All files go in CMake's batches, and chosen ones one by one.
  const chosen = process.argv.length > 2;
  const { env } = await configure(database, "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON", `-DCMAKE_UNITY_BUILD=${!chosen}`);
  const sysroot = join(capture("em-config", ["CACHE"], { env }).trim(), "sysroot");
  const flags = [
    "--target=wasm32-unknown-emscripten",
    "-Wno-unused-command-line-argument",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    `-resource-dir=${capture("emcc", ["-print-resource-dir"], { env }).trim()}`,
  ];
  const options = ["-quiet", "-hide-progress", "-p", database, "-clang-tidy-binary", join(linter, "clang-tidy")];
  const paths = chosen ? files.map((file) => `${join(root, file)}$`) : [];
  capture(join(linter, "run-clang-tidy"), [...options, ...flags.map((flag) => `-extra-arg=${flag}`), ...paths], {
    env,
  });
}

function lintTypeScript(files: string[]): void {
  run(join(root, "node_modules/.bin/eslint"), ["--max-warnings=0", ...files], { cwd: root });
  run(join(root, "node_modules/.bin/tsc"), ["--noEmit"], { cwd: root });
}

async function lintPython(files: string[]): Promise<void> {
  run(await pythonChecker("ruff"), ["check", "--quiet", ...files], { cwd: root });
  run(await pythonChecker("mypy"), files, { cwd: root });
}

await main(async () => {
  const [scripts, python, cpp] = [chosenFiles(".ts", ".js"), chosenFiles(".py"), chosenFiles(".cpp")];
  if (scripts.length > 0) lintTypeScript(scripts);
  if (python.length > 0) await lintPython(python);
  if (cpp.length > 0) await lintCpp(cpp);
  console.log(`Linted ${scripts.length + python.length + cpp.length} files.`);
});
