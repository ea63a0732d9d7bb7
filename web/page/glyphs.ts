let context: CanvasRenderingContext2D | null = null;

/** How far a character of the system's font covers each pixel, row by row. It is as wide as its advance. */
export function drawGlyph(code: number, bold: boolean, size: number, baseline: number, height: number): Uint8Array {
  context ??= Object.assign(document.createElement("canvas"), { width: 512, height: 256 }).getContext("2d", {
    willReadFrequently: true,
  });
  if (!context) throw new Error("The browser cannot draw text.");
  const character = String.fromCodePoint(code);
  context.font = `${bold ? 600 : 400} ${size}px sans-serif`;
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.fillText(character, 0, baseline);
  const width = Math.max(1, Math.ceil(context.measureText(character).width));
  const { data } = context.getImageData(0, 0, width, height);
  return Uint8Array.from({ length: width * height }, (_, pixel) => data[4 * pixel + 3] ?? 0);
}
