// Shows the engine's HTML report: over the canvas on request, and in its place where there is no WebGL2.
import { messageOf } from "../engine/failures.ts";
import { canvas, element, make } from "./elements.ts";
import type { Page } from "./page.ts";
import { plainControls } from "./plain-controls.ts";

export function startReport(page: Page): void {
  const [link, view, content] = [element("report-link"), element("report-view"), element("report-content")];
  // The page's policy forbids a <style> element, but not a sheet that a script makes.
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  let shown: string | null | undefined;

  async function refresh(): Promise<void> {
    const answer = await page.answer("report");
    const html = typeof answer === "string" ? answer : null;
    // Replacing it would lose a screen reader's place.
    if (html === shown) return;
    shown = html;
    if (html === null) {
      content.replaceChildren(make("p", {}, "There is nothing to report yet. Open some data, and run the study."));
      return;
    }
    const [style = "", article = ""] = html.replace("<style>", "").split("</style>");
    sheet.replaceSync(style);
    content.innerHTML = article;
  }

  function show(open: boolean): void {
    view.hidden = !open;
    link.hidden = canvas.inert = open;
  }

  function back(): void {
    if (canvas.hidden) return;
    show(false);
    link.focus();
  }

  link.onclick = (event) => {
    event.preventDefault();
    show(true);
    content.focus({ preventScroll: true });
    void refresh();
  };
  page.provide("show_report", () => link.click());
  // The canvas keeps Tab for its own controls, so the link needs a key. Frames stops such keys at the window.
  addEventListener(
    "keydown",
    (event) => {
      if (event.target === canvas && event.altKey && event.code === "KeyR") link.click();
    },
    { capture: true },
  );
  element("report-back").onclick = back;
  element("report-print").onclick = () => print();
  view.onkeydown = (event) => {
    // The viewer listens on the window, and must not undo anything behind the report.
    event.stopPropagation();
    if (event.key === "Escape") back();
  };
  page.onState(({ activity }) => {
    if (!view.hidden && activity === "idle") void refresh();
  });

  page.started.catch((error: unknown) => {
    element("notice").hidden = element("report-back").hidden = canvas.hidden = true;
    view.prepend(plainControls(page, messageOf(error)));
    show(true);
    if (page.state) void refresh();
  });
}
