// Saved work as the page keeps it: the head, and a record for each stage.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.ts";
import { engineFile, type DrivenEngine } from "./engine.ts";

export interface SavedWork {
  head: string;
  /** In base64. */
  stages: Record<string, string>;
}

export function savedWorkOf(engine: DrivenEngine): SavedWork {
  const head = engine.text("saved/head");
  const stages = Object.entries(JSON.parse(head).serials).map(([name, serial]) => [
    name,
    Buffer.from(engine.query(`saved/stage/${serial}`) as Uint8Array).toString("base64"),
  ]);
  return { head, stages: Object.fromEntries(stages) };
}

/** `files` are the input's, then its tables. */
export function resume(engine: DrivenEngine, { head, stages }: SavedWork, files: object[]) {
  const folder = scratchFolder();
  const records = Object.entries(stages).map(([name, record]) => {
    writeFileSync(join(folder, name), Buffer.from(record, "base64"));
    return engineFile(join(folder, name));
  });
  return engine.send({ do: "restore", work: "1", head, files: [...files, ...records] });
}
