import { canvas, element } from "./elements.ts";
import type { Rectangle } from "./viewer.ts";

const input = element("text-entry", HTMLInputElement);
// Text that is still in the field has not been saved.
addEventListener(
  "beforeunload",
  (event) => !input.hidden && input.value !== input.defaultValue && event.preventDefault(),
);

/** Lays a real input over the canvas, so that paste, accents and on-screen keyboards work. Escape keeps `text`. */
export function editText(label: string, text: string, place: Rectangle): Promise<string> {
  Object.assign(input.style, {
    left: `${place.x}px`,
    top: `${place.y}px`,
    width: `${place.width}px`,
    height: `${place.height}px`,
  });
  input.setAttribute("aria-label", label);
  input.value = input.defaultValue = text;
  input.hidden = false;
  input.focus();
  input.select();

  const leave = (): void => canvas.focus({ preventScroll: true });
  // The field below moves when its panel scrolls or the window changes size.
  canvas.onwheel = leave;
  // An on-screen keyboard changes the height alone.
  const width = innerWidth;
  onresize = () => innerWidth === width || leave();
  input.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    // The Enter that opened the field may still be held.
    if (event.repeat) return;
    if (event.key === "Escape") input.value = text;
    leave();
    // The viewer moves the focus on.
    if (event.key === "Tab") canvas.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  // The viewer must hear the release of the key that opened the field, or it takes that key for held.
  input.onkeyup = (event) => canvas.dispatchEvent(new KeyboardEvent("keyup", event));
  return new Promise((resolve) => {
    input.onblur = () => {
      // The user is in another window, perhaps to copy the text.
      if (document.activeElement === input && !document.hasFocus()) return;
      input.hidden = true;
      // The fonts have accented letters, but not the separate accents that pasted text can hold.
      resolve(input.value.trim().normalize());
    };
  });
}
