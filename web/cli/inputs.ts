import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { downloadToTemporary, isUrl } from "./download.ts";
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

const zarrMetadata = [".zgroup", ".zarray", ".zattrs"];

function filesIn(path: string, name: string): EngineFile[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry?.isFile() ? [engineFile(path, name)] : [];
  return readdirSync(path)
    .filter((child) => !child.startsWith(".") || zarrMetadata.includes(child))
    .flatMap((child) => filesIn(join(path, child), `${name}/${child}`));
}

/** Names begin below the folder that all inputs share, so that `a/outs` and `b/outs` stay apart. */
export function listInputs(inputs: string[]): EngineFile[] {
  const paths = [...new Set(inputs.map((input) => resolve(input)))];
  let shared = dirname(paths[0] ?? sep);
  while (!paths.every((path) => path.startsWith(join(shared, sep)))) shared = dirname(shared);
  return paths.flatMap((path) => {
    const files = filesIn(path, path.slice(join(shared, sep).length));
    if (files.length === 0) throw new InputError(`${path}: there is no such file, or the folder is empty.`);
    return files;
  });
}

const text = { type: "string" } as const;
const choiceOptions = {
  orientation: text,
  object: text,
  assay: text,
  layer: text,
  genome: text,
  decimal: text,
  values: text,
  "log-base": text,
  "min-counts": text,
  repeats: text,
  "unlisted-genes": text,
};

/** The options of every command that opens an input. */
export const inputOptions = {
  labels: text,
  sheet: text,
  annotations: { ...text, multiple: true },
  sample: { type: "boolean" },
  ...choiceOptions,
} as const;

type Choices = Partial<Record<keyof typeof choiceOptions, string>>;
type InputOptions = Choices & { labels?: string; sheet?: string; annotations?: string[]; sample?: boolean };

/** The guesses that the flags overrule, on top of those that `saved` does. */
export function choicesOf(options: Choices, saved: Choices = {}): Choices {
  return { ...saved, ...Object.fromEntries(Object.entries(options).filter(([name]) => name in choiceOptions)) };
}

/** The choices in a plan or a freeze record, which are needed before the engine can judge that file. */
export function savedChoices(json: string): Choices {
  try {
    const saved = JSON.parse(json) as { read?: Choices; plan?: { read?: Choices } };
    const choices = Object.entries(saved.plan?.read ?? saved.read ?? {});
    return Object.fromEntries(choices.filter(([, value]) => typeof value === "string"));
  } catch {
    return {};
  }
}

export async function localPath(input: string): Promise<string> {
  return isUrl(input) ? downloadToTemporary(input) : input;
}

export async function tableAt(place: string | undefined): Promise<EngineFile | undefined> {
  if (place === undefined) return undefined;
  const path = await localPath(place);
  return isFile(path) ? engineFile(path, basename(path)) : undefined;
}

async function requireTable(flag: string, place: string): Promise<EngineFile> {
  const file = await tableAt(place);
  if (!file) throw new InputError(`--${flag} ${place}: there is no such file.`);
  return file;
}

/** Opens the files, folders and URLs. `labels` is a table, or the name of a column such as `sample`. */
export async function openInputs(
  engine: NodeEngine,
  inputs: string[],
  options: InputOptions,
  choices = choicesOf(options),
): Promise<State> {
  const { labels, sheet, annotations = [], sample } = options;
  if (sample) {
    const alone = inputs.length === 0 && (labels ?? sheet ?? annotations[0] ?? Object.keys(choices)[0]) === undefined;
    if (alone) return engine.send({ do: "open_sample" });
    throw new InputError(
      "--sample opens the built-in simulated cells, so it takes no input and no labels, sheet, annotations or reading choice.",
    );
  }
  if (inputs.length === 0) throw new InputError("Name a file or folder with a count matrix. See cellproof --help.");
  const files = listInputs(inputs.filter((input) => !isUrl(input)));
  for (const url of inputs.filter(isUrl)) files.push(...listInputs([await downloadToTemporary(url)]));
  const table = await tableAt(labels);
  const added: { do: string; file: EngineFile }[] = [];
  if (sheet !== undefined) added.push({ do: "add_sheet", file: await requireTable("sheet", sheet) });
  for (const place of annotations) added.push({ do: "add_table", file: await requireTable("annotations", place) });

  const matrices = files.filter(({ path }) => path !== table?.path && !added.some(({ file }) => file.path === path));
  let state = await engine.send({ do: "open", files: matrices, choices });
  for (const command of added) state = await engine.send(command);
  if (labels === undefined) return state;
  if (table) {
    state = await engine.send({ do: "add_labels", file: table });
    if (state.key !== "none") return state;
    throw new InputError(`${labels} names samples, not cells. Give it as --sheet, and one of its columns as --labels.`);
  }
  return engine.send({ do: "use_key", column: labels }).catch((error: Error) => {
    throw new InputError(`--labels ${labels} is not a file, and fails as a column. ${error.message}`);
  });
}
