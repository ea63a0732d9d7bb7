import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileNameOf, parseAddress, watchedBody } from "../page/remote-file.ts";
import { InputError } from "./errors.ts";
import { showProgress } from "./progress.ts";
import { exitOnSignals } from "./signals.ts";

let temporaryFolder: string | undefined;

/** True for any scheme, so that ftp:// gets a better message than a missing file would. */
export function isUrl(text: string): boolean {
  return /^[a-z][a-z\d+]+:\/\//i.test(text);
}

/** Node says "fetch failed", and keeps the reason in `cause`. */
export function reasonOf(error: unknown): string {
  const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  return cause?.code ?? cause?.message ?? message;
}

export async function saveBody(response: Response, path: string, title: string): Promise<void> {
  const body = watchedBody(response, (received, size) =>
    showProgress({ title, share: size ? received / size : 0, seconds_left: null }),
  );
  await pipeline(body, createWriteStream(path));
}

function newTemporaryFolder(): string {
  if (temporaryFolder === undefined) {
    const folder = (temporaryFolder = mkdtempSync(join(tmpdir(), "cellproof-")));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
    exitOnSignals();
  }
  return mkdtempSync(join(temporaryFolder, "download-"));
}

/** Returns the path of a copy that has the file's own name, and is removed when the program ends. */
export async function downloadToTemporary(url: string): Promise<string> {
  try {
    const address = parseAddress(url);
    const response = await fetch(address);
    const name = fileNameOf(address, response);
    const path = join(newTemporaryFolder(), name);
    await saveBody(response, path, `Downloading ${name}`);
    return path;
  } catch (error) {
    const advice = error instanceof TypeError ? ". Check the address, and that you are online." : "";
    throw new InputError(`Could not download ${url}: ${reasonOf(error)}${advice}`);
  }
}
