import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { librarySource } from "./libraries.ts";
import { distFolder, root } from "./paths.ts";
import { cached, SetupError } from "./shell.ts";
import { boostHeaders, toolchain, type Toolchain } from "./toolchain.ts";

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** For a notice that exists only as a comment in a source file. */
function excerpt(file: string, pattern: RegExp): string {
  const notice = pattern.exec(read(file))?.[0];
  if (!notice) throw new SetupError(`${file} no longer has its licence notice: update tools/setup/notices.ts.`);
  return notice;
}

function entryOf(folder: string, name: string): string {
  const entry = readdirSync(folder).find((file) => new RegExp(`^${name}-\\d`).test(file));
  if (!entry) throw new SetupError(`${folder} has no ${name}: update tools/setup/notices.ts.`);
  return join(folder, entry);
}

/** Conda leaves licences in its package cache, which people clean, so we keep a copy. */
async function condaLicence(name: string, environment: string): Promise<string> {
  const kept = await cached(`${name}-licence`, environment, (folder) => {
    const record = JSON.parse(read(entryOf(join(environment, "conda-meta"), name))) as { link: { source: string } };
    const licences = join(record.link.source, "info/licenses");
    if (!existsSync(licences)) {
      throw new SetupError(`conda's cache has lost the licence of ${name}: delete ${environment} and build again.`);
    }
    const texts = readdirSync(licences).map((file) => read(licences, file));
    mkdirSync(folder);
    writeFileSync(join(folder, "licence.txt"), texts.join("\n"));
  });
  return read(kept, "licence.txt");
}

async function licenceTexts(tools: Toolchain): Promise<Record<string, string[]>> {
  const emscripten = entryOf(join(tools.folder, "lib"), "emscripten");
  const runtime = join(emscripten, "system/lib");
  const archive = await librarySource("libarchive", tools);
  const blosc = await librarySource("c-blosc", tools);
  const hdf5 = await librarySource("hdf5", tools);
  const imgui = await librarySource("imgui", tools);
  return {
    Cellproof: [read(root, "LICENSE")],
    Emscripten: [read(emscripten, "LICENSE")],
    musl: [read(runtime, "libc/musl/COPYRIGHT")],
    ...Object.fromEntries(
      ["libcxx", "libcxxabi", "libunwind", "compiler-rt"].map((name) => [name, [read(runtime, name, "LICENSE.TXT")]]),
    ),
    Eigen: [await condaLicence("eigen", tools.folder)],
    "nlohmann/json": [await condaLicence("nlohmann_json", tools.folder)],
    fast_float: [await condaLicence("fast_float", tools.folder)],
    "Boost.PFR and Boost.CRC": [await condaLicence("libboost-headers", await boostHeaders())],
    zlib: [read(await librarySource("zlib", tools), "LICENSE")],
    bzip2: [read(await librarySource("bzip2", tools), "LICENSE")],
    liblzma: [read(await librarySource("xz-utils", tools), "COPYING.0BSD")],
    Zstandard: [read(await librarySource("libzstd", tools), "LICENSE")],
    LZ4: [read(await librarySource("lz4", tools), "lib/LICENSE")],
    Blosc: ["LICENSE.txt", "LICENSES/BITSHUFFLE.txt", "LICENSES/FASTLZ.txt"].map((file) => read(blosc, file)),
    pugixml: [read(await librarySource("pugixml", tools), "LICENSE.md")],
    libarchive: [
      read(archive, "COPYING"),
      excerpt(
        join(archive, "libarchive/archive_read_support_filter_compress.c"),
        /Copyright \(c\) 1985.*?SUCH DAMAGE\./s,
      ),
    ],
    HDF5: [read(hdf5, "COPYING"), read(hdf5, "COPYING_LBNL_HDF5")],
    SDL2: [read(await librarySource("libsdl2", tools), "LICENSE.txt")],
    "Dear ImGui": [read(imgui, "LICENSE.txt")],
    stb: [excerpt(join(imgui, "imstb_truetype.h"), /This software is available under 2 licenses.*(?=\*\/)/s)],
    ProggyClean: [excerpt(join(imgui, "imgui_draw.cpp"), /Copyright .* Tristan Grimmer\r?\n.*/)],
    "Source Sans 3": [read(root, "node_modules/source-sans/LICENSE.md")],
  };
}

/** Writes dist/licences.txt: the notices, then the licence of everything that is compiled or copied into dist/. */
export async function writeLicences(): Promise<void> {
  const rule = "=".repeat(80);
  const sections = Object.entries(await licenceTexts(await toolchain())).map(([name, texts]) =>
    [`${rule}\n${name}\n${rule}`, ...texts].join("\n\n"),
  );
  mkdirSync(distFolder, { recursive: true });
  writeFileSync(join(distFolder, "licences.txt"), [read(root, "THIRD_PARTY_NOTICES.md"), ...sections].join("\n\n"));
}
