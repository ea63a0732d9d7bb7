import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

export interface ServeOptions {
  folder: string;
  /** 0 takes any free one. */
  port: number;
  /** Sends the headers that allow threads. */
  isolated: boolean;
}

export interface Server {
  url: string;
  close(): Promise<void>;
}

const contentTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};
const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const compressedFiles = new Map<string, { content: Buffer; packed: Promise<Buffer> }>();

/** Each thread fetches the engine's script, so a file is compressed again only when it has changed. */
function compressed(path: string, content: Buffer): Promise<Buffer> {
  const known = compressedFiles.get(path);
  if (known?.content.equals(content)) return known.packed;
  const packed = promisify(gzip)(content);
  compressedFiles.set(path, { content, packed });
  return packed;
}

/** Serves a folder to this machine alone. */
export async function serve({ folder, port, isolated }: ServeOptions): Promise<Server> {
  const server = createServer((request, response) => {
    async function respond(): Promise<void> {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      // Joining to the root first removes every "..".
      const path = join(folder, join("/", decodeURIComponent(pathname)), pathname.endsWith("/") ? "index.html" : "");
      const content = await readFile(path);
      const type = contentTypes[extname(path)];
      const compress = type !== undefined && request.headers["accept-encoding"]?.includes("gzip");
      const body = compress ? await compressed(path, content) : content;
      response.writeHead(200, {
        "Content-Type": type ?? "application/octet-stream",
        "Content-Length": body.length,
        "Cache-Control": "no-cache",
        Vary: "Accept-Encoding",
        ...(compress ? { "Content-Encoding": "gzip" } : {}),
        ...(isolated ? isolation : {}),
      });
      response.end(body);
    }
    respond().catch(() => response.writeHead(404).end("Not found"));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
