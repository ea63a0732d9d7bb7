// What a site from `cellproof site` adds to the app: its data sets, threads on any host, and use offline.
import { manifestName, type Manifest } from "../service-worker/protocol.ts";
import { messageOf } from "../engine/failures.ts";
import type { EngineClient } from "./engine-client.ts";
import type { Page } from "./page.ts";
import { decoded } from "./remote-file.ts";
import { fetchFiles } from "./urls.ts";

const reloadMark = `cellproof reloaded ${location.pathname}`;

async function fetchManifest(): Promise<Manifest> {
  try {
    const response = await fetch(manifestName, { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return (await response.json()) as Manifest;
  } catch (error) {
    throw new Error(`This site's data sets could not be listed from ${manifestName}: ${messageOf(error)}.`, {
      cause: error,
    });
  }
}

/** The service worker's headers apply from the next load on. A frame has threads only if the page around it does. */
function reloadForThreads(): void {
  if (crossOriginIsolated) return sessionStorage.removeItem(reloadMark);
  if (window !== top || sessionStorage.getItem(reloadMark) !== null) return;
  sessionStorage.setItem(reloadMark, "");
  location.reload();
}

async function startServiceWorker(page: Page<EngineClient>, manifest: Promise<Manifest>): Promise<void> {
  let touched = false;
  for (const type of ["pointerdown", "click", "keydown", "dragenter", "drop"]) {
    addEventListener(type, () => (touched = true), { capture: true, once: true });
  }
  // Its downloads would hold up the start screen.
  await page.started.catch(() => undefined);
  await navigator.serviceWorker.register("service-worker.js");
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage((await manifest).offline);
  // Until the user does something, the address holds all that there is to lose.
  if (!touched) reloadForThreads();
}

export function startSite(page: Page<EngineClient>): void {
  const isSite = document.querySelector('meta[name="generator"][content="cellproof site"]') !== null;
  const manifest = isSite ? fetchManifest() : undefined;
  const samples = manifest?.then(({ samples }) => samples) ?? Promise.resolve([]);
  samples.then(
    (samples) => page.publish("site", { samples }),
    (error: unknown) => page.showProblem(messageOf(error)),
  );

  page.provide("open_site_sample", async ({ name, run = false }: { name: string; run?: boolean }) => {
    const sample = (await samples).find((sample) => sample.name === name);
    if (!sample) throw new Error(`This site has no data set called "${name}".`);
    const files = await fetchFiles(sample.files);
    if (!files) return;
    // The folders below samples/HASH name the samples.
    const names = sample.files.map((url) => decoded(url.split("/").slice(2).join("/")));
    page.engine.open(
      files.map((file, index) => ({ ...file, name: names[index] ?? file.name })),
      { run },
    );
    page.update((viewer) => viewer.resetView());
  });

  // Plain http, a sandboxed frame or a privacy setting may refuse it. The app then runs online, on one thread.
  if (manifest) startServiceWorker(page, manifest).catch(() => undefined);
}
