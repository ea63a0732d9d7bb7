import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "./errors.ts";
import { isFile, openInputs } from "./inputs.ts";
import { NodeEngine } from "./node-engine.ts";
import { wholeNumber } from "./options.ts";
import { say, showProgress } from "./progress.ts";

const exportedFiles = ["summary.json", "cells.csv", "genes.txt"];
const text = { type: "string" } as const;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...{ out: text, plan: text, labels: text, cells: text, seed: text, threads: text, until: text },
      sample: { type: "boolean" },
    },
  });
  const { out, plan, labels, cells, seed, until } = values;
  if (out === undefined) throw new InputError("Name a folder for the results with --out DIR.");
  if (values.sample && (positionals.length > 0 || labels !== undefined)) {
    throw new InputError("--sample runs the built-in simulated cells, so it takes no input and no labels.");
  }
  const threads = values.threads === undefined ? undefined : wholeNumber("threads", values.threads, 1, 64);
  const engine = await NodeEngine.start(showProgress, threads);

  await (values.sample ? engine.send({ do: "open_sample" }) : openInputs(engine, positionals, labels));
  if (plan !== undefined) {
    const choice = isFile(plan) ? { name: basename(plan), text: readFileSync(plan, "utf8") } : { name: plan };
    await engine.send({ do: "choose_plan", ...choice });
  }
  const set = (setting: string, value: unknown) => engine.send({ do: "set", setting, value });
  if (cells !== undefined) await set("/cells", wholeNumber("cells", cells, 1));
  if (seed !== undefined) await set("/seed", wholeNumber("seed", seed, 0));
  if (until !== undefined) await set("/until", until);

  // Before the run, so that a wrong path costs no work.
  mkdirSync(out, { recursive: true });
  const { key } = await engine.send({ do: "run" });
  const { input, summary } = await engine.send({ do: key === "none" ? "freeze" : "open_key" });
  for (const name of exportedFiles) {
    const content = engine.text(`file/${name}`);
    if (content !== null) writeFileSync(join(out, name), content);
  }
  for (const note of [...(input?.notes ?? []), ...(summary.notes ?? [])]) say(`Note: ${note}`);
  for (const finding of summary.findings ?? []) say(`${finding.title}: ${finding.text}`);
  say(`The results are in ${out}`);
}
