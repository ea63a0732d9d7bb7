// The Worker that holds the engine. Its own thread only passes messages and reads files.
import { engineScript, startEngine, type Engine, type EngineFactory } from "../engine/engine.ts";
import { messageOf } from "../engine/failures.ts";
import type { Answer, Command, FromWorker, ToWorker } from "../engine/protocol.ts";
import { GivenFiles } from "./given-files.ts";
import { fetchKnowledge } from "./knowledge.ts";
import { privateFile } from "./scratch-file.ts";
import { sharedMemory } from "./shared-memory.ts";
import { writtenFile } from "./written-file.ts";

declare function importScripts(url: string): void;
declare const createEngine: EngineFactory;

let started: Promise<Engine> | undefined;
let stopUrl = "";
const givenFiles = new GivenFiles();
/** These wait for the engine to be done with files. */
const writers: (() => void)[] = [];

function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function postAnswer(id: number, answer: Answer): void {
  post({ type: "answer", id, answer }, ArrayBuffer.isView(answer) ? [answer.buffer] : []);
}

function stopWasAsked(): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", stopUrl, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

async function start(wantedThreads: number): Promise<Engine> {
  const shared = wantedThreads > 1 ? sharedMemory() : undefined;
  const threads = shared ? wantedThreads : 1;
  let announceStart = (): void => undefined;
  const running = new Promise<void>((resolve) => (announceStart = resolve));
  const script = new URL(engineScript(threads), location.href).href;
  importScripts(script);
  const engine: Engine = await startEngine(
    createEngine,
    threads,
    {
      started: announceStart,
      knowledge: fetchKnowledge,
      scratch: (await privateFile())?.access,
      state(json) {
        post({ type: "state", json: givenFiles.explained(json) });
        if (writers.length === 0 || (JSON.parse(json) as { activity: string }).activity === "surveying") return;
        for (const resume of writers.splice(0)) resume();
      },
      progress(json) {
        post({ type: "progress", json });
        if (threads === 1 && stopWasAsked()) engine.send({ do: "cancel" });
      },
    },
    { mainScriptUrlOrBlob: script, wasmMemory: shared?.memory },
    shared?.mostBytes,
  );
  await running;
  post({ type: "started" });
  return engine;
}

async function handle(message: ToWorker): Promise<void> {
  if (message.type === "start") started = start(message.threads);
  const engine = await started;
  if (!engine || message.type === "start") return;
  if (message.type === "query") return postAnswer(message.id, engine.query(message.name));
  if (message.type === "query_blob") {
    const bytes = engine.query(message.name);
    return post({ type: "answer", id: message.id, answer: bytes ? new Blob([bytes]) : null });
  }
  stopUrl = message.stopUrl;
  const send = (command: Command): void => {
    engine.send(command);
    post({ type: "taken" });
  };
  if (message.type === "command") {
    send(message.command);
  } else if (message.type === "write") {
    const answer = await writtenFile(engine.files, `/tmp/output-${message.id}`, (path, mostBytes) => {
      send({ ...message.command, most_bytes: mostBytes, file: { path, name: message.name } });
      return new Promise<void>((resume) => writers.push(resume));
    });
    post({ type: "answer", id: message.id, answer });
  } else {
    const files = givenFiles.mount(engine.files, message.folder, message.files);
    send({ ...message.command, [message.field]: message.field === "file" ? files[0] : files });
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error: unknown) => post({ type: "crash", message: messageOf(error) }));
};
