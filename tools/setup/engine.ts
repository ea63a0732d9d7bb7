import { createRequire } from "node:module";
import { join } from "node:path";
import { knowledgeIn } from "../../web/cli/knowledge.ts";
import { startEngine } from "../../web/engine/engine.ts";
import { distFolder } from "./paths.ts";

/** The built engine's answer to a query, under a built-in plan and without an input. */
export async function askEngine(plan: string, query: string): Promise<unknown> {
  const create = createRequire(import.meta.url)(join(distFolder, "engine-single.js")) as Parameters<
    typeof startEngine
  >[0];
  const engine = await startEngine(create, 1, {
    knowledge: knowledgeIn(distFolder),
    progress: () => undefined,
    state: () => undefined,
  });
  engine.send({ do: "choose_plan", name: plan });
  return JSON.parse(engine.query(query) as string);
}
