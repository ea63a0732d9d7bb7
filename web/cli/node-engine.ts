import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { engineScript, startEngine, type Engine, type EngineFactory } from "../engine/engine.ts";
import { mostThreads, type Answer, type Command, type Progress } from "../engine/protocol.ts";
import { InputError } from "./errors.ts";
import { knowledgeIn } from "./knowledge.ts";
import { temporaryFile } from "./scratch-file.ts";

/** The fields of the state that the command line reads. */
export interface State {
  activity: string;
  threads: number;
  error: string | null;
  key: "none" | "sealed" | "open";
  plan: {
    until: string | null;
    conditions: { column: string | null; replicate: string; donor: string | null; covariate: string | null };
  };
  question: { message: string } | null;
  input: {
    notes: string[];
    guesses: { sentence: string }[];
    design: { sentence: string };
    columns: { name: string }[];
  } | null;
  summary: {
    notes?: string[];
    findings?: { title: string; text: string }[];
    continuum?: { refusal?: string };
    conditions?: { refusal?: string };
    freeze_check?: { matches: boolean; text: string };
  };
}

/** Where the engine sees this machine's files. */
export const hostFolder = "/host";

/** The engine of dist/, with commands that can be awaited. */
export class NodeEngine {
  state!: State;
  private engine!: Engine;
  private onIdle?: (state: State) => void;

  static async start(
    onProgress: (progress: Progress) => void,
    threads = Math.min(availableParallelism(), mostThreads),
    folder = __dirname,
  ): Promise<NodeEngine> {
    const self = new NodeEngine();
    const megabytes = process.env.CELLPROOF_COUNTS_MB;
    const script = join(folder, engineScript(threads));
    const create = createRequire(script)(script) as EngineFactory;
    self.engine = await startEngine(
      create,
      threads,
      {
        progress: (json) => onProgress(JSON.parse(json) as Progress),
        knowledge: knowledgeIn(folder),
        scratch: temporaryFile(),
        state(json) {
          const state = JSON.parse(json) as State;
          self.state = state;
          if (state.activity === "idle") self.onIdle?.(state);
        },
      },
      { countsInMemory: megabytes ? 1e6 * Number(megabytes) : undefined },
    );
    const { files } = self.engine;
    files.mkdir(hostFolder);
    files.mount(files.filesystems.NODEFS, { root: "/" }, hostFolder);
    return self;
  }

  /** Resolves when the work that the command starts is done. */
  send(command: Command): Promise<State> {
    return this.idleAfter(() => this.engine.send(command));
  }

  private async idleAfter(start: () => void): Promise<State> {
    // The engine's threads alone do not keep Node running.
    const keepAlive = setInterval(() => undefined, 60_000);
    const state = await new Promise<State>((resolve) => {
      this.onIdle = resolve;
      start();
    });
    clearInterval(keepAlive);
    if (state.error !== null) throw new InputError(state.error);
    if (state.question) throw new InputError(state.question.message);
    return state;
  }

  /** The engine's answer, once any work on it is done. */
  async answer(query: string): Promise<Exclude<Answer, undefined>> {
    for (;;) {
      const answer = this.engine.query(query);
      if (answer !== undefined) return answer;
      await this.idleAfter(() => undefined);
    }
  }

  async text(query: string): Promise<string | null> {
    const answer = await this.answer(query);
    return typeof answer === "string" ? answer : null;
  }
}
