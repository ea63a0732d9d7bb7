// Prepares the data sets of `cellproof site`.
import { createHash } from "node:crypto";
import {
  cpSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { sampleFolder, type SiteSample } from "../service-worker/protocol.ts";
import { downloadToTemporary, isUrl } from "./download.ts";
import { InputError } from "./errors.ts";
import { isFile, listInputs, openInputs } from "./inputs.ts";
import { hostFolder, NodeEngine } from "./node-engine.ts";
import { say, showProgress } from "./progress.ts";

export interface WantedSample {
  name: string;
  input: string;
  credit?: string;
}

export function filesBelow(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => isFile(join(folder, name)))
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
}

export function toUrl(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

export async function digestOf(folder: string, names: string[]): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify(names));
  for (const name of names) {
    for await (const chunk of createReadStream(join(folder, name))) hash.update(chunk as Buffer);
  }
  return hash.digest("hex").slice(0, 12);
}

/** Only the files that were read, since a folder of counts often holds notes and tables that are not for the public. */
async function copyInput(engine: NodeEngine, path: string, folder: string): Promise<void> {
  await openInputs(engine, [path], {});
  const read = JSON.parse((await engine.text("files_read")) ?? "") as string[];
  for (const file of listInputs([path]).filter((file) => read.includes(file.path))) {
    cpSync(file.path.slice(hostFolder.length), join(folder, file.name));
  }
}

/** As a result, which keeps each cell's sample and annotations. It holds a study too, under the standard plan. */
async function writeUniformSample(engine: NodeEngine, path: string, cells: number, folder: string): Promise<void> {
  await openInputs(engine, [path], {});
  // A sealed key would keep the names out of the file.
  await engine.send({ do: "use_key", column: null });
  await engine.send({ do: "set", setting: "/cells", value: cells });
  await engine.send({ do: "run" });
  const name = "cells.h5ad";
  const file = join(folder, name);
  await engine.send({ do: "write_result", file: { path: hostFolder + file, name } });
  await pipeline(createReadStream(file), createGzip(), createWriteStream(`${file}.gz`));
  rmSync(file);
}

/** Reads every value, as a visitor's browser will, and returns the number of cells. */
async function checkFiles(engine: NodeEngine, folder: string): Promise<number> {
  await openInputs(
    engine,
    readdirSync(folder).map((name) => join(folder, name)),
    {},
  );
  await engine.send({ do: "run", stage: "read" });
  return (JSON.parse((await engine.text("inspection")) ?? "") as { cells_kept: number }).cells_kept;
}

/** Puts the files that visitors will download in a new folder of `staging`. */
export async function bundleSample(
  { name, input, credit }: WantedSample,
  cells: number | undefined,
  staging: string,
): Promise<SiteSample> {
  const path = isUrl(input) ? await downloadToTemporary(input) : resolve(input);
  if (!existsSync(path)) throw new InputError(`${input}: there is no such file or folder.`);
  const draft = join(staging, "draft");
  mkdirSync(draft);
  const engine = await NodeEngine.start(showProgress);
  if (cells === undefined) await copyInput(engine, path, draft);
  else await writeUniformSample(engine, path, cells, draft);
  const kept = await checkFiles(engine, draft);

  const names = filesBelow(draft);
  const bytes = names.reduce((sum, file) => sum + statSync(join(draft, file)).size, 0);
  const hash = await digestOf(draft, names);
  // The same files may be offered under two names.
  rmSync(join(staging, hash), { recursive: true, force: true });
  renameSync(draft, join(staging, hash));
  say(`${name}: ${kept.toLocaleString("en")} cells, ${(bytes / 1e6).toFixed(1)} MB. The site publishes:`);
  for (const file of names) say(`  ${file}`);
  return { name, credit, bytes, files: names.map((file) => toUrl(`${sampleFolder}/${hash}/${file}`)) };
}
