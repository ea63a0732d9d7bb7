import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cache } from "./paths.ts";

/** A failure that the user can fix. It is printed as one line, without a stack. */
export class SetupError extends Error {}

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (error) throw new SetupError(`${program} could not start: ${error.message}`);
  if (status !== 0) throw new SetupError(`${program} failed; its own message is above.`);
}

/** Returns what the program prints, and shows it only if the program fails. */
export function capture(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    maxBuffer: 1 << 28,
    ...options,
    encoding: "utf8",
  });
  if (error) throw new SetupError(`${program} could not start: ${error.message}`);
  if (status === 0) return stdout;
  process.stderr.write(stdout + stderr);
  throw new SetupError(`${program} failed; its own message is above.`);
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/**
 * Returns the cache folder for `recipe`, which `make` fills on first use. A changed recipe gets a new
 * folder, and an interrupted one starts again.
 */
export async function cached(
  name: string,
  recipe: unknown,
  make: (folder: string) => Promise<void> | void,
): Promise<string> {
  const folder = join(cache, `${name}-${sha256(JSON.stringify(recipe)).slice(0, 10)}`);
  const done = join(folder, ".complete");
  if (!existsSync(done)) {
    console.error(`Setting up ${name} in ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(dirname(folder), { recursive: true });
    await make(folder);
    writeFileSync(done, "");
  }
  return folder;
}

export async function main(script: () => Promise<void>): Promise<void> {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`cellproof: ${error.message}`);
    process.exitCode = 1;
  }
}
