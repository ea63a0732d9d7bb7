import { InputError } from "./errors.ts";
import { tableAt } from "./inputs.ts";
import type { NodeEngine } from "./node-engine.ts";

const text = { type: "string" } as const;
export const experimentOptions = {
  "sample-column": text,
  batch: text,
  condition: text,
  control: text,
  treated: text,
  replicate: text,
  donor: text,
  covariate: text,
  "gene-sets": text,
};
type Flag = keyof typeof experimentOptions;

const conditionDetails = ["control", "treated", "replicate", "donor", "covariate"] as const;

export async function requireColumn(engine: NodeEngine, name: string): Promise<void> {
  if ((await engine.text(`levels/${name}`)) !== null) return;
  const known = new Set(["sample", ...(engine.state.input?.columns ?? []).map((other) => other.name)]);
  throw new InputError(
    `The input has no column "${name}". It has ${[...known].join(", ")}. --sheet FILE adds those of a sample sheet.`,
  );
}

/**
 * Puts the flags into the plan, in place of the guessed design, and refuses an unknown column before any work is done.
 * `planned` says that a plan file names a condition.
 */
export async function applyExperiment(
  engine: NodeEngine,
  flags: Partial<Record<Flag, string>>,
  planned = false,
): Promise<void> {
  const set = async (setting: string, value?: string | null) => {
    if (value !== undefined) await engine.send({ do: "set", setting, value });
  };
  const setColumn = async (setting: string, name?: string) => {
    if (name !== undefined && name !== "none") await requireColumn(engine, name);
    await set(setting, name === "none" ? null : name);
  };
  const stray = conditionDetails.find((flag) => flags[flag] !== undefined && flags[flag] !== "none");
  if (stray && !planned && flags.condition === undefined) throw new InputError(`--${stray} needs --condition COLUMN.`);
  await set("/design/sample", flags["sample-column"] === "none" ? null : flags["sample-column"]);
  await setColumn("/batches/column", flags.batch);
  if (flags.batch === "none") await engine.send({ do: "set", setting: "/batches/decide", value: false });
  await setColumn("/conditions/column", flags.condition);
  await set("/conditions/control", flags.control);
  await set("/conditions/treated", flags.treated);
  if (flags.replicate !== undefined) await requireColumn(engine, flags.replicate);
  await set("/conditions/replicate", flags.replicate);
  // A donor names the replicates, so a guessed one must not overrule --replicate.
  await setColumn("/conditions/donor", flags.donor ?? (flags.replicate && "none"));
  await setColumn("/conditions/covariate", flags.covariate);
  const { column, replicate, donor, covariate } = engine.state.plan.conditions;
  const read = planned && column !== null ? [column, donor ?? replicate, covariate] : [];
  for (const name of read) if (name !== null) await requireColumn(engine, name);
  if (flags["gene-sets"] === undefined) return;
  const file = await tableAt(flags["gene-sets"]);
  if (!file) throw new InputError(`--gene-sets ${flags["gene-sets"]}: there is no such file.`);
  await engine.send({ do: "add_gene_sets", file });
}
