// Drives the engine itself, for what the command line cannot do, such as leaving a key sealed.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { distFolder } from "../../tools/setup/paths.ts";
import { knowledgeIn } from "../../web/cli/knowledge.ts";
import { startEngine, type EngineFactory } from "../../web/engine/engine.ts";
import type { Command } from "../../web/engine/protocol.ts";

export function engineFile(path: string, name = basename(path)) {
  return { path: `/host${path}`, name };
}

/** A file, or all below a folder, named as when it is dropped on the page. */
export function engineFiles(path: string, name = basename(path)): { path: string; name: string }[] {
  if (!statSync(path).isDirectory()) return [engineFile(path, name)];
  return readdirSync(path).flatMap((child) => engineFiles(join(path, child), `${name}/${child}`));
}

export async function drivenEngine(folder = distFolder) {
  let onIdle: ((json: string) => void) | undefined;
  const create = createRequire(import.meta.url)(join(folder, "engine-single.js")) as EngineFactory;
  const engine = await startEngine(create, 1, {
    knowledge: knowledgeIn(distFolder),
    progress: () => undefined,
    state: (json) => JSON.parse(json).activity === "idle" && onIdle?.(json),
  });
  engine.files.mkdir("/host");
  engine.files.mount(engine.files.filesystems.NODEFS, { root: "/" }, "/host");
  const attempt = async (command: Command) =>
    JSON.parse(
      await new Promise<string>((resolve) => {
        onIdle = resolve;
        engine.send(command);
      }),
    );
  const send = async (command: Command) => {
    const state = await attempt(command);
    assert.equal(state.error, null);
    return state;
  };
  return {
    attempt,
    send,
    set: (setting: string, value: unknown) => send({ do: "set", setting, value }),
    query: (name: string) => engine.query(name),
    /** Waits for a deferred answer. */
    async answer(name: string) {
      let answer;
      while ((answer = engine.query(name)) === undefined) await new Promise((resolve) => (onIdle = resolve));
      return answer;
    },
    text: (name: string) => engine.query(name) as string,
  };
}

export type DrivenEngine = Awaited<ReturnType<typeof drivenEngine>>;
