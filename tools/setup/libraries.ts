import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.ts";
import { cached, capture } from "./shell.ts";
import { fetchSource, type Source } from "./sources.ts";
import type { Toolchain } from "./toolchain.ts";

interface Library extends Source {
  /** Compiler flags beyond the common ones. */
  flags: string;
  /** CMake settings. */
  settings: string[];
  /** A file in recipes/ that answers the library's feature checks. */
  checks?: string;
  /** A folder in recipes/ that builds the library, where its own CMake files do not. */
  project?: string;
  needsZlib?: boolean;
  /** Further libraries whose headers it includes. */
  includes?: string[];
}

const recipes = join(root, "tools/setup/recipes");

function off(prefix: string, names: string): string[] {
  return names.split(" ").map((name) => `${prefix}${name}=OFF`);
}

// In build order. Code built with -pthread also links into the one-thread engine.
const libraries: Library[] = [
  {
    name: "zlib",
    version: "1.3.1",
    debianHash: "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb",
    upstreamUrl: "https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz",
    upstreamHash: "9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23",
    flags: "-pthread -O3",
    settings: [],
    project: "zlib",
  },
  {
    name: "googletest",
    version: "1.16.0",
    debianHash: "2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01",
    upstreamUrl: "https://github.com/google/googletest/releases/download/v1.16.0/googletest-1.16.0.tar.gz",
    upstreamHash: "78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399",
    flags: "-pthread -fwasm-exceptions -O1",
    settings: ["BUILD_GMOCK=OFF"],
  },
  {
    name: "bzip2",
    version: "1.0.8",
    debianHash: "ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269",
    upstreamUrl: "https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz",
    upstreamHash: "ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269",
    flags: "-pthread -O2",
    settings: [],
    project: "bzip2",
  },
  {
    name: "xz-utils",
    version: "5.8.1",
    debianHash: "0b54f79df85912504de0b14aec7971e3f964491af1812d83447005807513cd9e",
    upstreamUrl: "https://github.com/tukaani-project/xz/releases/download/v5.8.1/xz-5.8.1.tar.xz",
    upstreamHash: "0b54f79df85912504de0b14aec7971e3f964491af1812d83447005807513cd9e",
    flags: "-pthread -O2",
    settings: [],
    project: "xz",
  },
  {
    name: "libzstd",
    version: "1.5.7",
    debianHash: "0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5",
    upstreamUrl: "https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz",
    upstreamHash: "eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3",
    flags: "-pthread -O2",
    settings: [],
    project: "zstd",
  },
  {
    name: "libarchive",
    version: "3.7.4",
    debianHash: "f887755c434a736a609cbd28d87ddbfbe9d6a3bb5b703c22c02f6af80a802735",
    upstreamUrl: "https://github.com/libarchive/libarchive/releases/download/v3.7.4/libarchive-3.7.4.tar.xz",
    upstreamHash: "f887755c434a736a609cbd28d87ddbfbe9d6a3bb5b703c22c02f6af80a802735",
    // Its own search for the codecs wants their encoders too, so they are switched on here.
    flags: "-pthread -O2 -DHAVE_BZLIB_H -DHAVE_LZMA_H -DHAVE_LIBLZMA -DHAVE_ZSTD_H -DHAVE_LIBZSTD",
    settings: [
      ...off("ENABLE_", "OPENSSL LIBB2 LZ4 LZMA ZSTD BZip2 LIBXML2 EXPAT PCREPOSIX PCRE2POSIX LIBGCC CNG"),
      ...off("ENABLE_", "TAR CPIO CAT UNZIP XATTR ACL ICONV TEST WERROR"),
    ],
    checks: "archive-checks.cmake",
    needsZlib: true,
    includes: ["bzip2", "xz-utils", "libzstd"],
  },
  {
    name: "lz4",
    version: "1.10.0",
    debianHash: "537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b",
    upstreamUrl: "https://github.com/lz4/lz4/archive/refs/tags/v1.10.0.tar.gz",
    upstreamHash: "537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b",
    flags: "-pthread -O2",
    settings: [],
    project: "lz4",
  },
  {
    name: "c-blosc",
    version: "1.21.5",
    debianHash: "c4e616db0dc234e92e79eb07eb51f1940fda251576f17d5e6afe618244a992cb",
    upstreamUrl: "https://github.com/Blosc/c-blosc/archive/refs/tags/v1.21.5.tar.gz",
    upstreamHash: "32e61961bbf81ffea6ff30e9d70fca36c86178afd3e3cfa13376adec8c687509",
    flags: "-pthread -O2",
    settings: [],
    project: "blosc",
    includes: ["zlib", "libzstd", "lz4"],
  },
  {
    name: "pugixml",
    version: "1.14",
    debianHash: "610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e",
    upstreamUrl: "https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz",
    upstreamHash: "610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e",
    flags: "-pthread -fwasm-exceptions -Os",
    settings: ["PUGIXML_NO_XPATH=ON", "PUGIXML_COMPACT=ON"],
  },
  {
    name: "libsdl2",
    version: "2.32.4",
    debianHash: "d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277",
    upstreamUrl: "https://github.com/libsdl-org/SDL/releases/download/release-2.32.4/SDL2-2.32.4.tar.gz",
    upstreamHash: "f15b478253e1ff6dac62257ded225ff4e7d0c5230204ac3450f1144ee806f934",
    flags: "-Os",
    settings: [
      ...off("SDL_", "AUDIO RENDER JOYSTICK HAPTIC HIDAPI POWER SENSOR LOCALE FILESYSTEM LOADSO CPUINFO"),
      ...off("SDL_", "THREADS SHARED TEST DUMMYVIDEO OFFSCREEN ASSEMBLY"),
    ],
    checks: "sdl-checks.cmake",
  },
  {
    name: "imgui",
    version: "1.90.1",
    debianHash: "ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c",
    upstreamUrl: "https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz",
    upstreamHash: "21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282",
    flags: "-Os",
    settings: [],
    project: "imgui",
  },
  {
    name: "hdf5",
    version: "1.14.5",
    debianHash: "71cdb04c151ef4e8a7f88907adfc4f3b75afd44e96fbd55775e1c9d7c4e7c112",
    upstreamUrl: "https://github.com/HDFGroup/hdf5/releases/download/hdf5_1.14.5/hdf5-1.14.5.tar.gz",
    upstreamHash: "ec2e13c52e60f9a01491bb3158cb3778c985697131fc6a342262d32a26e58e44",
    flags: "-pthread -Os -DFE_INVALID=0",
    settings: [
      ...off("HDF5_BUILD_", "TOOLS UTILS EXAMPLES HL_LIB CPP_LIB"),
      ...off("HDF5_", "ENABLE_SZIP_SUPPORT ENABLE_NONSTANDARD_FEATURE_FLOAT16 USE_FILE_LOCKING"),
      "BUILD_TESTING=OFF",
    ],
    checks: "hdf5-checks.cmake",
    needsZlib: true,
  },
];

async function install(library: Library, tools: Toolchain, built: Map<string, string>): Promise<string> {
  const checks = library.checks && join(recipes, library.checks);
  const project = library.project && join(recipes, library.project);
  const recipeFiles = [checks, project && join(project, "CMakeLists.txt")];
  const recipeTexts = recipeFiles.map((file) => file && readFileSync(file, "utf8"));
  const { version, flags } = library;
  const headers = library.includes?.map((name) => `${built.get(name) ?? ""}/include`).join(";");
  const settings = [...library.settings, ...(headers ? [`CMAKE_C_STANDARD_INCLUDE_DIRECTORIES=${headers}`] : [])];

  return cached(library.name, [version, flags, settings, recipeTexts, tools.folder], async (prefix) => {
    const source = await fetchSource(library, tools);
    const scratch = join(prefix, "build");
    const zlib = built.get("zlib") ?? "";
    const definitions = [
      ...settings,
      ...(library.needsZlib ? [`ZLIB_INCLUDE_DIR=${zlib}/include`, `ZLIB_LIBRARY=${zlib}/lib/libz.a`] : []),
      ...["C", "CXX"].flatMap((language) => [
        `CMAKE_${language}_FLAGS=-msimd128 -w ${flags}`,
        `CMAKE_${language}_FLAGS_RELEASE=-DNDEBUG`,
      ]),
      "CMAKE_BUILD_TYPE=Release",
      "CMAKE_POLICY_VERSION_MINIMUM=3.5",
      "BUILD_SHARED_LIBS=OFF",
      `CMAKE_INSTALL_PREFIX=${prefix}`,
      `SOURCE=${source}`,
      `SDL2=${built.get("libsdl2") ?? ""}`,
    ];
    const configure = ["cmake", "-G", "Ninja", "-S", project ?? source, "-B", scratch];
    if (checks) configure.push("-C", checks);
    capture("emcmake", [...configure, ...definitions.map((setting) => `-D${setting}`)], { env: tools.env });
    capture("cmake", ["--build", scratch, "--target", "install"], { env: tools.env });
    rmSync(scratch, { recursive: true });
  });
}

/** Builds the libraries for WebAssembly on first use. Returns the folder in which each is installed. */
export async function installLibraries(tools: Toolchain): Promise<Map<string, string>> {
  const built = new Map<string, string>();
  for (const library of libraries) built.set(library.name, await install(library, tools, built));
  return built;
}

/** Returns the folder of a library's source. */
export function librarySource(name: string, tools: Toolchain): Promise<string> {
  const library = libraries.find((candidate) => candidate.name === name);
  if (!library) throw new Error(`no library is called ${name}`);
  return fetchSource(library, tools);
}
