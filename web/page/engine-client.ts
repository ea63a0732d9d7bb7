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
  /** The engine is gone, and only a reload brings it back. */
  crash(message: string): void;
}

function newStopUrl(): string {
  return URL.createObjectURL(new Blob());
}

/** The page's handle on the engine's Worker. */
export class EngineClient {
  private readonly worker = new Worker("worker.js");
  private readonly waiting = new Map<number, (answer: Answer | Blob) => void>();
  private readonly given = new Map<string, NamedFile>();
  private begun = false;
  private mounts = 0;
  private queries = 0;
  private stopUrl = newStopUrl();

  constructor(listener: EngineListener) {
    this.worker.onerror = (event) => listener.crash(event.message || "The engine could not be loaded.");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === "answer") {
        this.waiting.get(data.id)?.(data.answer);
        this.waiting.delete(data.id);
      } else if (data.type === "crash") {
        listener.crash(data.message);
      } else {
        listener[data.type](data.json);
      }
    };
  }

  /** Downloads and starts the engine. The first message does so too. */
  start(): void {
    if (this.begun) return;
    this.begun = true;
    this.post({ type: "start", threads: Math.min(navigator.hardwareConcurrency, mostThreads) });
  }

  open(files: NamedFile[]): void {
    this.cancel();
    this.sendWithFiles({ do: "open" }, files);
  }

  addLabels(file: NamedFile): void {
    this.sendWithFiles({ do: "add_labels" }, [file], "file");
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
  write(command: Command, name: string): Promise<Answer> {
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
    this.worker.postMessage(message);
  }
}
