import type { NamedFile } from "../engine/protocol.ts";
import { messageOf } from "../engine/failures.ts";
import { canvas, element } from "./elements.ts";
import { decoded, explainNoAnswer, fileNameOf, parseAddress, watchedBody } from "./remote-file.ts";

/** Tells the links that open data apart. */
export const pageLink = location.pathname + location.search;

const cover = element("download");
const bar = element("download-bar", HTMLProgressElement);
let running: AbortController | undefined;

function megabytes(bytes: number): string {
  return (bytes / 1e6).toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

function showProgress(received: number, size: number | undefined): void {
  if (size === undefined) bar.removeAttribute("value");
  else bar.value = received / size;
  element("download-size").textContent = `${megabytes(received)}${size ? ` of ${megabytes(size)}` : ""} MB`;
}

/** The browser keeps a large Blob on disk, so the size is not limited by memory. */
async function store(body: ReadableStream<Uint8Array>): Promise<Blob> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  // `blob` alone would hide the reason for a failure.
  const [piped, stored] = await Promise.allSettled([body.pipeTo(writable), new Response(readable).blob()]);
  if (stored.status === "fulfilled") return stored.value;
  const reason: unknown = piped.status === "rejected" ? piped.reason : undefined;
  if (reason instanceof Error && reason.name === "Error") throw reason;
  throw new Error("the connection broke, or the browser has no room. Try again, or download the file yourself.");
}

async function fetchFile(url: string, count: string, signal: AbortSignal): Promise<NamedFile> {
  try {
    const address = parseAddress(url, location.href);
    element("download-title").textContent = `Downloading${count}`;
    element("download-source").textContent = address.href;
    showProgress(0, undefined);
    const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer", signal }).catch(() => {
      throw new Error(explainNoAnswer(address, new URL(location.href)));
    });
    const blob = await store(watchedBody(response, showProgress));
    const name = fileNameOf(address, response);
    return { file: new File([blob], name), name };
  } catch (error) {
    throw new Error(`Could not download ${url}: ${messageOf(error)}`, { cause: error });
  }
}

/** Where names repeat, as in a/matrix.mtx and b/matrix.mtx, the folders tell the samples apart. */
function withFolders(files: NamedFile[], urls: string[]): NamedFile[] {
  if (new Set(files.map(({ name }) => name)).size === files.length) return files;
  return files.map(({ file, name }, index) => ({
    file,
    name: decoded(new URL(".", new URL(urls[index] ?? "", location.href)).pathname.slice(1)) + name,
  }));
}

/** Downloads one file after another, behind a cover that shows the progress. Gives nothing if it is cancelled. */
export async function fetchFiles(urls: string[]): Promise<NamedFile[] | undefined> {
  cancelDownload();
  const { signal } = (running = new AbortController());
  cover.hidden = false;
  element("download-cancel").focus();
  try {
    const files: NamedFile[] = [];
    for (const [index, url] of urls.entries()) {
      files.push(await fetchFile(url, urls.length > 1 ? ` file ${index + 1} of ${urls.length}` : "", signal));
    }
    return signal.aborted ? undefined : withFolders(files, urls);
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (!signal.aborted) cancelDownload();
  }
}

export function cancelDownload(): void {
  running?.abort();
  if (cover.hidden) return;
  cover.hidden = true;
  canvas.focus();
}

element("download-cancel").onclick = cancelDownload;
// SDL would swallow the keys that work the button.
for (const type of ["keydown", "keypress", "keyup"]) cover.addEventListener(type, (event) => event.stopPropagation());
