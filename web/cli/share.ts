import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { loadShell, makeSharedPage } from "../recording/document.ts";
import type { NodeEngine } from "./node-engine.ts";
import { say } from "./progress.ts";

export async function writeSharedPage(engine: NodeEngine, path: string): Promise<void> {
  const shell = await loadShell((name) => readFile(join(__dirname, name)));
  const { file, contents } = await makeSharedPage(shell, (query) => engine.answer(query));
  await writeFile(path, await file.bytes());
  say(`result.html has ${(file.size / 1e6).toFixed(1)} MB. ${contents.join(" ")}`);
}
