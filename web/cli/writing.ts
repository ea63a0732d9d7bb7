import { chmodSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { writingCommands } from "../engine/protocol.ts";
import { hostFolder, type NodeEngine } from "./node-engine.ts";
import { figureFolder } from "./result-folder.ts";

/** The figures go into a folder instead of their archive. */
export async function exportedFiles(engine: NodeEngine): Promise<string[]> {
  const files = JSON.parse((await engine.text("files")) ?? "[]") as { name: string }[];
  return files.map(({ name }) => name).filter((name) => name !== `${figureFolder}.zip`);
}

/** The answer has, for each file, a line with its size and name, and then its bytes. */
async function writeFigures(engine: NodeEngine, folder: string): Promise<void> {
  const answer = await engine.answer("figures");
  if (!(answer instanceof Uint8Array)) return;
  mkdirSync(join(folder, figureFolder));
  for (let rest = Buffer.from(answer.buffer); rest.length > 0;) {
    const start = rest.indexOf("\n") + 1;
    const [size = "", name = ""] = rest.toString("utf8", 0, start - 1).split(" ");
    writeFileSync(join(folder, name), rest.subarray(start, start + Number(size)));
    rest = rest.subarray(start + Number(size));
  }
}

export async function writeResults(engine: NodeEngine, page: Blob, folder: string, seurat: boolean): Promise<void> {
  for (const name of await exportedFiles(engine)) {
    const content = name in writingCommands ? null : await engine.text(`file/${name}`);
    if (content !== null) writeFileSync(join(folder, name), content);
  }
  await writeFigures(engine, folder);
  for (const [name, command = ""] of Object.entries(writingCommands)) {
    if (name === "result.rds" && !seurat) continue;
    const path = resolve(folder, name);
    await engine.send({ do: command, file: { path: hostFolder + path, name } });
    // Files that the engine makes ignore the umask, and would be writable by everyone.
    chmodSync(path, statSync(join(folder, "summary.json")).mode);
  }
  writeFileSync(join(folder, "result.html"), new Uint8Array(await page.arrayBuffer()));
}
