// Saves the open study as it changes, and resumes saved work.
import { messageOf } from "../engine/failures.ts";
import type { EngineClient } from "./engine-client.ts";
import { OpenWork, type Head } from "./open-work.ts";
import { continuesRun, type Page, type State } from "./page.ts";
import { cancelDownload } from "./urls.ts";
import { WorkList } from "./work-list.ts";
import { claimPiece, deletePiece, readPiece, type Release } from "./work-store.ts";

// A map that is still forming changes several times a second.
const pauseInRunMs = 3000;

async function claimOrRefuse(id: string): Promise<Release> {
  const release = await claimPiece(id);
  if (!release) throw new Error("This work is open in another tab. Go on there, or close that tab first.");
  return release;
}

export function startAutosave(page: Page<EngineClient>): void {
  const list = new WorkList(page);
  let current: { serial: number; work: OpenWork; text: string } | undefined;
  let resuming: { id: string; work: OpenWork } | undefined;
  let claiming = false;
  let writes = Promise.resolve();
  let writesDue = 0;
  let capturing = false;
  let changed = false;
  let lastState: State | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Until the user does something, all comes from the page's address, and a reload brings it back. */
  let fromAddress = location.search !== "";

  function enqueue(write: () => Promise<void>): void {
    writesDue++;
    writes = writes
      .then(write)
      .catch((error: unknown) => list.showFailure(messageOf(error)))
      .finally(() => writesDue--);
  }

  function leave(work: OpenWork | undefined): void {
    if (work) enqueue(() => work.close().then(() => list.refresh()));
  }

  function stopResuming(): void {
    leave(resuming?.work);
    resuming = undefined;
  }

  function follow(text: string | undefined): void {
    const opening = text === undefined ? undefined : (JSON.parse(text) as Head).opening;
    if (current && text !== undefined && current.serial === opening?.serial) {
      current.text = text;
      return;
    }
    if (current || opening) list.showOpening(opening);
    leave(current?.work);
    current = undefined;
    if (text === undefined || !opening) return;
    if (resuming?.id !== opening.work) stopResuming();
    current = { serial: opening.serial, work: resuming?.work ?? new OpenWork(), text };
    resuming = undefined;
  }

  async function store(running: boolean): Promise<void> {
    if (!current) return;
    const { work, text } = current;
    const write = await work.capture(text, page.engine, running);
    if (write) enqueue(() => write().then(() => (current?.work === work ? list.showSaved() : undefined)));
  }

  async function capture(): Promise<void> {
    const [untouched, running] = [fromAddress, page.state?.activity === "running"];
    const text = await page.engine.query("saved/head");
    follow(typeof text === "string" ? text : undefined);
    if (untouched) current?.work.takeAsUntouched(current.text);
    else await store(running);
  }

  async function captureChanges(runBegins = false): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    changed = true;
    if (capturing) return;
    capturing = true;
    // On one thread the engine does not answer before the run's first stage is done.
    if (runBegins && !fromAddress) await store(true);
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
    if (state.error && !page.engine.commandsPending) stopResuming();
    if (continuesRun(lastState, state)) timer ??= setTimeout(() => void captureChanges(), pauseInRunMs);
    else void captureChanges(lastState?.activity === "idle" && state.activity === "running");
    lastState = state;
  });
  async function resume(id: string): Promise<void> {
    const release = await claimAfterWrites(id);
    try {
      const { piece, parts } = await readPiece(id);
      if (!piece) throw new Error("This work has been deleted.");
      cancelDownload();
      resuming = { id, work: OpenWork.resuming(id, release, parts) };
      page.engine.send({ do: "cancel" });
      page.engine.sendWithFiles({ do: "restore", work: id, head: piece.head, run: "auto" }, [...parts.values()]);
    } catch (error) {
      await release().then(() => list.refresh());
      throw error;
    }
  }

  page.provide("resume_work", async ({ id }: { id: string }) => {
    // The second click of a double click would find the piece claimed, by this very tab.
    if (claiming || resuming?.id === id || current?.work.id === id) return;
    claiming = true;
    await resume(id).finally(() => (claiming = false));
  });
  page.provide("delete_work", async ({ id, name }: { id: string; name: string }) => {
    if (!confirm(`Delete the saved work on ${name}? Your own files stay as they are.`)) return;
    const release = await claimAfterWrites(id);
    await deletePiece(id).finally(release);
    page.showProblem("");
    await list.refresh();
  });
  for (const type of ["pointerdown", "click", "keydown", "drop", "change"]) {
    addEventListener(type, () => (fromAddress = false), { capture: true, once: true });
  }
  // The copy of a large input takes seconds, and leaving would undo it.
  addEventListener("beforeunload", (event) => writesDue > 0 && event.preventDefault());
}
