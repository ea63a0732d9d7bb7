import { delimiter, join } from "node:path";
import { cached, capture, findProgram, SetupError } from "./shell.ts";

const compilerPackages = [
  "emscripten=4.0.9",
  "nodejs=26",
  "python=3.15",
  "clang-tools=21.1.8",
  "clang-format=21.1.8",
  "cmake=4.4",
  "ninja=1.13",
  "eigen=5.0.1",
  "nlohmann_json=3.12.0",
  "fast_float=8.1.0",
];
// Emscripten's package resolves binaryen 117, which rejects the flags of -O3.
const optimiser = "binaryen=121";

export interface Toolchain {
  folder: string;
  /** The environment in which its programs run. */
  env: NodeJS.ProcessEnv;
}

function conda(verb: "create" | "install", folder: string, args: string[]): void {
  const program = findProgram("micromamba", "mamba", "conda");
  if (!program) {
    throw new SetupError("micromamba or conda is needed to get the compiler: install one and put it on the PATH.");
  }
  capture(program, [verb, "--yes", "--quiet", "--prefix", folder, "--override-channels", "-c", "conda-forge", ...args]);
}

/** Returns the folder of an environment with these conda-forge packages. */
export function condaEnvironment(name: string, packages: string[]): Promise<string> {
  return cached(name, packages, (folder) => {
    conda("create", folder, packages);
  });
}

export async function toolchain(): Promise<Toolchain> {
  if (process.platform === "win32") throw new SetupError("building needs Linux or macOS; on Windows, use WSL.");
  const folder = await cached("toolchain", [compilerPackages, optimiser], (prefix) => {
    conda("create", prefix, compilerPackages);
    conda("install", prefix, ["--no-deps", optimiser]);
  });
  const PATH = [join(folder, "bin"), process.env.PATH].join(delimiter);
  return { folder, env: { ...process.env, PATH, CONDA_PREFIX: folder } };
}
