// Saved work in IndexedDB. Each change is one transaction, so a crash leaves the version before it.
import type { NamedFile } from "../engine/protocol.ts";

export interface Listing {
  name: string;
  simulated: boolean;
  cells: number;
  plan: string;
  complete: boolean;
  sealed: boolean;
}

export interface Piece extends Listing {
  id: string;
  savedAt: number;
  bytes: number;
  /** The address of the page that opened it, if that named the files. */
  link?: string;
  /** The engine's own text. Parsing and writing it here would turn 1.0 into 1, and so change the plan's hash. */
  head: string;
}

/** The input's files and tables go by their place, and the records of stages by name. */
export type PartKey = number | string;

/** Parts that are null are removed. */
export type PartChanges = Map<PartKey, NamedFile | null>;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("The store did not answer."));
  });
}

async function transact<Result>(
  mode: IDBTransactionMode,
  work: (pieces: IDBObjectStore, parts: IDBObjectStore) => Result,
): Promise<Result> {
  const opening = indexedDB.open("cellproof", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("pieces", { keyPath: "id" });
    opening.result.createObjectStore("parts");
  };
  const database = await resultOf(opening);
  const transaction = database.transaction(["pieces", "parts"], mode);
  database.close();
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error ?? new Error("The store gave up."));
    try {
      const result = work(transaction.objectStore("pieces"), transaction.objectStore("parts"));
      transaction.oncomplete = () => resolve(result);
    } catch (error) {
      transaction.abort();
      throw error;
    }
  });
}

/** Keys sort numbers first, then strings, then arrays. */
function partsOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

/** The newest first. */
export async function listPieces(): Promise<Piece[]> {
  const { result } = await transact("readonly", (pieces) => pieces.getAll() as IDBRequest<Piece[]>);
  return result.sort((a, b) => b.savedAt - a.savedAt);
}

/** Its parts are the files in their order, and then the stages. */
export async function readPiece(id: string): Promise<{ piece?: Piece; parts: Map<PartKey, NamedFile> }> {
  const { piece, keys, parts } = await transact("readonly", (pieces, parts) => ({
    piece: pieces.get(id) as IDBRequest<Piece | undefined>,
    keys: parts.getAllKeys(partsOf(id)),
    parts: parts.getAll(partsOf(id)) as IDBRequest<NamedFile[]>,
  }));
  const keyAt = (place: number) => (keys.result[place] as [string, PartKey])[1];
  return { piece: piece.result, parts: new Map(parts.result.map((part, place) => [keyAt(place), part])) };
}

export function writePiece(piece: Piece, changes: PartChanges): Promise<void> {
  return transact("readwrite", (pieces, parts) => {
    for (const [key, part] of changes) {
      if (part) parts.put(part, [piece.id, key]);
      else parts.delete([piece.id, key]);
    }
    pieces.put(piece);
  });
}

export function deletePiece(id: string): Promise<void> {
  return transact("readwrite", (pieces, parts) => {
    pieces.delete(id);
    parts.delete(partsOf(id));
  });
}

export type Release = () => Promise<void>;

/** Keeps other tabs from a piece until it is released, or this tab ends. Gives nothing if a tab has it already. */
export function claimPiece(id: string): Promise<Release | undefined> {
  return new Promise((resolve, reject) => {
    const released = navigator.locks.request(`cellproof-work-${id}`, { ifAvailable: true }, async (lock) => {
      if (!lock) return resolve(undefined);
      await new Promise<void>((release) =>
        resolve(async () => {
          release();
          await released;
        }),
      );
    });
    released.catch(reject);
  });
}
