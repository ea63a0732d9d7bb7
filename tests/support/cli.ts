import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../tools/setup/paths.ts";

const scratch = mkdtempSync(join(tmpdir(), "cellproof-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFolder() {
  return mkdtempSync(join(scratch, "case-"));
}

export function sharedData(...path: string[]) {
  const folder = join(root, "../shared/data");
  // The engine's file system does not follow links.
  return join(existsSync(folder) ? realpathSync(folder) : folder, ...path);
}

/** Options for a test on real data. */
export const needsSharedData = { skip: existsSync(sharedData()) ? false : "the real data of ../shared/data is absent" };

// Most runs here are so short that a third of their work would be V8's optimising of code that is about to end.
const optimiseLater = "--wasm-tiering-budget=100000000";

export function cellproof(args: string[]) {
  return spawnSync(process.execPath, [optimiseLater, join(root, "bin/cellproof.js"), ...args], { encoding: "utf8" });
}

/** Runs `cellproof run`, which must succeed. */
export function runStudy(args: string[]) {
  const folder = scratchFolder();
  const { status, stderr } = cellproof(["run", ...args, "--out", folder]);
  assert.equal(status, 0, stderr);
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  return { folder, read, summary: JSON.parse(read("summary.json")) };
}

/** Runs a command that must be refused as bad input, and returns the message. */
export function refusal(args: string[]) {
  const { status, stderr } = cellproof(args);
  assert.equal(status, 2, stderr);
  return stderr;
}
