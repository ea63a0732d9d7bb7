import type { FileSystem } from "../engine/engine.ts";
import { whyUnreadable } from "../engine/failures.ts";
import type { NamedFile } from "../engine/protocol.ts";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** EIO, as Emscripten numbers it. */
const inputOutputError = 29;

const mostReadAhead = 16;

/** Where a file's last read ended, and what follows once that has come. */
interface Ahead {
  start: number;
  bytes?: Uint8Array;
}

/** Lets the engine read the user's files in place. */
export class GivenFiles {
  private readonly names = new WeakMap<Blob, string>();
  private readonly ahead = new Map<Blob, Ahead>();
  private readonly reader = new FileReaderSync();
  /** Why a read failed, and the error that the engine made of that. */
  private failure?: { cause: string; error?: string };

  /** The files go by number, because names may repeat. */
  mount(files: FileSystem, folder: string, given: NamedFile[]): { path: string; name: string }[] {
    const { WORKERFS } = files.filesystems;
    // Emscripten's own lets the browser's exception through, and the thread that asked then waits for ever.
    WORKERFS.stream_ops.read = ({ node }, buffer, offset, length, position) => {
      const bytes = this.read(node.contents, position, Math.min(position + length, node.size));
      if (!bytes) throw new files.ErrnoError(inputOutputError);
      buffer.set(bytes, offset);
      return bytes.length;
    };
    for (const { file, name } of given) this.names.set(file, name);
    files.mkdir(folder);
    files.mount(WORKERFS, { blobs: given.map(({ file }, index) => ({ name: String(index), data: file })) }, folder);
    return given.map(({ name }, index) => ({ path: `${folder}/${index}`, name }));
  }

  /** The state, with the browser's reason in place of the error that a failed read led to. */
  explained(state: string): string {
    if (!this.failure) return state;
    const { error, activity } = JSON.parse(state) as { error: string | null; activity: string };
    if (error !== null && error === (this.failure.error ??= error)) {
      const { cause } = this.failure;
      // Writing all of it again would turn the plan's 1.0 into 1.
      return state.replace(JSON.stringify(error), () => JSON.stringify(cause));
    }
    if (activity === "idle" || this.failure.error) this.failure = undefined;
    return state;
  }

  /** A read waits for another process, so the engine would idle if it began only when it is asked for. */
  private readAhead(file: Blob, start: number, length: number): void {
    const next: Ahead = { start };
    this.ahead.delete(file);
    if (start >= file.size) return;
    this.ahead.set(file, next);
    for (const stale of [...this.ahead.keys()].slice(0, -mostReadAhead)) this.ahead.delete(stale);
    if (length === 0) return;
    // A failure shows when the bytes are asked for.
    file
      .slice(start, start + length)
      .arrayBuffer()
      .then(
        (bytes) => (next.bytes = new Uint8Array(bytes)),
        () => undefined,
      );
  }

  private read(file: Blob, start: number, end: number): Uint8Array | undefined {
    if (start >= end) return new Uint8Array();
    const ahead = this.ahead.get(file);
    this.readAhead(file, end, start === (ahead?.start ?? 0) ? end - start : 0);
    if (ahead?.start === start && ahead.bytes?.length === end - start) return ahead.bytes;
    try {
      const bytes = new Uint8Array(this.reader.readAsArrayBuffer(file.slice(start, end)));
      // Firefox reads a file that has changed without complaint.
      if (bytes.length !== end - start) throw new RangeError("The file has shrunk.");
      return bytes;
    } catch (error) {
      this.failure = { cause: whyUnreadable(this.names.get(file) ?? "A file", error) };
      return undefined;
    }
  }
}
