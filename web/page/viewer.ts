// The two directions of src/viewer/bridge.cpp.
import type { Answer } from "../engine/protocol.ts";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Control extends Rectangle {
  label: string;
  enabled: boolean;
  /** False if it is scrolled out of view. */
  visible: boolean;
}

export interface Screen {
  texts: string[];
  controls: Control[];
}

export type PickKind = "files" | "folder" | "labels" | "text";

export interface Host {
  send(command: string): void;
  query(name: string, ticket: number): void;
  call(service: string, request: string): void;
  editText(label: string, text: string, place: Rectangle): void;
  showTheme(dark: boolean): void;
}

export interface Viewer {
  hasGraphics(): boolean;
  useTheme(dark: boolean): void;
  setState(json: string): void;
  setProgress(json: string): void;
  answer(ticket: number, answer: Answer): void;
  finishTextEntry(text: string): void;
  textPicked(name: string, text: string): void;
  publish(topic: string, json: string): void;
  showProblem(message: string): void;
  resetView(): void;
  /** Whether a query is unanswered. */
  waiting(): boolean;
  /** Returns whether input is waiting for another frame. */
  frame(): boolean;
  screen(): Screen;
}

/** `window.cellproof`, through which tests read the page. */
export interface TestHook {
  screen(): Screen;
  /** The engine's last state, as JSON. */
  state(): string;
  /** Whether the screen shows all that has happened so far. */
  settled(): boolean;
}

declare function createViewer(options: {
  canvas: HTMLCanvasElement;
  host: Host;
}): Promise<{ Viewer: new (regularFont: ArrayBuffer, semiboldFont: ArrayBuffer) => Viewer }>;

async function fetchFont(weight: string): Promise<ArrayBuffer> {
  const response = await fetch(`SourceSans3-${weight}.ttf`);
  if (!response.ok) throw new Error(`${response.url} is missing.`);
  return response.arrayBuffer();
}

export async function loadViewer(canvas: HTMLCanvasElement, host: Host): Promise<Viewer> {
  const [module, regular, semibold] = await Promise.all([
    createViewer({ canvas, host }),
    fetchFont("Regular"),
    fetchFont("Semibold"),
  ]);
  const viewer = new module.Viewer(regular, semibold);
  if (!viewer.hasGraphics()) {
    throw new Error(
      "It needs WebGL2. Turn on graphics acceleration in the browser's settings, or use another browser.",
    );
  }
  return viewer;
}
