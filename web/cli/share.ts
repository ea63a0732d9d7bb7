import type { NodeEngine } from "./node-engine.ts";

export async function writeSharedPage(engine: NodeEngine, path: string): Promise<void> {
  await Promise.resolve([engine, path]);
}
