// The types of src/model/ that the glue code looks into, and the messages between page and Worker.

export interface Command {
  do: string;
  [field: string]: unknown;
}

export interface Progress {
  title: string;
  share: number;
  seconds_left: number | null;
}

/** Undefined while a job is working it out. */
export type Answer = Float32Array<ArrayBuffer> | Uint8Array<ArrayBuffer> | string | null | undefined;

/** A file that the user gave, named with the folders that it came in. */
export interface NamedFile {
  file: Blob;
  name: string;
}

export type ToWorker =
  | { type: "start"; threads: number }
  /** `stopUrl` is revoked to cancel: see `EngineClient.cancel`. */
  | { type: "command"; command: Command; stopUrl: string }
  | { type: "files"; command: Command; field: "file" | "files"; folder: string; files: NamedFile[]; stopUrl: string }
  | { type: "query"; id: number; name: string }
  | { type: "query_blob"; id: number; name: string }
  /** The answer is the file that the command writes, or null if it failed or was cancelled. */
  | { type: "write"; id: number; command: Command; name: string; stopUrl: string };

export type FromWorker =
  /** The engine can work. Until then, another Worker can take this one's place. */
  | { type: "started" }
  /** A command has been taken in, and the state that shows it has been sent. */
  | { type: "taken" }
  | { type: "state"; json: string }
  | { type: "progress"; json: string }
  | { type: "answer"; id: number; answer: Answer | Blob }
  | { type: "crash"; message: string };

/** More threads than this cost memory and gain little. */
export const mostThreads = 16;

/** The files that are too large for an answer, and the command by which the engine writes each. */
export const writingCommands: Partial<Record<string, string>> = {
  "cells.csv": "write_cells",
  "result.h5ad": "write_result",
  "result.rds": "write_seurat",
};
