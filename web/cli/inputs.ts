import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "./errors.ts";
import { hostFolder, type NodeEngine, type State } from "./node-engine.ts";

interface EngineFile {
  path: string;
  name: string;
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

function engineFile(path: string, name: string): EngineFile {
  return { path: hostFolder + realpathSync(path), name };
}

function filesIn(path: string, name: string): EngineFile[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry?.isFile() ? [engineFile(path, name)] : [];
  return readdirSync(path)
    .filter((child) => !child.startsWith("."))
    .flatMap((child) => filesIn(join(path, child), `${name}/${child}`));
}

/** Names begin below the folder that all inputs share, so that `a/outs` and `b/outs` stay apart. */
function listInputs(inputs: string[]): EngineFile[] {
  const paths = [...new Set(inputs.map((input) => resolve(input)))];
  let shared = dirname(paths[0] ?? sep);
  while (!paths.every((path) => path.startsWith(join(shared, sep)))) shared = dirname(shared);
  return paths.flatMap((path) => {
    const files = filesIn(path, path.slice(join(shared, sep).length));
    if (files.length === 0) throw new InputError(`${path}: there is no such file, or the folder is empty.`);
    return files;
  });
}

/** The options of every command that opens an input. */
export const inputOptions = { labels: { type: "string" }, sample: { type: "boolean" } } as const;

/** Opens the files and folders. `labels` is a table, or the name of a column such as `sample`. */
export async function openInputs(
  engine: NodeEngine,
  inputs: string[],
  { labels, sample }: { labels?: string; sample?: boolean },
): Promise<State> {
  if (sample) {
    if (inputs.length === 0 && labels === undefined) return engine.send({ do: "open_sample" });
    throw new InputError("--sample opens the built-in simulated cells, so it takes no input and no labels.");
  }
  if (inputs.length === 0) throw new InputError("Name a file or folder with a count matrix. See cellproof --help.");
  const table = labels !== undefined && isFile(labels) ? engineFile(labels, basename(labels)) : undefined;
  const state = await engine.send({ do: "open", files: listInputs(inputs).filter(({ path }) => path !== table?.path) });
  if (table) return engine.send({ do: "add_labels", file: table });
  if (labels === undefined) return state;
  return engine.send({ do: "use_key", column: labels }).catch((error: Error) => {
    throw new InputError(`--labels ${labels} is not a file, and fails as a column. ${error.message}`);
  });
}
