// Starts the engine's WebAssembly module, in a Worker or under Node.
import type { Answer, Command } from "./protocol.ts";

type ReadFile = (
  stream: { node: { contents: Blob; size: number } },
  buffer: Int8Array,
  offset: number,
  length: number,
  position: number,
) => number;

export interface FileSystem {
  mkdir(path: string): unknown;
  mount(type: unknown, options: object, path: string): void;
  analyzePath(path: string): { exists: boolean };
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
  filesystems: { NODEFS: unknown; WORKERFS: { stream_ops: { read: ReadFile } } };
  ErrnoError: new (code: number) => Error;
}

interface NativeEngine {
  command(json: string): void;
  step(): boolean;
  state(): string;
  progress(): string;
  query(name: string): Answer;
}

export type EngineFactory = (settings: object) => Promise<{
  FS: FileSystem;
  Engine: new (threads: number, mostBytes: number) => NativeEngine;
}>;

/** A temporary file for counts that would crowd the memory. A transfer gives the number of bytes, or throws. */
export interface ScratchFile {
  write(bytes: Uint8Array, options: { at: number }): number;
  read(bytes: Uint8Array, options: { at: number }): number;
  truncate(size: number): void;
}

export interface EngineEvents {
  state(json: string): void;
  progress(json: string): void;
  /** A file of knowledge/. It may throw, and the engine words the failure. */
  knowledge(file: string): Uint8Array;
  scratch?: ScratchFile;
  /** The thread that does the work is running. */
  started?(): void;
}

/** For Emscripten. */
export interface EngineSettings {
  mainScriptUrlOrBlob?: string;
  wasmMemory?: WebAssembly.Memory;
  /** In bytes, in place of the usual. More counts than that go to the scratch file. */
  countsInMemory?: number;
}

export interface Engine {
  files: FileSystem;
  send(command: Command): void;
  query(name: string): Answer;
}

const longestPauseMs = 100;

export function engineScript(threads: number): string {
  return threads > 1 ? "engine.js" : "engine-single.js";
}

/** `create` is what `engineScript(threads)` exports. `mostBytes` is the limit of `wasmMemory`, if that is given. */
export async function startEngine(
  create: EngineFactory,
  threads: number,
  events: EngineEvents,
  settings: EngineSettings = {},
  mostBytes = Infinity,
): Promise<Engine> {
  const transfer = (way: "read" | "write") => (at: number, bytes: Uint8Array) => {
    try {
      return events.scratch?.[way](bytes, { at }) === bytes.length;
    } catch {
      // The engine words the failure.
      return false;
    }
  };
  const module = await create({
    ...settings,
    hasScratch: events.scratch !== undefined,
    onScratchRead: transfer("read"),
    onScratchWrite: transfer("write"),
    onScratchClear: () => events.scratch?.truncate(0),
    onChange: () => events.state(native.state()),
    onStart: () => events.started?.(),
    onProgress: () => events.progress(native.progress()),
    onKnowledge(file: string): string {
      try {
        module.FS.writeFile(`/tmp/${file}`, events.knowledge(file));
        return `/tmp/${file}`;
      } catch {
        return "";
      }
    },
  });
  const native = new module.Engine(threads, mostBytes);

  let stepping = false;
  function step(): void {
    const start = performance.now();
    stepping = native.step();
    // The pause lets the page ask for what the step produced, before the next one keeps it waiting.
    if (stepping) setTimeout(step, Math.min(longestPauseMs, (performance.now() - start) / 4));
  }

  function wake(): void {
    if (threads > 1 || stepping) return;
    stepping = true;
    setTimeout(step);
  }

  events.state(native.state());
  return {
    files: module.FS,
    query(name) {
      wake();
      return native.query(name);
    },
    send(command) {
      wake();
      native.command(JSON.stringify(command));
    },
  };
}
