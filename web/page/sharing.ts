import { makeSharedPage, shellFile, type ShareOptions, type SharedPage, type Shell } from "../recording/document.ts";
import { messageOf } from "../engine/failures.ts";
import { download } from "./files.ts";
import type { Page } from "./page.ts";
import { keepViewInLink, linkedView } from "./view-link.ts";
import { fetchSiteFile } from "./viewer.ts";

/** The link's view is for the cells that the link opens, or for a study that is resumed, and not for new files. */
async function followLink(page: Page): Promise<void> {
  const view = linkedView();
  const { stages } = await page.nextState(({ input }) => input !== null);
  const resumed = (stages as { done: boolean }[]).some(({ done }) => done);
  if (view && (resumed || location.search !== "")) page.update((viewer) => viewer.setView(view));
  keepViewInLink(page);
}

/** Makes the page while the author chooses, so that its size is known before it is saved. */
export function startSharing(page: Page): void {
  let shell: Shell | undefined;
  let made: { options: string; page: Promise<SharedPage> } | undefined;
  let wanted = "";
  let turn = Promise.resolve();

  async function makeAnew(options: string): Promise<SharedPage> {
    const cells = page.state?.epoch;
    shell ??= (await new Response(await fetchSiteFile(shellFile)).json()) as Shell;
    const shared = await makeSharedPage(shell, (query) => page.answer(query), JSON.parse(options) as ShareOptions);
    // The author's choices were made for the earlier cells.
    if (page.state?.epoch !== cells) throw new Error("The cells changed while the page was made. Save it again.");
    return shared;
  }

  /** The options hold the state's edition, so the same options give the same page. */
  function make(options: string): Promise<SharedPage> {
    if (made?.options !== options) made = { options, page: makeAnew(options) };
    return made.page;
  }

  async function prepare(options: string): Promise<void> {
    if (options !== wanted) return;
    try {
      const { file, contents, whole } = await make(options);
      page.publish("share", { options, bytes: file.size, contents, whole });
    } catch (error) {
      page.publish("share", { options, problem: messageOf(error) });
    }
  }

  page.provide("prepare_page", ({ options }: { options: string }) => {
    wanted = options;
    turn = turn.then(() => prepare(options));
  });
  page.provide("save_page", async ({ options }: { options: string }) => {
    const { name, file } = await make(options);
    download(name, file);
  });
  void followLink(page);
}
