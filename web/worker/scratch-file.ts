// Temporary files in the origin-private file system, which a private window may refuse.
import type { ScratchFile } from "../engine/engine.ts";

export interface PrivateFile {
  access: ScratchFile & { close(): void };
  handle: FileSystemFileHandle;
  remove(): Promise<void>;
}

interface WorkerFileHandle {
  createSyncAccessHandle(): Promise<PrivateFile["access"]>;
}

const privateFolder = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("scratch", { create: true });

/** Removes what closed tabs have left. An open tab's file is locked, and stays. */
async function removeLeftFiles(): Promise<void> {
  const folder = await privateFolder();
  for await (const name of (folder as unknown as { keys(): AsyncIterable<string> }).keys()) {
    const keptUntil = Number(name.split("_")[0]);
    if (keptUntil < Date.now()) await folder.removeEntry(name).catch(() => undefined);
  }
}

/** Undefined if the browser refuses. Other tabs leave it alone for `keptMs`, even when it is closed. */
export async function privateFile(keptMs = 0): Promise<PrivateFile | undefined> {
  try {
    await removeLeftFiles();
    const folder = await privateFolder();
    const handle = await folder.getFileHandle(`${Date.now() + keptMs}_${crypto.randomUUID()}`, { create: true });
    const access = await (handle as unknown as WorkerFileHandle).createSyncAccessHandle();
    return { access, handle, remove: () => folder.removeEntry(handle.name).catch(() => undefined) };
  } catch {
    return undefined;
  }
}
