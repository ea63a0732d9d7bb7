import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { capture, SetupError } from "./shell.ts";

const suite = "trixie";
const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";

/** Apt's options for a state of its own in `folder`, so that it needs no root and leaves the system alone. */
function privateState(folder: string): string[] {
  for (const part of ["lists/partial", "cache"]) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, "status"), "");
  const paths = { "State::Lists": "lists", "State::status": "status", Cache: "cache" };
  return Object.entries(paths).flatMap(([option, path]) => ["-o", `Dir::${option}=${join(folder, path)}`]);
}

/** Apt's options for `lines` in place of the system's sources. */
export function onlySources(lines: string[], folder: string): string[] {
  mkdirSync(join(folder, "empty"), { recursive: true });
  writeFileSync(join(folder, "sources.list"), `${lines.join("\n")}\n`);
  return ["-o", `Dir::Etc::SourceList=${folder}/sources.list`, "-o", `Dir::Etc::SourceParts=${folder}/empty`];
}

/** The apt source whose release file says that it is Debian's archive. Many vendors' addresses also end in /debian. */
export function debianMirror(scratch: string, sources: string[] = []): string | undefined {
  if (!existsSync(keyring)) return undefined;
  const options = [...privateState(scratch), ...sources];
  // Fails if any source is out of order, which does not matter for the others.
  spawnSync("apt-get", [...options, "update"]);
  const query = ["indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"];
  return /.+/.exec(capture("apt-get", [...options, ...query]))?.[0];
}

/** Returns a function that downloads the upstream archive of a source package into a folder, and gives its path. */
export function debianSources(mirror: string, scratch: string): (name: string, folder: string) => string {
  const line = `deb-src [signed-by=${keyring}] ${mirror} ${suite} main`;
  const options = [...privateState(scratch), ...onlySources([line], scratch)];
  capture("apt-get", [...options, "update"]);
  return (name, folder) => {
    capture("apt-get", [...options, "source", "--download-only", "--only-source", name], { cwd: folder });
    const archive = readdirSync(folder).find((file) => /\.orig\.tar\.\w+$/.test(file));
    if (!archive) throw new SetupError(`Debian's ${name} has no upstream archive.`);
    return join(folder, archive);
  };
}
