// Gets a reference or a list of markers to the engine.
import { make } from "./elements.ts";
import type { EngineClient } from "./engine-client.ts";
import { pickFiles } from "./files.ts";
import type { Page } from "./page.ts";

/** The viewer's fields have one line, and would lose the line breaks of a list. */
function pasteDialog(use: (text: string) => void): HTMLDialogElement {
  const title = "Paste your markers";
  const placeholder = "T cells: CD3D, CD3E\nB cells: MS4A1, CD79A";
  const field = make("textarea", { rows: 10, spellcheck: false, ariaLabel: title, placeholder });
  const accept = (): void => {
    dialog.close();
    use(field.value.normalize());
  };
  const dialog: HTMLDialogElement = make(
    "dialog",
    { id: "paste", ariaLabel: title },
    make("p", {}, `${title}: a line for each type, cells from a spreadsheet, an R list or a Python dict.`),
    field,
    make("button", { onclick: accept }, "Use these markers"),
    make("button", { onclick: () => dialog.close() }, "Cancel"),
  );
  return dialog;
}

export function startNaming(page: Page<EngineClient>): void {
  page.provide("pick_reference", async ({ kind }: { kind: "files" | "folder" }) => {
    const files = await pickFiles(kind);
    if (files.length > 0) page.engine.sendWithFiles({ do: "add_reference", run: true }, files);
  });
  for (const [service, command] of [
    ["pick_markers", "use_markers"],
    ["pick_gene_sets", "add_gene_sets"],
  ] as const) {
    page.provide(service, async () => {
      const files = await pickFiles("labels");
      if (files.length > 0) page.engine.sendWithFiles({ do: command, run: true }, files, "file");
    });
  }
  const dialog = pasteDialog((text) => page.engine.send({ do: "use_markers", text, run: true }));
  page.provide("paste_markers", () => document.body.appendChild(dialog).showModal());
}
