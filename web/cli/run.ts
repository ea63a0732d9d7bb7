import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "./errors.ts";
import { applyExperiment, experimentOptions } from "./experiment.ts";
import { choicesOf, inputOptions, isFile, openInputs, savedChoices } from "./inputs.ts";
import { applyMarkers, applyReference, referenceOptions } from "./naming.ts";
import { NodeEngine, type State } from "./node-engine.ts";
import { choiceNamed, wholeNumber } from "./options.ts";
import { say, showProgress } from "./progress.ts";
import { ResultFolder } from "./result-folder.ts";
import { applyRoot, rootOptions } from "./root.ts";
import { checkPageFlags, pageOptions, sharedPageOf } from "./share.ts";
import { exitOnSignals } from "./signals.ts";
import { exportedFiles, writeResults } from "./writing.ts";

const text = { type: "string" } as const;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...inputOptions,
      ...experimentOptions,
      ...pageOptions,
      ...referenceOptions,
      markers: text,
      ...rootOptions,
      out: text,
      export: text,
      plan: text,
      cells: text,
      seed: text,
      threads: text,
      until: text,
      "mitochondrial-genes": text,
      species: text,
      tissue: text,
    },
  });
  const { out, plan, cells, seed, until } = values;
  if (out === undefined) throw new InputError("Name a folder for the results with --out DIR.");
  const seurat = values.export !== undefined;
  if (seurat && values.export?.toLowerCase() !== "seurat")
    throw new InputError(`--export takes seurat, not "${values.export}".`);
  const threads = values.threads === undefined ? undefined : wholeNumber("threads", values.threads, 1, 64);
  const engine = await NodeEngine.start(showProgress, threads);
  // Without threads, a handler would have to wait for the stage in hand.
  if (engine.state.threads > 1) exitOnSignals();
  const folder = new ResultFolder(out, [
    ...(await exportedFiles(engine)),
    "result.h5ad",
    "result.html",
    ...(seurat ? ["result.rds"] : []),
  ]);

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
  if (values["mitochondrial-genes"]) await set("/filter/mitochondrial_genes", values["mitochondrial-genes"]);
  if (values.species !== undefined) await set("/names/species", choiceNamed(values.species));
  if (values.tissue !== undefined) await set("/names/tissue", choiceNamed(values.tissue));
  const planned =
    planText !== undefined && Boolean((JSON.parse(planText) as Partial<State["plan"]>).conditions?.column);
  await applyExperiment(engine, values, planned);
  await applyMarkers(engine, values.markers);
  await applyReference(engine, values);
  await checkPageFlags(engine, values);
  const rooted = await applyRoot(engine, values);

  const { key } = await engine.send({ do: "run" });
  const exercise = values["page-exercise"] ? await sharedPageOf(engine, values) : undefined;
  const { input, summary } = await engine.send({ do: key === "none" ? "freeze" : "open_key" });
  const page = exercise ?? (await sharedPageOf(engine, values));
  exitOnSignals();
  await writeResults(engine, page.file, folder.draft, seurat).catch((error: Error) => {
    throw new InputError(`The results could not be written, so ${out} is as it was. ${error.message}`);
  });
  folder.publish();

  say(`result.html has ${(page.file.size / 1e6).toFixed(1)} MB. ${page.contents.join(" ")}`);
  const guesses = [...(input?.guesses ?? []), ...(input ? [input.design] : [])].map(({ sentence }) => sentence);
  for (const note of [...(input?.notes ?? []), ...guesses, ...(summary.notes ?? [])]) if (note) say(`Note: ${note}`);
  for (const finding of summary.findings ?? []) say(`${finding.title}. ${finding.text}`);
  say(`The results are in ${out}`);
  if (rooted && summary.continuum?.refusal) throw new InputError("The root was not used, for the reason above.");
  if (summary.conditions?.refusal && (planned || values.condition !== undefined)) {
    throw new InputError("The conditions were not compared, for the reason above.");
  }
}
