// A figure's SVG as a PNG for print.

const dotsPerInch = 300;
// Safari refuses a larger canvas.
const mostPixels = 4096 * 4096;
/** The signature and the IHDR chunk. */
const headLength = 33;

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Adds the pHYs chunk, from which other programs take the size on paper. It replaces one that the browser wrote. */
function withDensity(png: ArrayBuffer, pixelsPerMetre: number): Blob {
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  fields.setUint32(8, pixelsPerMetre);
  fields.setUint32(12, pixelsPerMetre);
  fields.setUint8(16, 1);
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  const parts: BlobPart[] = [png.slice(0, headLength), chunk];
  const given = new DataView(png);
  for (let start = headLength, end; start < png.byteLength; start = end) {
    end = start + 12 + given.getUint32(start);
    if (given.getUint32(start + 4) !== fields.getUint32(4)) parts.push(png.slice(start, end));
  }
  return new Blob(parts);
}

function paint(pen: OffscreenCanvasRenderingContext2D, shape: Element, svg: Element): void {
  const read = (name: string): string | null => shape.getAttribute(name) ?? svg.getAttribute(name);
  pen.fillStyle = pen.strokeStyle = read("stroke") ?? read("fill") ?? "";
  pen.globalAlpha = Number(read("stroke-opacity") ?? read("fill-opacity") ?? 1);
  if (shape.tagName === "text") {
    const anchor = read("text-anchor");
    pen.font = `${read("font-style") ?? ""} ${read("font-weight") ?? ""} ${read("font-size")}px ${read("font-family")}`;
    pen.textAlign = anchor === "middle" ? "center" : anchor === "end" ? "right" : "left";
    pen.translate(Number(read("x")), Number(read("y")));
    if (read("transform")) pen.rotate(-Math.PI / 2);
    pen.fillText(shape.textContent ?? "", 0, 0);
  } else if (read("stroke")) {
    pen.lineWidth = Number(read("stroke-width"));
    pen.lineCap = read("stroke-linecap") ? "round" : "butt";
    pen.lineJoin = "round";
    pen.stroke(new Path2D(read("d") ?? ""));
  } else if (shape.tagName === "path") {
    pen.fill(new Path2D(read("d") ?? ""));
  }
}

/** Paints the paths and texts of src/figure/svg.cpp. The content security policy forbids loading the SVG as an image. */
export async function pngOf(source: string): Promise<Blob> {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) throw new Error("This figure could not be saved.");
  const { width, height } = svg.viewBox.baseVal;
  const metres = svg.width.baseVal.valueInSpecifiedUnits / 1000;
  const scale = Math.min((metres * dotsPerInch) / 0.0254 / width, Math.sqrt(mostPixels / (width * height)));
  const picture = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  const pen = picture.getContext("2d", { alpha: false });
  if (!pen) throw new Error("The browser has no room for this PNG. Download the SVG instead.");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, picture.width, picture.height);
  for (const shape of svg.children) {
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    paint(pen, shape, svg);
  }
  return withDensity(await (await picture.convertToBlob()).arrayBuffer(), Math.round((width * scale) / metres));
}
