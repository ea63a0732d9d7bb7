// Joins the viewer, an engine and the parts of the page that a canvas cannot be.
import type { Answer, Command } from "../engine/protocol.ts";
import { messageOf } from "../engine/failures.ts";
import { canvas, element, showFailure } from "./elements.ts";
import type { EngineListener } from "./engine-client.ts";
import { Frames } from "./frames.ts";
import { drawGlyph } from "./glyphs.ts";
import { editText } from "./text-entry.ts";
import { fetchSiteFile, loadViewer, type FileSource, type Host, type TestHook, type Viewer } from "./viewer.ts";

/** What the viewer needs of an engine. */
export interface EngineLink {
  send(command: Command): void;
  /** Whether a command is not yet part of the state. */
  readonly commandsPending: boolean;
  query(name: string): Promise<Answer>;
}

/** The state of src/model/state.hpp. */
export interface State {
  revision: number;
  epoch: number;
  activity: "idle" | "surveying" | "running";
  error: string | null;
  input: { name: string; simulated: boolean; cells: number } | null;
  complete: boolean;
  key: "none" | "sealed" | "open";
  [field: string]: unknown;
}

/** Whether a state brings only the next results of a run. */
export function continuesRun(before: State | null, state: State): boolean {
  return before?.activity === "running" && state.activity === "running" && before.key === state.key && !state.error;
}

export class Page<Engine extends EngineLink = EngineLink> {
  readonly engine: Engine;
  state: State | null = null;
  /** Fails if the viewer cannot start, as without WebGL2. */
  readonly started: Promise<{ viewer: Viewer; frames: Frames }>;
  /** A run sends several states between frames, and only the last is worth parsing. */
  private stateForNextFrame?: string;
  private readonly services = new Map<string, (request: never) => unknown>();
  private readonly listeners = new Set<(state: State) => void>();
  private readonly frameListeners: ((viewer: Viewer) => void)[] = [];

  /** The engine and the viewer load side by side, and `update` holds back what the engine says too early. */
  constructor(connect: (listener: EngineListener) => Engine, files: FileSource = fetchSiteFile) {
    this.engine = connect({
      state: (json) => {
        const state = JSON.parse(json) as State;
        const routine = continuesRun(this.state, state);
        this.state = state;
        this.withViewer((viewer, frames) => {
          this.stateForNextFrame = routine ? json : undefined;
          if (routine) return frames.wakeSoon();
          viewer.setState(json);
          frames.wake();
        });
        for (const listener of [...this.listeners]) listener(state);
      },
      progress: (json) =>
        this.withViewer((viewer, frames) => {
          viewer.setProgress(json);
          frames.wakeSoon("progress");
        }),
      caughtUp: () => this.withViewer((_, frames) => frames.wake()),
      crash: (message) => showFailure(`The analysis stopped, and cannot go on. Your files are unchanged. ${message}`),
    });
    this.started = this.start(files);
    this.started.catch((error: unknown) => showFailure(`Cellproof could not start. ${messageOf(error)}`));
  }

  /** Returns the way to stop listening. */
  onState(listener: (state: State) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  onFrame(listener: (viewer: Viewer) => void): void {
    this.frameListeners.push(listener);
  }

  /** Resolves with the first state from now on that passes the test. */
  nextState(test: (state: State) => boolean = () => true): Promise<State> {
    return new Promise((resolve) => {
      const stop = this.onState((state) => {
        if (!test(state)) return;
        stop();
        resolve(state);
      });
    });
  }

  /** The engine's answer, once any work on it is done. */
  async answer(query: string): Promise<Exclude<Answer, undefined>> {
    for (;;) {
      const changed = this.nextState();
      const answer = await this.engine.query(query);
      if (answer !== undefined) return answer;
      await changed;
    }
  }

  /** Serves `host::call(name, request)` in the viewer. An error is shown to the user. */
  provide(name: string, service: (request: never) => unknown): void {
    this.services.set(name, service);
  }

  /** Sets `app.page[topic]` in the viewer. */
  publish(topic: string, value: unknown): void {
    this.update((viewer) => viewer.publish(topic, JSON.stringify(value)));
  }

  showProblem(message: string): void {
    this.update((viewer) => viewer.showProblem(message));
  }

  update(change: (viewer: Viewer) => void): void {
    this.withViewer((viewer, frames) => {
      change(viewer);
      frames.wake();
    });
  }

  async call(name: string, request: object): Promise<void> {
    const service = this.services.get(name);
    if (!service) throw new Error("This page cannot do that. Open the data in Cellproof itself.");
    await service(request as never);
  }

  private withViewer(use: (viewer: Viewer, frames: Frames) => void): void {
    this.started.then(
      ({ viewer, frames }) => use(viewer, frames),
      () => undefined,
    );
  }

  private passAnswer(ticket: number, answer: Answer): void {
    this.withViewer((viewer, frames) => {
      const changed = viewer.answer(ticket, answer ?? null);
      if (this.state?.activity !== "running") frames.wake();
      else if (changed) frames.wake(1);
      else frames.wakeSoon();
    });
  }

  private async start(files: FileSource): Promise<{ viewer: Viewer; frames: Frames }> {
    const host: Host = {
      send: (json) => this.engine.send(JSON.parse(json) as Command),
      commandsPending: () => this.engine.commandsPending,
      query: (name, ticket) => void this.engine.query(name).then((answer) => this.passAnswer(ticket, answer)),
      call: (name, request) =>
        void this.call(name, JSON.parse(request) as object).catch((error: unknown) =>
          this.showProblem(messageOf(error)),
        ),
      editText: (...field) =>
        void editText(...field).then((text) => this.update((viewer) => viewer.finishTextEntry(text))),
      drawGlyph,
      showTheme: (dark) => (document.documentElement.style.colorScheme = dark ? "dark" : "light"),
    };
    const viewer = await loadViewer(canvas, host, files);
    viewer.useTheme(matchMedia("(prefers-color-scheme: dark)").matches);
    const frames = new Frames((painted) => {
      try {
        if (this.stateForNextFrame) viewer.setState(this.stateForNextFrame);
        this.stateForNextFrame = undefined;
        const more = viewer.frame(painted);
        for (const listener of this.frameListeners) listener(viewer);
        return more;
      } catch (error) {
        showFailure(`The display stopped. Your files are unchanged. ${messageOf(error)}`);
        throw error;
      }
    });
    frames.wake();
    element("notice").hidden = element("reload").hidden;
    canvas.focus();
    const hook: TestHook = {
      screen: () => viewer.screen(),
      places: () => viewer.places(),
      state: () => JSON.stringify(this.state),
      settled: () => frames.idle && !viewer.waiting() && !this.engine.commandsPending,
    };
    Object.assign(window, { cellproof: hook });
    return { viewer, frames };
  }
}
