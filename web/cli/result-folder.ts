// The folder of `run --out`. It holds the whole old result or the whole new one, and nothing of the user's is touched.
import { createHash } from "node:crypto";
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "./errors.ts";

/** The digest of each file that the last run wrote. */
const listName = ".cellproof-files.json";
/** A run writes into a hidden folder of its own, which also tells other runs that it is at work. */
const draftPrefix = ".cellproof-run-";
/** The draft's name once it is whole. From then on, whoever finds it moves it into place. */
const finishedName = ".cellproof-finished";

export const figureFolder = "figures";

/** Files that only some runs write, so that only the lists tell which of them are a run's. */
function optionalFilesIn(list: Record<string, unknown> = {}): string[] {
  return Object.keys(list).filter((name) => /^(figures\/[^/\\]+\.(svg|pdf|csv)|result\.rds)$/.test(name));
}

function digestOf(path: string): string {
  const [hash, block, file] = [createHash("sha256"), Buffer.alloc(1 << 20), openSync(path, "r")];
  for (let size; (size = readSync(file, block)) > 0;) hash.update(block.subarray(0, size));
  closeSync(file);
  return hash.digest("hex");
}

function jsonIn(path: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

function isRunning(draft: string): boolean {
  const [, pid, host] = /(\d+)@(.*)/.exec(draft) ?? [];
  try {
    return host !== hostname() || process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export class ResultFolder {
  /** Where the new result is written until `publish`. */
  readonly draft: string;

  /** Refuses now whatever would fail after the run. `names` are all the files that a run may write, but figures. */
  constructor(
    private readonly folder: string,
    private readonly names: string[],
  ) {
    const own = `${draftPrefix}${process.pid}@${hostname()}`;
    this.draft = join(folder, own);
    try {
      rmSync(this.draft, { recursive: true, force: true });
      mkdirSync(this.draft, { recursive: true });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const cause =
        code === "ENOTDIR" || code === "EEXIST"
          ? "it is a file, or lies inside one"
          : `it cannot be written to (${code})`;
      throw new InputError(`The results cannot go into ${folder}: ${cause}. Name another folder with --out.`);
    }
    process.on("exit", () => rmSync(this.draft, { recursive: true, force: true }));
    for (const other of readdirSync(folder).filter((name) => name.startsWith(draftPrefix) && name !== own)) {
      if (isRunning(other)) {
        throw new InputError(
          `Another run is writing into ${folder}. Wait for it, or name another folder. If none is, delete ${join(folder, other)}.`,
        );
      }
      rmSync(join(folder, other), { recursive: true, force: true });
    }
    this.moveFinishedIntoPlace();
    this.refuseForeignFiles();
  }

  /** Replaces the old result with the draft, in one synchronous step. */
  publish(): void {
    const written = readdirSync(this.draft).flatMap((name) =>
      name === figureFolder ? readdirSync(join(this.draft, name)).map((figure) => `${name}/${figure}`) : name,
    );
    const list = Object.fromEntries(written.map((name) => [name, digestOf(join(this.draft, name))]));
    writeFileSync(join(this.draft, listName), `${JSON.stringify(list, null, 2)}\n`);
    try {
      this.refuseForeignFiles(list);
    } catch (error) {
      const aside = join(this.folder, `result-${Date.now()}`);
      renameSync(this.draft, aside);
      throw new InputError(
        `${(error as Error).message} That showed only after the run, so the new result is in ${aside}.`,
      );
    }
    renameSync(this.draft, join(this.folder, finishedName));
    this.moveFinishedIntoPlace();
  }

  /** The files that a result with this list would replace or delete. */
  private namesWith(list?: Record<string, unknown>): string[] {
    return [...new Set([...this.names, ...optionalFilesIn({ ...jsonIn(join(this.folder, listName)), ...list })])];
  }

  private moveFinishedIntoPlace(): void {
    const finished = join(this.folder, finishedName);
    const list = jsonIn(join(finished, listName));
    if (list) {
      const [names, figures] = [this.namesWith(list), join(this.folder, figureFolder)];
      mkdirSync(figures, { recursive: true });
      // A file left by an earlier run would pass for part of this one.
      for (const name of names.filter((name) => !(name in list))) rmSync(join(this.folder, name), { force: true });
      for (const name of [...names, listName]) {
        if (existsSync(join(finished, name))) renameSync(join(finished, name), join(this.folder, name));
      }
      if (readdirSync(figures).length === 0) rmdirSync(figures);
    }
    rmSync(finished, { recursive: true, force: true });
  }

  private refuseForeignFiles(coming?: Record<string, unknown>): void {
    const entryOf = (name: string) => lstatSync(join(this.folder, name), { throwIfNoEntry: false });
    const list = jsonIn(join(this.folder, listName));
    const wasWritten = (name: string): boolean => {
      if (list) return list[name] === digestOf(join(this.folder, name));
      // A result without a list was written in one go, from its summary to its page.
      const [first = NaN, time = NaN, last = NaN] = ["summary.json", name, "result.html"].map(
        (file) => entryOf(file)?.mtimeMs,
      );
      return (
        time >= first - 1000 &&
        time <= last + 1000 &&
        jsonIn(join(this.folder, "summary.json"))?.peak_heap_mb !== undefined
      );
    };
    const foreign =
      entryOf(figureFolder)?.isDirectory() === false
        ? [figureFolder]
        : this.namesWith(coming).filter((name) => entryOf(name) && !(entryOf(name)?.isFile() && wasWritten(name)));
    if (foreign.length === 0) return;
    throw new InputError(
      `${this.folder} holds ${foreign.join(", ")}, which Cellproof did not write or which changed since, and a run would replace or delete. Move that away, or name another folder with --out.`,
    );
  }
}
