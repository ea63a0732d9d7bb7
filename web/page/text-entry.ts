import { canvas, element } from "./elements.ts";
import type { Rectangle } from "./viewer.ts";

const input = element("text-entry", HTMLInputElement);

/** Lays a real input over the canvas, so that paste, accents and on-screen keyboards work. Escape keeps `text`. */
export function editText(label: string, text: string, place: Rectangle): Promise<string> {
  Object.assign(input.style, {
    left: `${place.x}px`,
    top: `${place.y}px`,
    width: `${place.width}px`,
    height: `${place.height}px`,
  });
  input.setAttribute("aria-label", label);
  input.value = text;
  input.hidden = false;
  input.focus();
  input.select();

  const leave = (): void => canvas.focus({ preventScroll: true });
  // The field below moves when its panel scrolls or the window changes size.
  canvas.onwheel = onresize = leave;
  input.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Tab", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") input.value = text;
    event.preventDefault();
    leave();
  };
  // The viewer must hear the release of the key that opened the field, or it takes that key for held.
  input.onkeyup = (event) => canvas.dispatchEvent(new KeyboardEvent("keyup", event));
  return new Promise((resolve) => {
    input.onblur = () => {
      input.hidden = true;
      resolve(input.value.trim());
    };
  });
}
