// The canvas's dealings with the browser: a lost context, the keyboard's focus, and figures and tables as files.
import { canvas, element, showFailure } from "./elements.ts";
import { download } from "./files.ts";
import type { Page } from "./page.ts";

const pngScale = 4;
// Safari refuses a larger canvas.
const mostPngPixels = 4096 * 4096;
const restorePatience = 5000;

/** What a reader must know of the study, once a figure or table has left the page. */
function caveats(page: Page): { word: string; sentence: string }[] {
  const summary = page.state?.summary as { exploratory?: boolean } | null | undefined;
  return [
    { applies: page.state?.input?.simulated, word: "simulated", sentence: "Simulated cells." },
    { applies: summary?.exploratory, word: "exploratory", sentence: "Exploratory: changed after the key was opened." },
  ].filter(({ applies }) => applies);
}

function fileName(page: Page, title: string, format: string): string {
  const words = (title.toLowerCase().match(/[\p{L}\p{N}]{1,20}/gu) ?? ["figure"]).slice(0, 9);
  return `${[...new Set([...caveats(page).map(({ word }) => word), ...words])].join("-")}.${format}`;
}

function addFootnote(svg: SVGSVGElement, note: string): void {
  const height = svg.height.baseVal.value + 20;
  svg.setAttribute("height", String(height));
  svg.setAttribute("viewBox", `0 0 ${svg.width.baseVal.value} ${height}`);
  const text = svg.ownerDocument.createElementNS(svg.namespaceURI, "text");
  for (const [name, value] of Object.entries({ x: 12, y: height - 12, fill: "#945a00" })) {
    text.setAttribute(name, String(value));
  }
  text.textContent = note;
  svg.append(text);
}

/** Paints the paths and texts of src/figure/svg.cpp. The content security policy forbids loading the SVG as an image. */
function pngOf(svg: SVGSVGElement): Promise<Blob> {
  const [width, height] = [svg.width.baseVal.value, svg.height.baseVal.value];
  const scale = Math.min(pngScale, Math.sqrt(mostPngPixels / (width * height)));
  const picture = new OffscreenCanvas(width * scale, height * scale);
  const pen = picture.getContext("2d");
  if (!pen) throw new Error("The browser has no room for this PNG. Download the SVG instead.");
  pen.scale(scale, scale);
  for (const shape of svg.children) {
    const read = (name: string): string | null => shape.getAttribute(name) ?? svg.getAttribute(name);
    pen.fillStyle = pen.strokeStyle = read("stroke") ?? read("fill") ?? "";
    pen.globalAlpha = Number(read("stroke-opacity") ?? read("fill-opacity") ?? 1);
    if (shape.tagName === "rect") {
      pen.fillRect(0, 0, width, height);
    } else if (shape.tagName === "text") {
      const anchor = read("text-anchor");
      pen.font = `${read("font-weight") ?? ""} ${read("font-size")}px ${read("font-family")}`;
      pen.textAlign = anchor === "middle" ? "center" : anchor === "end" ? "right" : "left";
      pen.fillText(shape.textContent ?? "", Number(read("x")), Number(read("y")));
    } else if (read("stroke")) {
      pen.lineWidth = Number(read("stroke-width"));
      pen.lineCap = read("stroke-linecap") ? "round" : "butt";
      pen.stroke(new Path2D(read("d") ?? ""));
    } else {
      pen.fill(new Path2D(read("d") ?? ""));
    }
  }
  return picture.convertToBlob();
}

function provideDownloads(page: Page): void {
  page.provide("save_figure", async (figure: { title: string; format: "svg" | "png"; svg: string }) => {
    const svg = new DOMParser().parseFromString(figure.svg, "image/svg+xml").documentElement;
    if (!(svg instanceof SVGSVGElement)) throw new Error("This figure could not be saved.");
    const sentences = caveats(page).map(({ sentence }) => sentence);
    if (sentences.length > 0) addFootnote(svg, sentences.join(" "));
    const content = figure.format === "png" ? await pngOf(svg) : new XMLSerializer().serializeToString(svg);
    download(fileName(page, figure.title, figure.format), content);
  });
  page.provide("save_table", ({ title, csv }: { title: string; csv: string }) =>
    // Without the byte order mark, Excel garbles accents.
    download(fileName(page, title, "csv"), `\uFEFF${csv}`),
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
