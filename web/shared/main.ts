// The script of a shared page: the viewer, with a recording in place of the engine.
import { messageOf } from "../engine/failures.ts";
import { element, showFailure } from "../page/elements.ts";
import { startGraphics } from "../page/graphics.ts";
import { Page } from "../page/page.ts";
import { startReport } from "../page/report.ts";
import { startSaving } from "../page/saving.ts";
import { keepViewInLink, linkedView } from "../page/view-link.ts";
import type { View } from "../page/viewer.ts";
import { inflated, Recording } from "../recording/unpacking.ts";
import { Replay } from "./replay.ts";

function embedded(name: string): Uint8Array<ArrayBuffer> {
  const text = atob(element(`embedded-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

async function embeddedFile(name: string): Promise<ArrayBuffer> {
  return (await inflated(embedded(name))).buffer;
}

async function start(): Promise<void> {
  const recording = await Recording.open(embedded("recording"));
  document.fonts.add(new FontFace("Source Sans 3", await embeddedFile("SourceSans3-Regular.ttf")));
  const page = new Page((listener) => new Replay(recording, listener), embeddedFile);
  startGraphics(page);
  startReport(page);
  startSaving(page);
  const { shared } = await page.nextState();
  const view = linkedView() ?? (shared as { view: View }).view;
  page.update((viewer) => viewer.setView(view));
  keepViewInLink(page);
}

start().catch((error: unknown) =>
  showFailure(`This page is damaged, or the browser is too old for it. Ask for the file again. ${messageOf(error)}`),
);
