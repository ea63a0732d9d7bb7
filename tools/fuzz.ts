// Fuzzes the parsers natively, all at once, under AddressSanitizer and UndefinedBehaviorSanitizer.
// Use: npm run fuzz -- [SECONDS] [TARGET...]. With 0 seconds it only builds, and runs the cases.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildFolder, root } from "./setup/paths.ts";
import { main, run, SetupError } from "./setup/shell.ts";
import { boostHeaders, condaEnvironment, toolchain } from "./setup/toolchain.ts";

const folder = join(buildFolder, "fuzz");
const cases = join(root, "tests/fuzz/cases");
const allTargets = readdirSync(cases).filter((name) => !name.startsWith("."));
// Targets use its header for types, and its code would bring in every format and HDF5.
const leftOut = "src/io/input.cpp";
const commonHeaders = "algorithm functional map memory optional ranges span string unordered_map vector".split(" ");

/** The sources behind the headers that a target includes, and so on. Paths start at the checkout. */
function sourcesOf(target: string): string[] {
  const files = new Set([`tests/fuzz/${target}.cpp`]);
  for (const file of files) {
    for (const [, stem] of readFileSync(join(root, file), "utf8").matchAll(/^#include "(.+)\.hpp"/gm)) {
      for (const path of ["src", "tests"].flatMap((top) => [`${top}/${stem}.hpp`, `${top}/${stem}.cpp`])) {
        if (path !== leftOut && existsSync(join(root, path))) files.add(path);
      }
    }
  }
  return [...files].filter((file) => file.endsWith(".cpp"));
}

async function build(targets: string[]): Promise<void> {
  const { folder: tools, env } = await toolchain();
  const libraries = await condaEnvironment("fuzz-libraries", [
    "libarchive=3.8",
    "zlib=1.3",
    "blosc=1.21",
    "lz4-c=1.10",
    "zstd=1.5",
    "pugixml=1",
  ]);
  const compiler =
    "clang++ -std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all " +
    "-fsanitize=fuzzer,address,undefined,float-cast-overflow";
  const includes = `-I../../src -I../../tests -isystem "${libraries}/include" -isystem "${tools}/include" -isystem "${await boostHeaders()}/include"`;
  const objectOf = (source: string): string => `${source}.o`;
  const lines = [
    `rule compile\n  command = ${compiler} ${includes} $flags -MMD -MF $out.d -c $in -o $out\n  depfile = $out.d`,
    `rule link\n  command = ${compiler} $in -o $out -L"${libraries}/lib" -Wl,-rpath,"${libraries}/lib" -larchive -lz -lblosc -llz4 -lzstd -lpugixml`,
    "build common.pch: compile common.hpp\n  flags = -fpch-instantiate-templates",
    ...[...new Set(targets.flatMap(sourcesOf))].map(
      (source) => `build ${objectOf(source)}: compile ../../${source} | common.pch\n  flags = -include-pch common.pch`,
    ),
    ...targets.flatMap((target) => [
      `build ${target}.o: compile ../../tests/fuzz/native/entry.cpp`,
      `  flags = -DTARGET=${target.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}`,
      `build ${target}: link ${target}.o ${sourcesOf(target).map(objectOf).join(" ")}`,
    ]),
  ];
  mkdirSync(folder, { recursive: true });
  const header = join(folder, "common.hpp");
  if (!existsSync(header)) writeFileSync(header, commonHeaders.map((name) => `#include <${name}>\n`).join(""));
  writeFileSync(join(folder, "build.ninja"), `${lines.join("\n")}\n`);
  run("ninja", ["--quiet", "-j2", "-k0"], { cwd: folder, env });
}

/** Returns whether the target held. */
async function fuzz(target: string, seconds: number): Promise<boolean> {
  const [corpus, log] = [join(folder, `${target}-corpus`), join(folder, `${target}.log`)];
  mkdirSync(corpus, { recursive: true });
  const options = [
    seconds > 0 ? `-max_total_time=${seconds}` : "-runs=0",
    "-max_len=8192",
    "-timeout=60",
    "-malloc_limit_mb=64", // No input of 8 KB has a reason to ask for more.
    "-print_final_stats=1",
    `-artifact_prefix=${join(folder, target)}-`,
  ];
  const child = spawn("nice", ["-n", "19", join(folder, target), ...options, corpus, join(cases, target)], {
    stdio: ["ignore", "ignore", openSync(log, "w")],
    env: (await toolchain()).env,
  });
  const [status] = (await once(child, "exit")) as [number | null];
  const runs = /number_of_executed_units: (\d+)/.exec(readFileSync(log, "utf8"))?.[1] ?? "0";
  console.log(`${target}: ${runs} executions, ${status === 0 ? "no finding" : `a finding, see ${log}`}`);
  return status === 0;
}

await main(async () => {
  const [seconds = "600", ...named] = process.argv.slice(2);
  if (!/^\d+$/.test(seconds) || named.some((name) => !allTargets.includes(name))) {
    throw new SetupError(`use: npm run fuzz -- [SECONDS] [${allTargets.join("|")}]...`);
  }
  const targets = named.length > 0 ? named : allTargets;
  await build(targets);
  const held = await Promise.all(targets.map((target) => fuzz(target, Number(seconds))));
  if (held.includes(false)) process.exitCode = 1;
});
