// What the parts of the benchmark are given, and what they measure. Times are wall seconds unless named otherwise.

export interface Sample {
  name: string;
  /** A Cell Ranger folder. */
  folder: string;
}

export interface Job {
  data: string;
  threads: number;
  /** A folder that lasts for all parts on this data. */
  scratch: string;
  /** Changes to the plan, by their place in it. */
  settings?: Record<string, unknown>;
}

export interface Summary {
  cells: number;
  seconds: Record<string, number>;
  peak_heap_mb: number;
  variance_ratio: number[];
  sweeps: { kmeans: { k: number; inertia: number }[] };
  partitions: Record<string, { clusters: number; ari?: Record<string, number> }>;
  keys: { name: string }[];
  freeze?: string;
}

export interface StudyFigures {
  survey: number;
  /** From opening the files to a complete study. */
  total: number;
  /** All that `cellproof run` writes under Node, and result.h5ad in the page. */
  writing?: number;
  summary: Summary;
}

export interface NodeFigures extends StudyFigures {
  /** From the start of the process to that of the engine. */
  start: number;
  residentMb: number;
  /** Of each partition with the sample names. Empty for one sample. */
  ari: Record<string, number>;
}

/** The main thread's milliseconds for each frame. */
export interface FrameTimes {
  processor: number[];
  clock: number[];
}

export interface ChromiumFigures extends StudyFigures {
  firstMap?: number;
  geneColouring?: number;
  frames: { running: FrameTimes; panning?: FrameTimes };
}

export interface PeerFigures {
  cells: number;
  seconds: Record<string, number>;
  total: number;
  residentMb: number;
  heapMb?: number;
  varianceRatio?: number[];
  inertia?: Record<string, number>;
  clusters: Record<string, number>;
  ari: Record<string, number>;
}

export interface Figures {
  data: string;
  threads: number;
  machine: string;
  /** By plan. */
  node: Record<string, NodeFigures>;
  chromium: Record<string, ChromiumFigures>;
  scanpy?: PeerFigures;
  kana?: PeerFigures;
  /** scikit-learn's inertia for each k, on the components of the plan `standard`. */
  inertia?: Record<string, number>;
}
