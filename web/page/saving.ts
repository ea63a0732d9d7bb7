import { download } from "./files.ts";
import type { Page } from "./page.ts";

/** Downloads what the viewer asks for. */
export function startSaving(page: Page, write?: (name: string) => Promise<Blob | null> | undefined): void {
  page.provide("save_text", ({ name, text }: { name: string; text: string }) => download(name, text));
  page.provide("save_file", async ({ name, as }: { name: string; as: string }) => {
    const written = write?.(name);
    const content = await (written ?? page.answer(`file/${name}`));
    if (content !== null) return download(as, content);
    if (!written) throw new Error(`There is no ${name} yet. Finish the study first.`);
  });
}
