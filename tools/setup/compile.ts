import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installLibraries } from "./libraries.ts";
import { buildFolder, root } from "./paths.ts";
import { cached, capture, run } from "./shell.ts";
import { boostHeaders, toolchain, type Toolchain } from "./toolchain.ts";

/** Links the header-only libraries into a folder of their own: the toolchain's also has native headers. */
function headerLibraries(tools: Toolchain): Promise<string> {
  const folders = { Eigen: "eigen3/Eigen", nlohmann: "nlohmann", fast_float: "fast_float" };
  return cached("headers", [folders, tools.folder], (folder) => {
    mkdirSync(folder);
    for (const [name, path] of Object.entries(folders)) {
      symlinkSync(join(tools.folder, "include", path), join(folder, name));
    }
  });
}

/** Emscripten writes CommonJS, and Node would take it for ES modules inside this package. */
export function markAsCommonJs(folder: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }\n');
}

/** Sets up whatever is missing and configures a build folder. */
export async function configure(folder = buildFolder, ...options: string[]): Promise<Toolchain> {
  const tools = await toolchain();
  const libraries = await installLibraries(tools);
  const settings = [
    ...[...libraries].map(([name, library]) => `-D${name}_FOLDER=${library}`),
    `-DHEADER_LIBRARIES=${await headerLibraries(tools)}`,
    `-Dboost_FOLDER=${await boostHeaders()}`,
    `-DQUICK_LINK=${process.env.CELLPROOF_QUICK_LINK ? "ON" : "OFF"}`,
    ...options,
  ];
  const record = join(folder, "settings.txt");
  if (!existsSync(record) || readFileSync(record, "utf8") !== settings.join("\n")) {
    markAsCommonJs(folder);
    capture("emcmake", ["cmake", "-G", "Ninja", "-S", root, "-B", folder, ...settings], { env: tools.env });
    writeFileSync(record, settings.join("\n"));
  }
  // Lets CMake notice new files, quietly.
  capture("ninja", ["-C", folder, "build.ninja"], { env: tools.env });
  return tools;
}

export async function compile(targets: string[]): Promise<void> {
  const { env } = await configure();
  // Standard output stays free for whatever runs after the build.
  run("ninja", ["-C", buildFolder, "--quiet", "-k", "0", ...targets], { env, stdio: ["ignore", 2, 2] });
}
