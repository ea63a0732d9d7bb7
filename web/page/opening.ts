// Gets the user's files to the engine: picked, dropped, or named in a link.
import type { NamedFile } from "../engine/protocol.ts";
import { messageOf } from "../engine/failures.ts";
import type { EngineClient } from "./engine-client.ts";
import { acceptDrops, pickFiles } from "./files.ts";
import type { Page } from "./page.ts";
import { cancelDownload, fetchFiles, pageLink } from "./urls.ts";
import type { PickKind } from "./viewer.ts";

const largestText = 20e6;

function isTable({ name }: NamedFile): boolean {
  return /\.(csv|tsv|txt|xlsx?)(\.(gz|bz2|xz|zst))?$/i.test(name);
}

export function startOpening(page: Page<EngineClient>): void {
  async function receiveFiles(coming: Promise<NamedFile[]>, asTable = false): Promise<void> {
    // Not once a folder is listed, which would undo what the user has clicked since.
    page.update((viewer) => (asTable ? viewer.showProblem("") : viewer.resetView()));
    try {
      const [first, ...others] = await coming;
      if (!first) throw new Error("There are no files in it.");
      cancelDownload();
      // One table dropped on open cells is meant to describe them, not to replace them.
      if (asTable || (page.state?.input && others.length === 0 && isTable(first))) page.engine.addTable(first);
      else page.engine.open([first, ...others]);
    } catch (error) {
      page.showProblem(`That could not be opened. ${messageOf(error)} Choose the files again.`);
    }
  }

  async function openUrls(data: string[], labels?: string, link?: string): Promise<void> {
    if (data.length === 0) throw new Error("The link names labels but no counts. Add data=ADDRESS to it.");
    const files = await fetchFiles(labels ? [...data, labels] : data);
    if (!files) return;
    page.engine.open(files.slice(0, data.length), { link, run: !labels });
    page.update((viewer) => viewer.resetView());
    const [table, { openings }] = [files[data.length], page.engine];
    if (!table) return;
    await page.nextState(({ input, activity }) => input !== null && activity === "idle");
    if (page.engine.openings !== openings) return;
    page.engine.addLabels(table);
    const { key } = await page.nextState(
      ({ activity, key, error }) => key !== "none" || error !== null || activity === "running",
    );
    if (key === "sealed" && page.engine.openings === openings)
      page.update((viewer) => viewer.setView({ step: "Blind test", tab: "Predictions", map: "", colouring: "" }));
  }

  page.provide("pick", async ({ kind }: { kind: PickKind }) =>
    receiveFiles(Promise.resolve(await pickFiles(kind)), kind === "labels"),
  );
  page.provide("open_url", ({ url }: { url: string }) => openUrls(url.split(/\s+(?=https?:\/\/)/i)));
  page.provide("pick_text", async () => {
    const [picked] = await pickFiles("text");
    if (!picked) return;
    if (picked.file.size > largestText)
      throw new Error(`${picked.name} is too large for a plan or record (over 20 MB).`);
    const text = await picked.file.text();
    page.update((viewer) => viewer.textPicked(picked.name, text));
  });
  acceptDrops((files) => void receiveFiles(files));

  const parameters = new URLSearchParams(location.search);
  const [data, labels] = [parameters.getAll("data").filter(Boolean), parameters.get("labels") ?? undefined];
  if (data.length > 0 || labels) {
    page.update(
      () => void openUrls(data, labels, pageLink).catch((error: unknown) => page.showProblem(messageOf(error))),
    );
  }
}
