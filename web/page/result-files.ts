// Saves result.h5ad and result.rds, and opens the one that a link names.
import { messageOf } from "../engine/failures.ts";
import type { EngineClient } from "./engine-client.ts";
import { download } from "./files.ts";
import type { Page } from "./page.ts";
import { fetchFiles, pageLink } from "./urls.ts";

export function startResultFiles(page: Page<EngineClient>): void {
  page.provide("save_result", async ({ name, as }: { name: string; as: string }) => {
    // Writing is a job, which would take the place of the one that runs.
    if (page.state?.activity !== "idle") throw new Error(`Wait until the study has finished, then save ${name}.`);
    const command = name.endsWith(".rds") ? "write_seurat" : "write_result";
    const file = await page.engine.write({ do: command }, name);
    if (file) download(as, file);
  });

  async function openLinked(url: string): Promise<void> {
    const files = await fetchFiles([url]);
    if (files) page.engine.open(files, { link: pageLink });
  }

  const url = new URLSearchParams(location.search).get("result");
  if (url) page.update(() => void openLinked(url).catch((error: unknown) => page.showProblem(messageOf(error))));
}
