/** An element of index.html. */
export function element<Kind extends HTMLElement = HTMLElement>(id: string, kind?: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no element "${id}".`);
  return found as Kind;
}

export const canvas = element("canvas", HTMLCanvasElement);

/** Covers the page, for failures that only a reload mends. */
export function showFailure(message: string): void {
  element("notice-text").textContent = message;
  element("reload").onclick = () => location.reload();
  element("reload").hidden = false;
  element("notice").hidden = false;
}

/** A new element. Texts among `children` stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
