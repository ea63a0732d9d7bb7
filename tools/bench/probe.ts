// Runs in the page before the page's own scripts, and times them from outside.
import type { FromWorker, ToWorker } from "../../web/engine/protocol.ts";
import type { State } from "../../web/page/page.ts";
import type { Screen, TestHook } from "../../web/page/viewer.ts";

declare const cellproof: TestHook;

/** Each wait starts before the input that it times, and gives the seconds from that input. */
export interface Probe {
  studied(): Promise<{ survey: number; total: number }>;
  groupsShown(): Promise<number>;
  /** Null if the data has no such gene. */
  geneShown(): Promise<number | null>;
  /** The milliseconds of each frame since the last call, with the messages that were handled before it. */
  takeFrames(): number[];
  /** For what the page does not offer then: a plan before the files, and a freeze without a key. */
  send(command: { do: string; name?: string }): void;
}

const nextFrame = requestAnimationFrame.bind(window);
const frames: number[] = [];
const workers: Worker[] = [];
let handling = 0;
let lastInput = 0;
let onMessage: ((message: FromWorker) => void) | undefined;
let onFrame: (() => void) | undefined;

const secondsSinceInput = () => (performance.now() - lastInput) / 1000;
for (const type of ["drop", "pointerup", "keydown"]) {
  addEventListener(type, ({ timeStamp }) => (lastInput = timeStamp), { capture: true });
}

window.requestAnimationFrame = (draw) =>
  nextFrame((time) => {
    const start = performance.now();
    draw(time);
    frames.push(handling + performance.now() - start);
    handling = 0;
    onFrame?.();
  });

window.Worker = class extends Worker {
  constructor(url: string | URL) {
    super(url);
    workers.push(this);
    let start = 0;
    this.addEventListener("message", () => (start = performance.now()));
    // This listener comes after the page's own, and so after the promises that the page's settles.
    queueMicrotask(() =>
      this.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
        handling += performance.now() - start;
        onMessage?.(data);
      }),
    );
  }
};

function studied(): ReturnType<Probe["studied"]> {
  return new Promise((resolve, reject) => {
    let survey: number | undefined;
    onMessage = (message) => {
      if (message.type === "crash") reject(new Error(message.message));
      if (message.type !== "state") return;
      const state = JSON.parse(message.json) as State;
      if (state.error !== null || state.question) reject(new Error(state.error ?? JSON.stringify(state.question)));
      if (state.input === null) return;
      // A sealed key keeps the study from starting by itself.
      if (survey === undefined && state.activity === "idle") probe.send({ do: "run" });
      survey ??= secondsSinceInput();
      if (state.activity === "idle" && state.complete) resolve({ survey, total: secondsSinceInput() });
    };
  });
}

/** A frame is on screen when the browser is ready for the next one. */
function screenShows(wanted: (screen: Screen) => boolean): Promise<number> {
  return new Promise((resolve) => {
    onFrame = () => {
      if (!wanted(cellproof.screen())) return;
      onFrame = undefined;
      nextFrame(() => resolve(secondsSinceInput()));
    };
  });
}

const hasText = ({ texts }: Screen, start: string) => texts.some((text) => text.startsWith(start));
const lacksGene = (screen: Screen) => hasText(screen, "There is no gene");

const probe: Probe = {
  studied,
  groupsShown: () => screenShows(({ controls }) => controls.some(({ label }) => /^Highlight \d+ \S/.test(label))),
  async geneShown() {
    const hasRamp = (screen: Screen) => hasText(screen, "Gene: ") && hasText(screen, "≥ ");
    const seconds = await screenShows((screen) => hasRamp(screen) || lacksGene(screen));
    return lacksGene(cellproof.screen()) ? null : seconds;
  },
  takeFrames: () => frames.splice(0),
  send: (command) => workers[0]?.postMessage({ type: "command", command, stopUrl: "" } satisfies ToWorker),
};
Object.assign(window, { probe });
