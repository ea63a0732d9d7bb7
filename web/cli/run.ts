import { chmodSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "./errors.ts";
import { applyExperiment, experimentOptions } from "./experiment.ts";
import { choicesOf, inputOptions, isFile, openInputs, savedChoices } from "./inputs.ts";
import { hostFolder, NodeEngine } from "./node-engine.ts";
import { wholeNumber } from "./options.ts";
import { say, showProgress } from "./progress.ts";
import { writeSharedPage } from "./share.ts";

const exportedFiles = [
  "summary.json",
  "cells.csv",
  "removed.csv",
  "genes.txt",
  "markers.csv",
  "comparison.csv",
  "conditions.csv",
  "proportions.csv",
  "scores.csv",
  "freeze.json",
  "report.html",
  "methods.txt",
  "analysis.py",
];
const text = { type: "string" } as const;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...inputOptions,
      ...experimentOptions,
      out: text,
      plan: text,
      cells: text,
      seed: text,
      threads: text,
      until: text,
    },
  });
  const { out, plan, cells, seed, until } = values;
  if (out === undefined) throw new InputError("Name a folder for the results with --out DIR.");
  const threads = values.threads === undefined ? undefined : wholeNumber("threads", values.threads, 1, 64);
  const engine = await NodeEngine.start(showProgress, threads);

  const planText = plan !== undefined && isFile(plan) ? readFileSync(plan, "utf8") : undefined;
  const choices = choicesOf(values, planText === undefined ? {} : savedChoices(planText));
  await openInputs(engine, positionals, values, choices);
  if (plan !== undefined) {
    const choice = planText === undefined ? { name: plan } : { name: basename(plan), text: planText };
    await engine.send({ do: "choose_plan", ...choice, choices });
  }
  const set = (setting: string, value: unknown) => engine.send({ do: "set", setting, value });
  if (cells !== undefined) await set("/cells", wholeNumber("cells", cells, 1));
  if (seed !== undefined) await set("/seed", wholeNumber("seed", seed, 0));
  if (until !== undefined) await set("/until", until);
  await applyExperiment(engine, values);

  // Before the run, so that a wrong path costs no work.
  mkdirSync(out, { recursive: true });
  const { key } = await engine.send({ do: "run" });
  const { input, summary } = await engine.send({ do: key === "none" ? "freeze" : "open_key" });
  for (const name of exportedFiles) {
    const content = await engine.text(`file/${name}`);
    // A file left by an earlier run would pass for part of this one.
    if (content === null) rmSync(join(out, name), { force: true });
    else writeFileSync(join(out, name), content);
  }
  await engine.send({
    do: "write_result",
    file: { path: hostFolder + resolve(out, "result.h5ad"), name: "result.h5ad" },
  });
  // Files that the engine makes ignore the umask, and would be writable by everyone.
  chmodSync(join(out, "result.h5ad"), statSync(join(out, "summary.json")).mode);
  await writeSharedPage(engine, join(out, "result.html"));
  const guesses = input?.guesses.map(({ sentence }) => sentence) ?? [];
  for (const note of [...(input?.notes ?? []), ...guesses, ...(summary.notes ?? [])]) say(`Note: ${note}`);
  for (const finding of summary.findings ?? []) say(`${finding.title}. ${finding.text}`);
  say(`The results are in ${out}`);
  if (summary.conditions?.refusal) throw new InputError("The conditions were not compared, for the reason above.");
}
