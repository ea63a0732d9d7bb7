import { InputError } from "./errors.ts";
import type { NodeEngine } from "./node-engine.ts";

const text = { type: "string" } as const;
export const rootOptions = { root: text, "root-cluster": text, "root-cell": text };

/** Puts the start of pseudotime into the plan, and refuses an unknown gene or cell. Says whether there is one. */
export async function applyRoot(
  engine: NodeEngine,
  flags: Partial<Record<keyof typeof rootOptions, string>>,
): Promise<boolean> {
  const { root: gene, "root-cluster": cluster, "root-cell": cell } = flags;
  if ((gene ?? cluster ?? cell) === undefined) return false;
  if (engine.state.plan.until !== null) {
    throw new InputError(`Pseudotime needs the whole study, but this one stops after ${engine.state.plan.until}.`);
  }
  if (cell !== undefined) await engine.send({ do: "run", stage: "read" });
  await engine.send({ do: "set_root", gene, cluster, cell });
  return true;
}
