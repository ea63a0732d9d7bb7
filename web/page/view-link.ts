// The step, tab, map and colouring, as the link's fragment: #step=Clusters&colouring=gene/CD14
import type { Page } from "./page.ts";
import type { View } from "./viewer.ts";

export function linkedView(): View | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const view = {
    step: fields.get("step") ?? "",
    tab: fields.get("tab") ?? "",
    map: fields.get("map") ?? "",
    colouring: fields.get("colouring") ?? "",
  };
  return Object.values(view).some(Boolean) ? view : undefined;
}

function fragmentOf({ step, tab, map, colouring }: View): string {
  const chosen = Object.entries({ step, tab, map, colouring }).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(chosen).toString().replaceAll("%2F", "/")}`;
}

/** From now on the link follows the view, and the view follows an edit of the link. */
export function keepViewInLink(page: Page): void {
  let written: string | undefined;
  page.onFrame((viewer) => {
    const fragment = page.state?.input ? fragmentOf(viewer.view()) : "";
    if (fragment === written) return;
    written = fragment;
    try {
      history.replaceState(null, "", location.href.replace(/#.*/, "") + fragment);
    } catch {
      // A sandboxed frame has no address to change.
    }
  });
  addEventListener("hashchange", () => {
    const view = linkedView();
    written = undefined;
    if (view) page.update((viewer) => viewer.setView(view));
  });
}
