// The canvas's dealings with the browser: a lost context, the keyboard's focus, and figures and tables as files.
import { canvas, element, showFailure } from "./elements.ts";
import { download } from "./files.ts";
import type { Page } from "./page.ts";
import { pngOf } from "./png.ts";

const restorePatience = 5000;

function provideDownloads(page: Page): void {
  page.provide("save_png", async ({ name, svg }: { name: string; svg: string }) => download(name, await pngOf(svg)));
  // Each byte comes as the character of that number.
  page.provide("save_bytes", ({ name, bytes }: { name: string; bytes: string }) =>
    download(
      name,
      Uint8Array.from(bytes, (character) => character.charCodeAt(0)),
    ),
  );
}

/** The viewer draws nothing while the context is lost, and uploads everything again once it is back. */
function surviveLostContext(page: Page): void {
  const message = "The browser has turned off this page's graphics. The page goes on as soon as they are back.";
  let warning: ReturnType<typeof setTimeout> | undefined;
  canvas.addEventListener("webglcontextlost", (event) => {
    // Otherwise the browser never restores it.
    event.preventDefault();
    warning = setTimeout(() => showFailure(message), restorePatience);
  });
  canvas.addEventListener("webglcontextrestored", () => {
    clearTimeout(warning);
    if (element("notice-text").textContent === message) element("notice").hidden = true;
    page.update(() => undefined);
  });
}

/** Names the focused control for screen readers, and lets Tab leave the canvas at either end. */
function followFocus(page: Page): void {
  let edge = { first: false, last: false };
  page.provide("show_focus", ({ label, first, last }: { label: string; first: boolean; last: boolean }) => {
    canvas.setAttribute("aria-label", label || "Cellproof");
    edge = { first, last };
  });
  const leaveAtEdge = (event: KeyboardEvent): void => {
    if (event.target !== canvas || event.key !== "Tab" || !(event.shiftKey ? edge.first : edge.last)) return;
    event.stopPropagation();
    // Whoever comes back goes on round the controls.
    edge = { first: false, last: false };
  };
  addEventListener("keydown", leaveAtEdge, { capture: true });
}

export function startGraphics(page: Page): void {
  provideDownloads(page);
  surviveLostContext(page);
  followFocus(page);
}
