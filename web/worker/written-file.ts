// Takes a file that the engine writes, such as result.h5ad.
import type { FileSystem } from "../engine/engine.ts";
import { privateFile, type PrivateFile } from "./scratch-file.ts";

/** Browsers refuse arrays of 2 GB. */
const mostBytesInMemory = 1.5e9;
/** Nothing tells when a download ends, so its file is kept for this long. */
const downloadMs = 15 * 60_000;
/** ENOSPC, as Emscripten numbers it. */
const noSpace = 51;

type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number, at: number) => number;

/** What is used of a node of Emscripten's file system in memory. */
interface MemoryNode {
  usedBytes: number;
  stream_ops: { read: Transfer; write: Transfer };
  node_ops: {
    mknod(...details: unknown[]): MemoryNode;
    setattr(node: MemoryNode, changes: { size?: number }): void;
  };
}

/** Makes the one file that is created in `folder` keep its bytes in `access`. */
function divert(files: FileSystem, folder: MemoryNode, access: PrivateFile["access"]): void {
  const usual = folder.node_ops;
  function mknod(...details: unknown[]): MemoryNode {
    const node = usual.mknod(...details);
    const view = (heap: Int8Array, offset: number, length: number) => new Uint8Array(heap.buffer, offset, length);
    const orFull = (change: () => number): number => {
      try {
        return change();
      } catch {
        throw new files.ErrnoError(noSpace);
      }
    };
    node.stream_ops = {
      ...node.stream_ops,
      read: (_, heap, offset, length, at) => access.read(view(heap, offset, length), { at }),
      write(_, heap, offset, length, at) {
        const written = orFull(() => access.write(view(heap, offset, length), { at }));
        node.usedBytes = Math.max(node.usedBytes, at + written);
        return written;
      },
    };
    node.node_ops = {
      ...node.node_ops,
      setattr(_, { size }) {
        if (size !== undefined) node.usedBytes = orFull(() => (access.truncate(size), size));
      },
    };
    return node;
  }
  folder.node_ops = { ...usual, mknod };
}

/** `write` has the engine write to a path, within a size if it is given one. Gives null if no file came of it. */
export async function writtenFile(
  files: FileSystem,
  folder: string,
  write: (path: string, mostBytes?: number) => Promise<void>,
): Promise<Blob | null> {
  const [path, onDisk] = [`${folder}/file`, await privateFile(downloadMs)];
  const node = files.mkdir(folder) as MemoryNode;
  if (onDisk) divert(files, node, onDisk.access);
  await write(path, onDisk ? undefined : mostBytesInMemory);
  onDisk?.access.close();
  let file: Blob | null = null;
  if (files.analyzePath(path).exists) {
    file = onDisk ? await onDisk.handle.getFile() : new Blob([files.readFile(path)]);
    files.unlink(path);
  }
  setTimeout(() => void onDisk?.remove(), file ? downloadMs : 0);
  return file;
}
