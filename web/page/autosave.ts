// Saves the open study as it changes, and offers saved work on the start screen.
import { messageOf } from "./elements.ts";
import type { EngineClient } from "./engine-client.ts";
import { OpenWork, type Head, type Source } from "./open-work.ts";
import { continuesRun, type Page, type State } from "./page.ts";
import { claimPiece, deletePiece, listPieces, readPiece, type Piece, type Release } from "./work-store.ts";

// Counted apart, so that trying the sample never pushes real work out.
const mostFromFiles = 10;
const mostSimulated = 3;
// A map that is still forming changes several times a second.
const pauseInRunMs = 3000;
const rule = `This browser keeps your last ${mostFromFiles} studies, each with a copy of its files, and ${mostSimulated} simulated ones.`;

function describePiece({ id, name, cells, plan, complete, sealed, savedAt, bytes }: Piece) {
  const when = new Date(savedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return { id, name, cells, plan, complete, sealed, when, size: `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB` };
}

function whyNotSaved(error: unknown): string {
  const cause =
    error instanceof DOMException && error.name === "QuotaExceededError"
      ? "The browser's store is full: free some disk space, or delete saved work on the start screen."
      : `The browser refused. ${messageOf(error)}`;
  return `This study is not being saved, so a reload would lose it. ${cause} You can go on, and save the result under Share.`;
}

async function claimOrRefuse(id: string): Promise<Release> {
  const release = await claimPiece(id);
  if (!release) throw new Error("This work is open in another tab. Go on there, or close that tab first.");
  return release;
}

async function deleteOldPieces(): Promise<void> {
  const pieces = await listPieces();
  const old = [
    ...pieces.filter(({ simulated }) => !simulated).slice(mostFromFiles),
    ...pieces.filter(({ simulated }) => simulated).slice(mostSimulated),
  ];
  for (const { id } of old) {
    const release = await claimPiece(id);
    if (release) await deletePiece(id).finally(release);
  }
}

export function startAutosave(page: Page<EngineClient>): void {
  const source: Source = page.engine;
  let current: { serial: number; work: OpenWork } | undefined;
  let resuming: { id: string; work: OpenWork } | undefined;
  let writes = Promise.resolve();
  let capturing = false;
  let changed = false;
  let lastState: State | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function enqueue(write: () => Promise<void>): void {
    writes = writes.then(write).catch((error: unknown) => page.showProblem(whyNotSaved(error)));
  }

  /** A refused store is reported when there is something to save, and not before. */
  async function showList(): Promise<void> {
    const pieces = await listPieces().catch(() => []);
    page.publish("saved_work", { rule, pieces: pieces.map(describePiece) });
  }

  function leave(work: OpenWork | undefined): void {
    if (work) enqueue(() => work.close().then(showList));
  }

  function stopResuming(): void {
    leave(resuming?.work);
    resuming = undefined;
  }

  function workFor({ serial, work: id }: Head["opening"]): OpenWork {
    if (current?.serial === serial) return current.work;
    leave(current?.work);
    if (resuming?.id !== id) stopResuming();
    current = { serial, work: resuming?.work ?? new OpenWork() };
    resuming = undefined;
    return current.work;
  }

  async function capture(): Promise<void> {
    const text = await source.query("saved/head");
    if (typeof text !== "string") {
      leave(current?.work);
      current = undefined;
      return;
    }
    const head = JSON.parse(text) as Head;
    const write = await workFor(head.opening).capture(text, head, source);
    if (write) enqueue(() => write().then(() => deleteOldPieces().catch(() => undefined)));
  }

  async function captureChanges(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    changed = true;
    if (capturing) return;
    capturing = true;
    while (changed) {
      changed = false;
      await capture();
    }
    capturing = false;
  }

  /** Waits for this tab to let go of the piece, in case it has just had it. */
  async function claimAfterWrites(id: string): Promise<Release> {
    stopResuming();
    await writes;
    return claimOrRefuse(id);
  }

  page.onState((state) => {
    if (state.error && !state.input) stopResuming();
    if (continuesRun(lastState, state)) timer ??= setTimeout(() => void captureChanges(), pauseInRunMs);
    else void captureChanges();
    lastState = state;
  });
  page.provide("resume_work", async ({ id }: { id: string }) => {
    const release = await claimAfterWrites(id);
    try {
      const { piece, parts } = await readPiece(id);
      if (!piece) throw new Error("This work has been deleted.");
      resuming = { id, work: OpenWork.resuming(id, release, parts) };
      page.engine.sendWithFiles({ do: "restore", work: id, head: piece.head }, [...parts.values()]);
    } catch (error) {
      await release().then(showList);
      throw error;
    }
  });
  page.provide("delete_work", async ({ id, name }: { id: string; name: string }) => {
    if (!confirm(`Delete the saved work on ${name}? Your own files stay as they are.`)) return;
    const release = await claimAfterWrites(id);
    await deletePiece(id).finally(release);
    await showList();
  });
  addEventListener("focus", () => void showList());
  void showList();
}
