// The piece of saved work that mirrors the open study.
import type { Answer, NamedFile } from "../engine/protocol.ts";
import { claimPiece, writePiece, type Listing, type PartChanges, type PartKey, type Release } from "./work-store.ts";

/** The answer to `saved/head`: see docs/saved-work.md. */
export interface Head {
  opening: { serial: number; work?: string };
  paths: string[];
  serials: Record<string, number>;
  outline: { plan: unknown; author_notes: string };
  listing: Listing;
}

export interface Source {
  query(name: string): Promise<Answer>;
  queryBlob(name: string): Promise<Blob | null>;
  fileAt(path: string): NamedFile | undefined;
}

export class OpenWork {
  private id?: string;
  private release?: Release;
  private sizes = new Map<PartKey, number>();
  private serials: Record<string, number> = {};
  private lastHead = "";
  private untouched?: string;
  private failed = false;

  /** Continues a piece that this tab has claimed. */
  static resuming(id: string, release: Release, parts: Map<PartKey, NamedFile>): OpenWork {
    const sizes = new Map([...parts].map(([key, { file }]) => [key, file.size]));
    return Object.assign(new OpenWork(), { id, release, sizes });
  }

  /**
   * Fetches what has changed from the engine, and returns the write that stores it, if there is one. The two are apart
   * so that a slow write, such as the copy of a large input, cannot hold up the fetching until the study is gone.
   */
  async capture(text: string, head: Head, source: Source): Promise<(() => Promise<void>) | undefined> {
    if (this.failed || text === this.lastHead || !this.worthSaving(head)) return;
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
      if (!file) {
        this.failed = true;
        return () => Promise.reject(new Error("One of its files is not known to the page."));
      }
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
      if (this.failed) return;
      try {
        if (!isSecureContext) throw new Error("That takes an https or localhost address.");
        this.id ??= crypto.randomUUID();
        this.release ??= await claimPiece(this.id);
        await writePiece({ ...head.listing, id: this.id, savedAt: Date.now(), bytes, head: text }, changes);
      } catch (error) {
        // Later changes build on this one, so what is stored stays as it is.
        this.failed = true;
        throw error;
      }
    };
  }

  async close(): Promise<void> {
    await this.release?.();
  }

  /** Files that were only looked at are not copied. */
  private worthSaving({ outline, paths, serials }: Head): boolean {
    const entered = JSON.stringify([outline.plan, outline.author_notes, paths]);
    this.untouched ??= entered;
    return this.sizes.size > 0 || this.lastHead !== "" || entered !== this.untouched || Object.keys(serials).length > 0;
  }
}
