// Keeps a site usable offline, holds its tabs on one version, and adds the headers that threads need.
import { lessonFolder, manifestName, sampleFolder, type Release } from "./protocol.ts";

// TypeScript's types for service workers cannot be loaded beside those for pages.
interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: LastingEvent;
  activate: LastingEvent;
  message: LastingEvent & { data: string[] };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}
declare function addEventListener<Name extends keyof Events>(name: Name, listen: (event: Events[Name]) => void): void;
declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void> };
/** `cellproof site` puts this in front of the bundle. */
declare const release: Release;

// Sites below one host share its caches.
const appPrefix = `cellproof app ${registration.scope} `;
const appCache = appPrefix + release.version;
const contentCache = `cellproof content ${registration.scope}`;

function pathOf(url: string): string {
  return url.slice(registration.scope.length).replace(/[?#].*/, "");
}

function isSample(path: string): boolean {
  return path.startsWith(`${sampleFolder}/`);
}

function fresh(path: string): Request {
  return new Request(path, { cache: "no-cache" });
}

function isolated(response: Response): Response {
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

async function savedFirst(cacheName: string, path: string): Promise<Response> {
  return (await caches.match(path, { cacheName })) ?? fetch(path);
}

/** For what a teacher may change at any time. */
async function networkFirst(path: string): Promise<Response> {
  const cache = await caches.open(contentCache);
  const response = await fetch(fresh(path)).catch(() => undefined);
  if (!response) return (await cache.match(path)) ?? Response.error();
  // A full store must not stop the page.
  if (response.ok) await cache.put(path, response.clone()).catch(() => undefined);
  return response;
}

async function keepOffline(paths: string[]): Promise<void> {
  const cache = await caches.open(contentCache);
  for (const { url } of await cache.keys()) {
    if (isSample(pathOf(url)) && !paths.includes(pathOf(url))) await cache.delete(url);
  }
  await Promise.allSettled(
    paths.map(async (path) => (isSample(path) && (await cache.match(path))) || cache.add(fresh(path))),
  );
}

async function dropOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(appPrefix) && name !== appCache) await caches.delete(name);
  }
}

// There is no skipWaiting, so a new version starts only when the last tab of the old one has closed.
addEventListener("install", (event) => {
  event.waitUntil(caches.open(appCache).then((cache) => cache.addAll(release.files.map(fresh))));
});
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions().then(() => clients.claim())));
addEventListener("message", (event) => event.waitUntil(keepOffline(event.data)));
addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(registration.scope)) return;
  const path = pathOf(event.request.url) || "index.html";
  if (release.files.includes(path)) event.respondWith(savedFirst(appCache, path).then(isolated));
  else if (isSample(path)) event.respondWith(savedFirst(contentCache, path));
  else if (path === manifestName || path.startsWith(`${lessonFolder}/`)) event.respondWith(networkFirst(path));
});
