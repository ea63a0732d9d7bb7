import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { debianMirror, debianSources } from "./debian.ts";
import { cached, capture, SetupError, sha256 } from "./shell.ts";
import type { Toolchain } from "./toolchain.ts";

export interface Source {
  /** The name of Debian's source package. */
  name: string;
  version: string;
  /** Debian repacks most archives, so each origin has its own hash. */
  debianHash: string;
  upstreamUrl: string;
  upstreamHash: string;
}

/** Downloads a source's archive into a folder. */
type Origin = (source: Source, folder: string) => Promise<{ archive: string; hash: string }>;

const upstream: Origin = async (source, folder) => {
  const response = await fetch(source.upstreamUrl).catch(() => undefined);
  if (!response?.ok) throw new SetupError(`could not download ${source.upstreamUrl}: check the network.`);
  const archive = join(folder, "source.tar");
  writeFileSync(archive, new Uint8Array(await response.arrayBuffer()));
  return { archive, hash: source.upstreamHash };
};

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "cellproof-"));
  process.once("exit", () => {
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

function chooseOrigin(scratch: string): Origin {
  const mirror = debianMirror(scratch);
  if (!mirror) return upstream;
  const download = debianSources(mirror, scratch);
  return (source, folder) => Promise.resolve({ archive: download(source.name, folder), hash: source.debianHash });
}

/** Makes `folder` of the one folder in an archive, whose paths may start with "./". */
export function unpackSource(archive: string, folder: string, env: NodeJS.ProcessEnv): void {
  const outer = mkdtempSync(`${folder}-`);
  try {
    // Systems differ in their tar and its decompressors, but all have the toolchain's CMake.
    capture("cmake", ["-E", "tar", "xf", archive], { cwd: outer, env });
    const [top, ...others] = readdirSync(outer).filter((name) => !name.startsWith("."));
    if (!top || others.length > 0) throw new SetupError(`${archive} does not hold exactly one folder.`);
    renameSync(join(outer, top), folder);
  } finally {
    rmSync(outer, { recursive: true, force: true });
  }
}

let scratch: string | undefined;
let origin: Origin | undefined;

/** Returns the folder of the unpacked, verified source. */
export function fetchSource(source: Source, { env }: Toolchain): Promise<string> {
  return cached(`${source.name}-source`, source.version, async (folder) => {
    scratch ??= scratchFolder();
    origin ??= chooseOrigin(join(scratch, "apt"));
    const downloads = join(scratch, source.name);
    mkdirSync(downloads);
    const { archive, hash } = await origin(source, downloads);
    if (sha256(readFileSync(archive)) !== hash) {
      throw new SetupError(`the download of ${source.name} is not the pinned ${source.version}: its hash differs.`);
    }
    unpackSource(archive, folder, env);
  });
}
