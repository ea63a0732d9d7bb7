// The piece of saved work that mirrors the open study.
import { messageOf, whyUnreadable } from "../engine/failures.ts";
import type { NamedFile } from "../engine/protocol.ts";
import { claimPiece, writePiece, type Listing, type PartChanges, type PartKey, type Release } from "./work-store.ts";

/** The answer to `saved/head`: see docs/developing.md. */
export interface Head {
  opening: { serial: number; work?: string; link?: string };
  paths: string[];
  serials: Record<string, number>;
  outline: { plan: unknown; author_notes: string; presentation?: unknown; freeze: unknown; key_open: boolean };
  listing: Listing;
}

export interface Source {
  queryBlob(name: string): Promise<Blob | null>;
  fileAt(path: string): NamedFile | undefined;
}

/** What in a head comes from the user, or took them time. */
function enteredIn({ outline, paths, serials }: Head): string {
  const { plan, author_notes, presentation, freeze, key_open } = outline;
  return JSON.stringify([plan, author_notes, presentation, freeze, key_open, paths, serials]);
}

async function whyRefused(error: unknown, changes: PartChanges): Promise<string> {
  for (const part of changes.values()) {
    try {
      await part?.file.slice(0, 1).arrayBuffer();
    } catch (unreadable) {
      return whyUnreadable(part?.name ?? "", unreadable);
    }
  }
  const room = "free some disk space, or delete saved work on the start screen.";
  // Only a quota gives that name. A disk that fills up during the write gives any.
  const cause =
    error instanceof DOMException && error.name === "QuotaExceededError"
      ? `The browser's store is full: ${room}`
      : `The browser refused (${messageOf(error)}). The window may be private, or the disk may be full: ${room}`;
  return `${cause} You can go on, and save the result under Share.`;
}

export class OpenWork {
  id?: string;
  private release?: Release;
  private sizes = new Map<PartKey, number>();
  private serials: Record<string, number> = {};
  private lastHead = "";
  private untouched?: string;
  /** The changes of writes that failed, on which the next one builds. */
  private refused: PartChanges = new Map();

  /** Continues a piece that this tab has claimed. */
  static resuming(id: string, release: Release, parts: Map<PartKey, NamedFile>): OpenWork {
    const sizes = new Map([...parts].map(([key, { file }]) => [key, file.size]));
    return Object.assign(new OpenWork(), { id, release, sizes });
  }

  /** Nothing is stored while the study is as in this head. */
  takeAsUntouched(text: string): void {
    this.untouched = enteredIn(JSON.parse(text) as Head);
  }

  /**
   * Fetches what has changed from the engine, and returns the write that stores it, if there is one. The two are apart
   * so that a slow write, such as the copy of a large input, cannot hold up the fetching until the study is gone.
   */
  async capture(text: string, source: Source, running: boolean): Promise<(() => Promise<void>) | undefined> {
    const head = JSON.parse(text) as Head;
    if (text === this.lastHead || !(running || this.worthSaving(head))) return;
    const changes: PartChanges = new Map();
    const fresh = Object.entries(head.serials).filter(([name, serial]) => this.serials[name] !== serial);
    const records = await Promise.all(fresh.map(([, serial]) => source.queryBlob(`saved/stage/${serial}`)));
    for (const [place, [name]] of fresh.entries()) {
      const file = records[place];
      // It was dropped meanwhile, so another state follows.
      if (!file) return;
      changes.set(name, { name, file });
    }
    for (const key of this.sizes.keys()) {
      if (typeof key === "string" && !(key in head.serials)) changes.set(key, null);
    }
    for (const [place, path] of head.paths.entries()) {
      if (this.sizes.has(place)) continue;
      const file = source.fileAt(path);
      if (!file) return () => Promise.reject(new Error("One of its files is not known to the page."));
      changes.set(place, file);
    }

    for (const [key, part] of changes) {
      if (part) this.sizes.set(key, part.file.size);
      else this.sizes.delete(key);
    }
    this.serials = head.serials;
    this.lastHead = text;
    const bytes = [...this.sizes.values()].reduce((sum, size) => sum + size, text.length);
    return async () => {
      if (!isSecureContext) throw new Error("That takes an https or localhost address. Save the result under Share.");
      this.refused = new Map([...this.refused, ...changes]);
      try {
        this.id ??= crypto.randomUUID();
        this.release ??= await claimPiece(this.id);
        const { link } = head.opening;
        await writePiece({ ...head.listing, id: this.id, savedAt: Date.now(), bytes, link, head: text }, this.refused);
        this.refused.clear();
      } catch (error) {
        throw new Error(await whyRefused(error, this.refused), { cause: error });
      }
    };
  }

  async close(): Promise<void> {
    await this.release?.();
  }

  /** Files that were only looked at are not copied. */
  private worthSaving(head: Head): boolean {
    this.untouched ??= enteredIn({ ...head, serials: {} });
    return this.id !== undefined || this.lastHead !== "" || enteredIn(head) !== this.untouched;
  }
}
