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

/** What the user is looking at. `map` and `colouring` are queries, or empty for the default. */
export interface View {
  step: string;
  tab: string;
  map: string;
  colouring: string;
}

/** Gives a file that the viewer needs. */
export type FileSource = (name: string) => Promise<ArrayBuffer>;

export interface Host {
  send(command: string): void;
  commandsPending(): boolean;
  query(name: string, ticket: number): void;
  call(service: string, request: string): void;
  editText(label: string, text: string, place: Rectangle): void;
  showTheme(dark: boolean): void;
  drawGlyph(code: number, bold: boolean, size: number, baseline: number, height: number): Uint8Array;
}

export interface Viewer {
  hasGraphics(): boolean;
  useTheme(dark: boolean): void;
  setState(json: string): void;
  setProgress(json: string): void;
  /** Returns whether it differs from the answer before it. */
  answer(ticket: number, answer: Answer): boolean;
  finishTextEntry(text: string): void;
  textPicked(name: string, text: string): void;
  publish(topic: string, json: string): void;
  showProblem(message: string): void;
  resetView(): void;
  view(): View;
  setView(view: View): void;
  /** Every tab that this study has. */
  places(): [step: string, tab: string][];
  /** Whether a query is unanswered. */
  waiting(): boolean;
  /** Returns whether input is waiting for another frame. */
  frame(painted: boolean): boolean;
  screen(): Screen;
}

/** `window.cellproof`, through which tests read the page. */
export interface TestHook {
  screen(): Screen;
  places: Viewer["places"];
  /** The engine's last state, as JSON. */
  state(): string;
  /** Whether the screen shows all that has happened so far. */
  settled(): boolean;
}

declare function createViewer(options: {
  canvas: HTMLCanvasElement;
  host: Host;
  wasmBinary: ArrayBuffer;
}): Promise<{ Viewer: new (regularFont: ArrayBuffer, semiboldFont: ArrayBuffer) => Viewer }>;

export async function fetchSiteFile(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${response.url} is missing.`);
  return response.arrayBuffer();
}

export async function loadViewer(canvas: HTMLCanvasElement, host: Host, read: FileSource): Promise<Viewer> {
  const [module, regular, semibold] = await Promise.all([
    read("viewer.wasm").then((wasmBinary) => createViewer({ canvas, host, wasmBinary })),
    read("SourceSans3-Regular.ttf"),
    read("SourceSans3-Semibold.ttf"),
  ]);
  const viewer = new module.Viewer(regular, semibold);
  if (!viewer.hasGraphics()) {
    throw new Error(
      "It needs WebGL2. Turn on graphics acceleration in the browser's settings, or use another browser.",
    );
  }
  return viewer;
}
