import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cached, capture, findProgram, SetupError, sha256 } from "./shell.ts";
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

const debianSuite = "trixie";

function debianMirror(): string | undefined {
  if (!findProgram("apt-get")) return undefined;
  const filter = ["--no-release-info", "--format", "$(REPO_URI)"];
  return capture("apt-get", ["indextargets", ...filter])
    .split("\n")
    .find((uri) => uri.endsWith("/debian/"));
}

/** Apt gets a state of its own, so that it needs no root and leaves the system alone. */
function fromDebian(source: Source, mirror: string, scratch: string): string {
  const keyring = capture("dpkg", ["-L", "debian-archive-keyring"])
    .split("\n")
    .find((path) => path.endsWith("/debian-archive-keyring.gpg"));
  if (!keyring) throw new SetupError("Debian's keyring is missing: install debian-archive-keyring.");
  for (const folder of ["empty", "lists/partial", "cache"]) mkdirSync(join(scratch, folder), { recursive: true });
  writeFileSync(join(scratch, "status"), "");
  writeFileSync(join(scratch, "sources.list"), `deb-src [signed-by=${keyring}] ${mirror} ${debianSuite} main\n`);
  const state = Object.entries({
    "Etc::SourceList": "sources.list",
    "Etc::SourceParts": "empty",
    "State::Lists": "lists",
    "State::status": "status",
    Cache: "cache",
  }).flatMap(([option, path]) => ["-o", `Dir::${option}=${join(scratch, path)}`]);
  capture("apt-get", [...state, "update"]);
  capture("apt-get", [...state, "source", "--download-only", source.name], { cwd: scratch });
  const archive = readdirSync(scratch).find((file) => /\.orig\.tar\.\w+$/.test(file));
  if (!archive) throw new SetupError(`Debian's ${source.name} has no upstream archive.`);
  return join(scratch, archive);
}

async function fromUpstream(source: Source, scratch: string): Promise<string> {
  const response = await fetch(source.upstreamUrl).catch(() => undefined);
  if (!response?.ok) throw new SetupError(`could not download ${source.upstreamUrl}: check the network.`);
  const archive = join(scratch, "source.tar");
  writeFileSync(archive, new Uint8Array(await response.arrayBuffer()));
  return archive;
}

/** Returns the folder of the unpacked, verified source. */
export function fetchSource(source: Source, { env }: Toolchain): Promise<string> {
  return cached(`${source.name}-source`, source.version, async (folder) => {
    const scratch = mkdtempSync(join(tmpdir(), "cellproof-"));
    try {
      const mirror = debianMirror();
      const archive = mirror ? fromDebian(source, mirror, scratch) : await fromUpstream(source, scratch);
      if (sha256(readFileSync(archive)) !== (mirror ? source.debianHash : source.upstreamHash)) {
        throw new SetupError(`the download of ${source.name} is not the pinned ${source.version}: its hash differs.`);
      }
      mkdirSync(folder);
      capture("tar", ["-xf", archive, "-C", folder, "--strip-components=1"], { env });
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}
