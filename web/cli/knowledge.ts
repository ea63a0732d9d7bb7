import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { EngineEvents } from "../engine/engine.ts";

/** Gives an engine under Node the knowledge of the program in `folder`. */
export function knowledgeIn(folder: string): EngineEvents["knowledge"] {
  return (file) => readFileSync(join(folder, "knowledge", file));
}
