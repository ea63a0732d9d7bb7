// Starts the engine's WebAssembly module, in a Worker or under Node.
import type { Answer, Command } from "./protocol.ts";

export interface FileSystem {
  mkdir(path: string): void;
  mount(type: unknown, options: object, path: string): void;
  analyzePath(path: string): { exists: boolean };
  readFile(path: string): Uint8Array<ArrayBuffer>;
  unlink(path: string): void;
  filesystems: { NODEFS: unknown; WORKERFS: unknown };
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
  Engine: new (threads: number) => NativeEngine;
}>;

export interface EngineEvents {
  state(json: string): void;
  progress(json: string): void;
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

/** `create` is what `engineScript(threads)` exports, and `settings` are Emscripten's. */
export async function startEngine(
  create: EngineFactory,
  threads: number,
  events: EngineEvents,
  settings: object = {},
): Promise<Engine> {
  const module = await create({
    ...settings,
    onChange: () => events.state(native.state()),
    onProgress: () => events.progress(native.progress()),
  });
  const native = new module.Engine(threads);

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
