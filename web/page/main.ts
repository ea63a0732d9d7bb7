// Joins the viewer, the engine's Worker and the parts of the page that a canvas cannot be.
import type { Command, NamedFile } from "../engine/protocol.ts";
import { canvas, element, messageOf, showFailure } from "./elements.ts";
import { EngineClient } from "./engine-client.ts";
import { acceptDrops, download, pickFiles } from "./files.ts";
import { Frames } from "./frames.ts";
import { editText } from "./text-entry.ts";
import { cancelDownload, fetchFiles } from "./urls.ts";
import { loadViewer, type Host, type TestHook, type Viewer } from "./viewer.ts";

const largestText = 20e6;

let state = "null";
/** The labels of the link that opened the page, until the engine has cells to join them to. */
let linkedLabels: NamedFile | undefined;

const host: Host = {
  send(json) {
    const command = JSON.parse(json) as Command;
    if (command.do === "open_sample") linkedLabels = undefined;
    engine.send(command);
  },
  query: (name, ticket) => void engine.query(name).then((answer) => update((viewer) => viewer.answer(ticket, answer))),
  pick: (kind) => void receiveFiles(pickFiles(kind), kind === "labels"),
  openUrl: (text) => void openUrls(text.split(/\s+(?=https?:\/\/)/i)),
  pickText: () => void pickText(),
  saveText: download,
  saveFile: (name) => void saveFile(name),
  editText: (...field) => void editText(...field).then((text) => update((viewer) => viewer.finishTextEntry(text))),
  showTheme: (dark) => (document.documentElement.style.colorScheme = dark ? "dark" : "light"),
};

// The engine and the viewer load side by side, and `update` holds back what the engine says too early.
const engine = new EngineClient({
  state: (json) =>
    update((viewer) => {
      state = json;
      viewer.setState(json);
      addLinkedLabels();
    }),
  progress: (json) => update((viewer) => viewer.setProgress(json), 1),
  crash: (message) => showFailure(`The analysis stopped, and cannot go on. Your files are unchanged. ${message}`),
});
const started = start();
started.catch((error: unknown) => showFailure(`Cellproof could not start. ${messageOf(error)}`));

async function start(): Promise<{ viewer: Viewer; frames: Frames }> {
  const viewer = await loadViewer(canvas, host);
  viewer.useTheme(matchMedia("(prefers-color-scheme: dark)").matches);
  const frames = new Frames(() => {
    try {
      return viewer.frame();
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
    state: () => state,
    settled: () => frames.idle && !viewer.waiting(),
  };
  Object.assign(window, { cellproof: hook });
  return { viewer, frames };
}

function update(change: (viewer: Viewer) => void, framesNeeded?: number): void {
  void started.then(({ viewer, frames }) => {
    change(viewer);
    frames.wake(framesNeeded);
  });
}

async function pickText(): Promise<void> {
  const [picked] = await pickFiles("text");
  if (!picked) return;
  const text = picked.file.size <= largestText ? await picked.file.text() : undefined;
  update((viewer) => {
    if (text === undefined) viewer.showProblem(`${picked.name} is too large for a plan, panel or record (over 20 MB).`);
    else viewer.textPicked(picked.name, text);
  });
}

async function saveFile(name: string): Promise<void> {
  const content = await engine.query(`file/${name}`);
  if (typeof content === "string") download(name, content);
  else update((viewer) => viewer.showProblem(`There is no ${name} yet. Finish the study first.`));
}

function isTable({ name }: NamedFile): boolean {
  return /\.(csv|tsv|txt)(\.gz)?$/i.test(name);
}

async function receiveFiles(coming: Promise<NamedFile[]>, asLabels = false): Promise<void> {
  try {
    const [first, ...others] = await coming;
    if (!first) throw new Error("There are no files in it.");
    cancelDownload();
    linkedLabels = undefined;
    // One table dropped on open cells is meant to label them, not to replace them.
    const hasInput = Boolean((JSON.parse(state) as { input: unknown } | null)?.input);
    if (asLabels || (hasInput && others.length === 0 && isTable(first))) engine.addLabels(first);
    else engine.open([first, ...others]);
    update((viewer) => viewer.resetView());
  } catch (error) {
    update((viewer) => viewer.showProblem(`That could not be opened. ${messageOf(error)} Choose the files again.`));
  }
}

async function openUrls(data: string[], labels?: string): Promise<void> {
  try {
    if (data.length === 0) throw new Error("The link names labels but no counts. Add data=ADDRESS to it.");
    const files = await fetchFiles(labels ? [...data, labels] : data);
    if (!files) return;
    engine.open(files.slice(0, data.length));
    linkedLabels = files[data.length];
    update((viewer) => viewer.resetView());
  } catch (error) {
    update((viewer) => viewer.showProblem(messageOf(error)));
  }
}

function addLinkedLabels(): void {
  if (!linkedLabels) return;
  const { input, activity } = JSON.parse(state) as { input: unknown; activity: string };
  if (!input || activity !== "idle") return;
  engine.addLabels(linkedLabels);
  linkedLabels = undefined;
}

function openLinkedFiles(): void {
  const parameters = new URLSearchParams(location.search);
  const [data, labels] = [parameters.getAll("data").filter(Boolean), parameters.get("labels") ?? undefined];
  if (data.length > 0 || labels) void openUrls(data, labels);
}

update(openLinkedFiles);
acceptDrops((files) => void receiveFiles(files));
canvas.addEventListener("webglcontextlost", () => showFailure("The browser took away this page's graphics."));
