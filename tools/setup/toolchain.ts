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
// Emscripten's package demands binaryen 117, which rejects the flags of -O3. So this one gets its own environment.
const optimiser = "binaryen=121";

export interface Toolchain {
  folder: string;
  /** The environment in which its programs run. */
  env: NodeJS.ProcessEnv;
}

/** Only for Boost.PFR, which lists a struct's fields, and for zarr's checksum. */
export function boostHeaders(): Promise<string> {
  return condaEnvironment("boost", ["libboost-headers=1.91.0"]);
}

/** Returns the folder of an environment with these conda-forge packages. */
export function condaEnvironment(name: string, packages: string[], recipe: unknown = packages): Promise<string> {
  return cached(name, recipe, (folder) => {
    const program = findProgram("micromamba", "mamba", "conda");
    if (!program) {
      throw new SetupError("micromamba or conda is needed to get the compiler: install one and put it on the PATH.");
    }
    const channel = ["--override-channels", "-c", "conda-forge"];
    capture(program, ["create", "--yes", "--quiet", "--prefix", folder, ...channel, ...packages]);
  });
}

export async function toolchain(): Promise<Toolchain> {
  if (process.platform === "win32") throw new SetupError("building needs Linux or macOS; on Windows, use WSL.");
  // The libraries are rebuilt when this folder's name changes, so the name covers both.
  const folder = await condaEnvironment("toolchain", compilerPackages, [compilerPackages, optimiser]);
  const EM_BINARYEN_ROOT = await condaEnvironment("optimiser", [optimiser]);
  const PATH = [join(folder, "bin"), process.env.PATH].join(delimiter);
  return { folder, env: { ...process.env, PATH, CONDA_PREFIX: folder, EM_BINARYEN_ROOT } };
}
