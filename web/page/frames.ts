import { canvas } from "./elements.ts";

// A click changes the state in one frame, is drawn in the next, and a new popup has its size in the third.
const framesAfterChange = 3;

/** Draws a few frames after each change or input, and then nothing. */
export class Frames {
  private left = 0;

  /** `draw` returns whether it needs more frames. */
  constructor(private readonly draw: () => boolean) {
    const inputs = [
      "pointermove",
      "pointerdown",
      "pointerup",
      "pointerout",
      "pointercancel",
      "wheel",
      "keydown",
      "keyup",
      "resize",
      "blur",
    ];
    for (const type of inputs) addEventListener(type, () => this.wake(), { capture: true, passive: true });

    // SDL cancels the default action of whatever it hears, focusing and the browser's shortcuts included.
    canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
    const keepForBrowser = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key)) event.stopPropagation();
    };
    addEventListener("keydown", keepForBrowser, { capture: true });
  }

  get idle(): boolean {
    return this.left === 0;
  }

  wake(frames = framesAfterChange): void {
    if (this.idle) requestAnimationFrame(() => this.tick());
    this.left = Math.max(this.left, frames);
  }

  private tick(): void {
    if (this.draw()) this.left = framesAfterChange;
    if (--this.left > 0) requestAnimationFrame(() => this.tick());
  }
}
