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
function divert(files: FileSystem, folder: MemoryNode, access: PrivateFile["access"], onFull: () => void): void {
  const usual = folder.node_ops;
  function mknod(...details: unknown[]): MemoryNode {
    const node = usual.mknod(...details);
    const view = (heap: Int8Array, offset: number, length: number) => new Uint8Array(heap.buffer, offset, length);
    const orFull = (change: () => number): number => {
      try {
        return change();
      } catch {
        onFull();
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

/** Has the engine write to a path, within a size if it is given one. */
type Write = (path: string, mostBytes?: number) => Promise<void>;

/** Undefined if the browser's storage is refused or full. */
async function writtenOnDisk(files: FileSystem, folder: string, write: Write): Promise<Blob | null | undefined> {
  const [path, onDisk] = [`${folder}/file`, await privateFile(downloadMs)];
  if (!onDisk) return;
  let file: Blob | null | undefined = null;
  divert(files, files.mkdir(folder) as MemoryNode, onDisk.access, () => (file = undefined));
  await write(path);
  onDisk.access.close();
  if (files.analyzePath(path).exists) {
    file = await onDisk.handle.getFile();
    files.unlink(path);
  }
  setTimeout(() => void onDisk.remove(), file ? downloadMs : 0);
  return file;
}

/** Gives null if no file came of it. `stem` is a free path. */
export async function writtenFile(files: FileSystem, stem: string, write: Write): Promise<Blob | null> {
  const fromDisk = await writtenOnDisk(files, `${stem}-on-disk`, write);
  if (fromDisk !== undefined) return fromDisk;
  await write(stem, mostBytesInMemory);
  if (!files.analyzePath(stem).exists) return null;
  const file = new Blob([files.readFile(stem)]);
  files.unlink(stem);
  return file;
}
