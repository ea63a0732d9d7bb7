import { messageOf } from "../engine/failures.ts";
import {
  mostThreads,
  type Answer,
  type Command,
  type FromWorker,
  type NamedFile,
  type ToWorker,
} from "../engine/protocol.ts";

export interface EngineListener {
  state(json: string): void;
  progress(json: string): void;
  /** The last state holds every command so far. */
  caughtUp(): void;
  /** The engine is gone, and only a reload brings it back. */
  crash(message: string): void;
}

function newStopUrl(): string {
  return URL.createObjectURL(new Blob());
}

/** The page's handle on the engine's Worker. */
export class EngineClient {
  /** Rises whenever a study is to replace the open one. */
  openings = 0;
  private worker = this.newWorker();
  /** What a Worker on one thread must be told if the first cannot start. */
  private backlog?: ToWorker[] = [];
  private commandsOut = 0;
  private readonly waiting = new Map<number, (answer: Answer | Blob) => void>();
  private readonly given = new Map<string, NamedFile>();
  private begun = false;
  private mounts = 0;
  private queries = 0;
  private stopUrl = newStopUrl();

  constructor(private readonly listener: EngineListener) {}

  get commandsPending(): boolean {
    return this.commandsOut > 0;
  }

  /** Downloads and starts the engine. The first message does so too. */
  start(): void {
    if (this.begun) return;
    this.begun = true;
    this.post({ type: "start", threads: Math.min(navigator.hardwareConcurrency, mostThreads) });
  }

  /** `link` is the address of the page, if that named the files. */
  open(files: NamedFile[], { link, run = true }: { link?: string; run?: boolean } = {}): void {
    this.cancel();
    this.sendWithFiles({ do: "open", link, run: run && "auto" }, files);
  }

  addTable(file: NamedFile): void {
    this.sendWithFiles({ do: "add_table", run: "auto" }, [file], "file");
  }

  /** Its likeliest column becomes the key. */
  addLabels(file: NamedFile): void {
    this.sendWithFiles({ do: "add_labels", run: "auto" }, [file], "file");
  }

  /** The command gains `files`: a `{path, name}` for each. */
  sendWithFiles(command: Command, files: NamedFile[], field: "file" | "files" = "files"): void {
    const folder = `/input-${this.mounts++}`;
    files.forEach((file, place) => this.given.set(`${folder}/${place}`, file));
    this.post({ type: "files", command, field, folder, files, stopUrl: this.stopUrl });
  }

  /** The file that the engine knows by this path. */
  fileAt(path: string): NamedFile | undefined {
    return this.given.get(path);
  }

  send(command: Command): void {
    if (command.do === "cancel") this.cancel();
    else this.post({ type: "command", command, stopUrl: this.stopUrl });
  }

  query(name: string): Promise<Answer> {
    return this.ask((id) => ({ type: "query", id, name }));
  }

  /** The Worker makes the Blob, because copying a large answer into one would hold up the page. */
  queryBlob(name: string): Promise<Blob | null> {
    return this.ask((id) => ({ type: "query_blob", id, name }));
  }

  /** The bytes that the command writes to its `file`. Null if it was cancelled, or failed: the state then says why. */
  write(command: Command, name: string): Promise<Blob | null> {
    return this.ask((id) => ({ type: "write", id, command, name, stopUrl: this.stopUrl }));
  }

  private ask<Reply extends Answer | Blob>(message: (id: number) => ToWorker): Promise<Reply> {
    const id = this.queries++;
    this.post(message(id));
    return new Promise((resolve) => this.waiting.set(id, (answer) => resolve(answer as Reply)));
  }

  /** A Worker without threads gets no message while it computes, but it can see that a Blob URL is gone. */
  private cancel(): void {
    URL.revokeObjectURL(this.stopUrl);
    this.stopUrl = newStopUrl();
    this.post({ type: "command", command: { do: "cancel" }, stopUrl: this.stopUrl });
  }

  private post(message: ToWorker): void {
    this.start();
    if ("command" in message) {
      this.commandsOut++;
      if (["open", "open_sample", "restore"].includes(message.command.do)) this.openings++;
    }
    this.backlog?.push(message);
    this.worker.postMessage(message);
  }

  private newWorker(): Worker {
    const worker = new Worker("worker.js");
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message ? messageOf(event.message) : "The engine could not be loaded.");
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    return worker;
  }

  private receive(message: FromWorker): void {
    if (message.type === "started") {
      this.backlog = undefined;
    } else if (message.type === "taken") {
      if (--this.commandsOut === 0) this.listener.caughtUp();
    } else if (message.type === "answer") {
      this.waiting.get(message.id)?.(message.answer);
      this.waiting.delete(message.id);
    } else if (message.type === "crash") {
      this.fail(message.message);
    } else {
      this.listener[message.type](message.json);
    }
  }

  private fail(reason: string): void {
    const { backlog } = this;
    if (!backlog?.length) return this.listener.crash(reason);
    this.backlog = undefined;
    this.worker.onmessage = null;
    this.worker.onerror = (event) => event.preventDefault();
    this.worker.terminate();
    this.worker = this.newWorker();
    for (const message of backlog)
      this.worker.postMessage(message.type === "start" ? { ...message, threads: 1 } : message);
  }
}
