import { canvas } from "./elements.ts";

// A click changes the state in one frame and is drawn in the next. What that opens can ask for more, which is drawn in
// the third, and its scroll bar appears in the fourth.
const framesAfterChange = 4;
// Without a graphics card, every frame takes its time from the engine.
const pausesMs = { result: 400, progress: 1000 };
// Quick stages end within this, and share a frame.
const shortestPauseMs = 60;

/** SDL hears Shift only while the canvas has the focus, but Shift+Tab carries the focus in and out. */
function relayShift(event: KeyboardEvent): void {
  const relay = (code: string, location: number): boolean =>
    canvas.dispatchEvent(
      new KeyboardEvent(event.type, { key: "Shift", keyCode: 16, code, location, shiftKey: event.shiftKey }),
    );
  if (event.type === "keydown" && event.key === "Tab" && event.shiftKey) relay("ShiftLeft", 1);
  if (event.type === "keyup" && event.key === "Shift" && event.isTrusted) {
    relay("ShiftLeft", 1);
    relay("ShiftRight", 2);
  }
}

/** Draws a few frames after each change or input, and then nothing. */
export class Frames {
  private left = 0;
  private paintedAt = 0;
  private timerDue = 0;
  private timer?: ReturnType<typeof setTimeout>;

  /** `draw` returns whether it needs more frames. */
  constructor(private readonly draw: (painted: boolean) => boolean) {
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
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, relayShift, { capture: true });

    // These bubble up after SDL has heard them.
    for (const type of ["mousedown", "mouseup", "touchend"]) addEventListener(type, () => this.takeInput());
    addEventListener("keydown", (event) => {
      if (event.target !== canvas) return;
      this.takeInput();
      // The Space that opened a field must not be typed into it.
      if (document.activeElement !== canvas) event.preventDefault();
    });
  }

  get idle(): boolean {
    return this.left === 0 && this.timer === undefined;
  }

  wake(frames = framesAfterChange): void {
    if (this.left === 0) requestAnimationFrame(() => this.tick());
    this.left = Math.max(this.left, frames);
  }

  /** For news that can wait: one frame shows all that comes within a pause after the last. */
  wakeSoon(news: keyof typeof pausesMs = "result"): void {
    const due = Math.max(this.paintedAt + pausesMs[news], performance.now() + shortestPauseMs);
    if (this.timer !== undefined && this.timerDue <= due) return;
    clearTimeout(this.timer);
    this.timerDue = due;
    this.timer = setTimeout(() => this.wake(1), due - performance.now());
  }

  /**
   * Acts on input within its event. Safari opens a file dialog or an on-screen keyboard only then, and a field has the
   * focus before the next key comes.
   */
  private takeInput(): void {
    while (this.draw(false));
    // What the input opened now asks for its answers, which mostly arrive before it is first painted.
    this.draw(false);
    this.wake();
  }

  private tick(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.paintedAt = performance.now();
    if (this.draw(true)) this.left = framesAfterChange;
    if (--this.left > 0) requestAnimationFrame(() => this.tick());
  }
}
