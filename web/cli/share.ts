import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { makeSharedPage, shellFile, type SharedPage, type Shell } from "../recording/document.ts";
import { InputError } from "./errors.ts";
import { requireColumn } from "./experiment.ts";
import type { NodeEngine } from "./node-engine.ts";

const flag = { type: "boolean" } as const;

/** The choices of the Share step. */
export const pageOptions = {
  "page-column": { type: "string", multiple: true },
  "page-all-genes": flag,
  "page-barcodes": flag,
  "page-exercise": flag,
  "page-no-annotations": flag,
  "page-no-labels": flag,
} as const;

type PageFlags = Partial<Record<Exclude<keyof typeof pageOptions, "page-column">, boolean>> & {
  "page-column"?: string[];
};

/** Refuses, before the run, flags that could not be followed. */
export async function checkPageFlags(engine: NodeEngine, flags: PageFlags): Promise<void> {
  for (const column of flags["page-column"] ?? []) await requireColumn(engine, column);
  if (flags["page-column"] && flags["page-no-annotations"]) {
    throw new InputError("--page-column adds an annotation, and --page-no-annotations removes all. Give one of them.");
  }
  if (flags["page-exercise"] && (engine.state.key !== "sealed" || flags["page-no-labels"])) {
    throw new InputError("--page-exercise needs a sealed key in the page. Give --labels, and not --page-no-labels.");
  }
}

export async function sharedPageOf(engine: NodeEngine, flags: PageFlags, folder = __dirname): Promise<SharedPage> {
  const shell = JSON.parse(await readFile(join(folder, shellFile), "utf8")) as Shell;
  return makeSharedPage(shell, (query) => engine.answer(query), {
    columns: flags["page-column"],
    all_genes: flags["page-all-genes"],
    barcodes: flags["page-barcodes"],
    exercise: flags["page-exercise"],
    annotations: !flags["page-no-annotations"],
    labels: !flags["page-no-labels"],
  });
}
