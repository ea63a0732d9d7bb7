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

/** Undefined if the browser refuses. Earlier files go, except those that an open tab has locked. */
export async function privateFile(): Promise<PrivateFile | undefined> {
  try {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("scratch", { create: true });
    const remove = (name: string) => folder.removeEntry(name).catch(() => undefined);
    for await (const name of (folder as unknown as { keys(): AsyncIterable<string> }).keys()) await remove(name);
    const handle = await folder.getFileHandle(crypto.randomUUID(), { create: true });
    const access = await (handle as unknown as WorkerFileHandle).createSyncAccessHandle();
    return { access, handle, remove: () => remove(handle.name) };
  } catch {
    return undefined;
  }
}
