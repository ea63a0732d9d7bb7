// What the page shows of saved work: the list, a link's offer to resume, and whether the open study is safe.
import { messageOf } from "../engine/failures.ts";
import { element } from "./elements.ts";
import type { Head } from "./open-work.ts";
import type { Page } from "./page.ts";
import { pageLink } from "./urls.ts";
import { listPieces, type Piece } from "./work-store.ts";

function describePiece({ id, name, cells, plan, complete, sealed, savedAt, bytes }: Piece) {
  const when = new Date(savedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return { id, name, cells, plan, complete, sealed, when, size: `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB` };
}

export class WorkList {
  private pieces: Piece[] = [];
  /** Only what was saved before this load is offered. */
  private readonly loadedAt = Date.now();
  private offering = true;
  private status: "unsaved" | "saved" | "failed" = "unsaved";
  private persistent = false;
  private askedToPersist = false;

  constructor(private readonly page: Page) {
    page.provide("decline_work", () => this.stopOffering());
    addEventListener("focus", () => void this.refresh());
    void this.refresh();
  }

  /** A refused store is reported when there is something to save, and not before. */
  async refresh(): Promise<void> {
    try {
      this.pieces = await listPieces();
      this.persistent = await navigator.storage.persisted();
    } catch {
      this.persistent = false;
    }
    this.show();
  }

  /** Another study is open, or none. */
  showOpening(opening: Head["opening"] | undefined): void {
    this.status = "unsaved";
    this.offering &&= opening?.link === pageLink && opening.work === undefined;
    this.show();
  }

  showSaved(): void {
    if (this.status === "saved") return;
    if (this.status === "failed") this.page.showProblem("");
    this.status = "saved";
    this.show();
    if (this.askedToPersist) return;
    this.askedToPersist = true;
    // Firefox asks the user, who may never answer.
    navigator.storage.persist().then(
      (granted) => {
        this.persistent = granted;
        this.show();
      },
      () => undefined,
    );
  }

  /** Says so once, until a write succeeds again. */
  showFailure(cause: string): void {
    if (this.status === "failed") return;
    this.status = "failed";
    this.show();
    this.page.showProblem(`This study is not being saved, so a reload would lose it. ${cause}`);
  }

  private stopOffering(): void {
    this.offering = false;
    this.show();
  }

  private show(): void {
    const { page, status, persistent } = this;
    const offer = this.pieces.find(
      ({ link, savedAt }) => this.offering && link === pageLink && savedAt < this.loadedAt,
    );
    // No need to wait for a large download, whose cover hides the viewer's offer.
    const button = element("download-resume");
    button.hidden = !offer;
    button.onclick = () =>
      page.call("resume_work", { id: offer?.id }).catch((error: unknown) => page.showProblem(messageOf(error)));
    const pieces = this.pieces.map(describePiece);
    page.publish("saved_work", { pieces, offer: offer && describePiece(offer), status, persistent });
  }
}
