import { download } from "./files.ts";
import type { Page } from "./page.ts";

/** Downloads what the viewer asks for. */
export function startSaving(page: Page): void {
  page.provide("save_text", ({ name, text }: { name: string; text: string }) => download(name, text));
  page.provide("save_file", async ({ name, as }: { name: string; as: string }) => {
    const content = await page.answer(`file/${name}`);
    if (content === null) throw new Error(`There is no ${name} yet. Finish the study first.`);
    download(as, content);
  });
}
