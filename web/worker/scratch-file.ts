import type { ScratchFile } from "../engine/engine.ts";

interface WorkerFileHandle {
  createSyncAccessHandle(): Promise<ScratchFile>;
}

/** In the origin-private file system, which a private window may refuse. The counts then stay in memory. */
export async function privateFile(): Promise<ScratchFile | undefined> {
  try {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("scratch", { create: true });
    // What closed tabs have left goes. An open tab's file is locked, and stays.
    for await (const name of (folder as unknown as { keys(): AsyncIterable<string> }).keys())
      await folder.removeEntry(name).catch(() => undefined);
    const file = await folder.getFileHandle(crypto.randomUUID(), { create: true });
    return await (file as unknown as WorkerFileHandle).createSyncAccessHandle();
  } catch {
    return undefined;
  }
}
