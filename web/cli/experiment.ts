import { InputError } from "./errors.ts";
import type { NodeEngine } from "./node-engine.ts";

const text = { type: "string" } as const;
export const experimentOptions = {
  batch: text,
  condition: text,
  control: text,
  treated: text,
  replicate: text,
  donor: text,
};
type Flag = keyof typeof experimentOptions;

const conditionDetails = ["control", "treated", "replicate", "donor"] as const;

/** Puts the flags into the plan, and refuses an unknown column before any work is done. */
export async function applyExperiment(engine: NodeEngine, flags: Partial<Record<Flag, string>>): Promise<void> {
  const set = async (setting: string, value?: string) => {
    if (value !== undefined) await engine.send({ do: "set", setting, value });
  };
  await set("/batches/column", flags.batch);
  await set("/conditions/column", flags.condition);
  for (const flag of conditionDetails) await set(`/conditions/${flag}`, flags[flag]);

  const { column, replicate, donor } = engine.state.plan.conditions;
  const stray = conditionDetails.find((flag) => flags[flag] !== undefined);
  if (column === null && stray) throw new InputError(`--${stray} needs --condition COLUMN.`);
  for (const name of [flags.batch, ...(column === null ? [] : [column, donor ?? replicate])]) {
    if (name === undefined || (await engine.text(`levels/${name}`)) !== null) continue;
    const known = new Set(["sample", ...(engine.state.input?.columns ?? []).map((other) => other.name)]);
    throw new InputError(
      `The input has no column "${name}". It has ${[...known].join(", ")}. --sheet FILE adds those of a sample sheet.`,
    );
  }
}
