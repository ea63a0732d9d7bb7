import { loadShell, makeSharedPage, type ShareOptions, type Shell } from "../recording/document.ts";
import { messageOf } from "./elements.ts";
import { download } from "./files.ts";
import type { Page } from "./page.ts";
import { keepViewInLink, linkedView } from "./view-link.ts";
import { fetchSiteFile } from "./viewer.ts";

/** The link's view is for the cells that the link opens, or for a study that is resumed, and not for new files. */
async function followLink(page: Page): Promise<void> {
  const view = linkedView();
  const { complete } = await page.nextState(({ input, activity }) => input !== null && activity === "idle");
  if (view && (complete || location.search !== "")) page.update((viewer) => viewer.setView(view));
  keepViewInLink(page);
}

/** Makes the page while the author chooses, so that its size is known before it is saved. */
export function startSharing(page: Page): void {
  let shell: Shell | undefined;
  let prepared: Blob | undefined;
  let wanted = "";
  let turn = Promise.resolve();

  async function prepare(options: string): Promise<void> {
    if (options !== wanted) return;
    try {
      shell ??= await loadShell(async (name) => new Uint8Array(await fetchSiteFile(name)));
      const chosen = JSON.parse(options) as ShareOptions;
      const { file, contents } = await makeSharedPage(shell, (query) => page.answer(query), chosen);
      prepared = file;
      page.publish("share", { options, bytes: file.size, contents: contents.join(" ") });
    } catch (error) {
      page.publish("share", { options, problem: messageOf(error) });
    }
  }

  page.provide("prepare_page", ({ options }: { options: string }) => {
    wanted = options;
    turn = turn.then(() => prepare(options));
  });
  page.provide("save_page", () => prepared && download("result.html", prepared));
  void followLink(page);
}
