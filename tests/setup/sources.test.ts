import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { debianMirror, onlySources } from "../../tools/setup/debian.ts";
import { sha256 } from "../../tools/setup/shell.ts";
import { unpackSource } from "../../tools/setup/sources.ts";
import { toolchain } from "../../tools/setup/toolchain.ts";
import { scratchFolder } from "../support/cli.ts";

test("a source unpacks to its own top folder, with or without ./ before its paths", async () => {
  const { env } = await toolchain();
  for (const top of ["hdf5-1.14.5", "./hdf5-1.14.5"]) {
    const folder = scratchFolder();
    mkdirSync(join(folder, top));
    writeFileSync(join(folder, top, "CMakeLists.txt"), "");
    execFileSync("tar", ["-czf", "source.tar", top], { cwd: folder });
    unpackSource(join(folder, "source.tar"), join(folder, "unpacked"), env);
    assert.deepEqual(readdirSync(join(folder, "unpacked")), ["CMakeLists.txt"]);
  }
});

test("the compiler uses an optimiser of its own environment, which no solver has to force", async () => {
  const { env, folder } = await toolchain();
  const optimiser = execFileSync("em-config", ["BINARYEN_ROOT"], { env, encoding: "utf8" }).trim();
  assert.notEqual(optimiser, folder);
  assert.match(execFileSync(join(optimiser, "bin/wasm-opt"), ["--version"], { encoding: "utf8" }), /version 121/);
});

/** Writes an apt repository, and returns its line for a list of sources. */
function repository(folder: string, origin: string, label: string): string {
  const packages = "Package: example\nVersion: 1\nArchitecture: all\nFilename: example.deb\n";
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "Packages"), packages);
  const hashes = `SHA256:\n ${sha256(packages)} ${String(packages.length)} Packages`;
  const date = "Date: Sat, 01 Jan 2000 00:00:00 UTC";
  writeFileSync(join(folder, "Release"), `Origin: ${origin}\nLabel: ${label}\n${date}\n${hashes}\n`);
  return `deb [trusted=yes] file:${folder} ./`;
}

test("Debian's archive is known by its release file", { skip: !existsSync("/etc/debian_version") }, (context) => {
  const folder = scratchFolder();
  const mirrorAmong = (lines: string[]) => {
    const state = scratchFolder();
    return debianMirror(state, onlySources(lines, state));
  };
  const others = [
    repository(join(folder, "vendor/debian"), "Vendor", "Vendor"),
    repository(join(folder, "security/debian"), "Debian", "Debian-Security"),
    `deb [trusted=yes] file:${folder}/gone/debian ./`,
  ];
  assert.equal(mirrorAmong(others), undefined);
  if (!existsSync("/usr/share/keyrings/debian-archive-keyring.gpg")) {
    context.skip("needs Debian's keyring");
    return;
  }
  assert.equal(
    mirrorAmong([...others, repository(join(folder, "mirror"), "Debian", "Debian")]),
    `file:${folder}/mirror/`,
  );
});
