const pageBytes = 1 << 16;
/** What Emscripten links the engine to start with. */
const firstBytes = 16 << 20;

/** Shared memory cannot move, so a browser reserves its limit at once, and may refuse. Gives nothing without threads. */
export function sharedMemory(): { memory: WebAssembly.Memory; mostBytes: number } | undefined {
  if (!crossOriginIsolated || typeof SharedArrayBuffer === "undefined") return undefined;
  // Below that, one thread with memory that can grow is of more use.
  for (const gigabytes of [4, 2, 1]) {
    const mostBytes = gigabytes * 2 ** 30;
    try {
      const pages = { initial: firstBytes / pageBytes, maximum: mostBytes / pageBytes };
      return { memory: new WebAssembly.Memory({ ...pages, shared: true }), mostBytes };
    } catch {
      continue;
    }
  }
  return undefined;
}
