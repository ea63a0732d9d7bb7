// Has the engine write the large files, and opens the result that a link names.
import { messageOf } from "../engine/failures.ts";
import { writingCommands } from "../engine/protocol.ts";
import type { EngineClient } from "./engine-client.ts";
import type { Page } from "./page.ts";
import { fetchFiles, pageLink } from "./urls.ts";

/** Undefined for a file that is the answer to a query. Null if the writing failed: the state then says why. */
export function writtenByEngine(page: Page<EngineClient>, name: string): Promise<Blob | null> | undefined {
  const command = writingCommands[name];
  if (command === undefined) return;
  // Writing is a job, which would take the place of the one that runs.
  if (page.state?.activity !== "idle") throw new Error(`Wait until the study has finished, then save ${name}.`);
  return page.engine.write({ do: command }, name);
}

export function startResultFiles(page: Page<EngineClient>): void {
  async function openLinked(url: string): Promise<void> {
    const files = await fetchFiles([url]);
    if (files) page.engine.open(files, { link: pageLink });
  }

  const url = new URLSearchParams(location.search).get("result");
  if (url) page.update(() => void openLinked(url).catch((error: unknown) => page.showProblem(messageOf(error))));
}
