import { randomUUID } from "node:crypto";
import { ftruncateSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ScratchFile } from "../engine/engine.ts";

/** It is made on first use and unlinked at once, so nothing is left however the process ends. */
export function temporaryFile(): ScratchFile {
  let descriptor: number | undefined;
  function open(): number {
    const path = join(tmpdir(), `cellproof-${randomUUID()}`);
    const opened = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    return opened;
  }
  return {
    write: (bytes, { at }) => writeSync((descriptor ??= open()), bytes, 0, bytes.length, at),
    read: (bytes, { at }) => readSync((descriptor ??= open()), bytes, 0, bytes.length, at),
    truncate(size) {
      if (descriptor !== undefined) ftruncateSync(descriptor, size);
    },
  };
}
