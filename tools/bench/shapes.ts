// Times other shapes of input under Node, each at two sizes and beside the plain form of the same cells.
import { join } from "node:path";
import { simulatedData } from "./data.ts";
import type { Job, NodeFigures } from "./figures.ts";
import { resultFile, timeNode } from "./programs.ts";
import { fixed, ratio, seconds, table } from "./tables.ts";

interface Shape {
  title: string;
  /** Of simulate.py. */
  data: string;
  sizes: [number, number];
  /** The data that it should cost no more than. */
  plain?: string;
  plan?: string;
  settings?: Job["settings"];
  reopened?: boolean;
}

const shapes: Shape[] = [
  { title: "Folders of 150 cells", data: "many-folders", sizes: [7500, 30000], plain: "one-folder" },
  { title: "Folders of 10 cells", data: "tiny-folders", sizes: [1920, 7680], plain: "one-folder" },
  { title: "100 numeric columns", data: "columns", sizes: [8000, 32000], plain: "csr" },
  { title: "CSC", data: "csc", sizes: [8000, 32000], plain: "csr" },
  { title: "Dense, 2,000 genes", data: "dense-panel", sizes: [8000, 32000], plain: "csr-panel" },
  { title: "HTSeq, a file a cell", data: "htseq", sizes: [300, 1200] },
  { title: "Deep cells", data: "deep", sizes: [2500, 10000] },
  {
    title: "Plan `icim`, deep cells",
    data: "deep",
    sizes: [500, 5000],
    plan: "icim",
    settings: { "/icim/max_distance": 0.6 },
  },
  { title: "t-SNE", data: "csr", sizes: [5000, 100000], settings: { "/tsne/run": true } },
  { title: "Reopening result.h5ad", data: "csr", sizes: [8000, 100000], reopened: true },
];

const reading = ({ survey, summary }: NodeFigures) => survey + (summary.seconds.read ?? 0);
const whole = ({ start, total, writing = 0 }: NodeFigures) => start + total + writing;

async function measure(job: Omit<Job, "data">, shape: Shape, cells: number, data = shape.data): Promise<NodeFigures> {
  const { plan = "standard", settings } = shape;
  const own = { ...job, settings, data: await simulatedData(data, cells) };
  const figures = timeNode(own, plan);
  return shape.reopened ? timeNode({ ...own, data: resultFile(own, plan) }, plan, join(job.scratch, "again")) : figures;
}

function rowOf(title: string, cells: number, own: NodeFigures, plain?: NodeFigures): (string | undefined)[] {
  const stages = Object.entries(own.summary.seconds).filter(([stage]) => stage !== "read");
  const [slowest = "", most = 0] = stages.toSorted((a, b) => b[1] - a[1])[0] ?? [];
  const read = own.summary.seconds.read ?? 0;
  const against = (of: (figures: NodeFigures) => number) => plain && ratio(of(own), of(plain));
  return [
    title,
    fixed(cells, 0),
    ...[own.start, own.survey, read].map(seconds),
    `${seconds(most)} \`${slowest}\``,
    ...[own.total - own.survey - read - most, own.writing, whole(own)].map(seconds),
    fixed(own.summary.peak_heap_mb, 0),
    ...[reading, whole, ({ summary }: NodeFigures) => summary.peak_heap_mb].map(against),
  ];
}

export async function timeShapes(job: Omit<Job, "data">): Promise<string> {
  const rows = [];
  for (const shape of shapes) {
    for (const cells of shape.sizes) {
      const own = await measure(job, shape, cells);
      const plain = shape.plain === undefined ? undefined : await measure(job, shape, cells, shape.plain);
      rows.push(rowOf(shape.title, cells, own, plain));
      console.error(rows.at(-1)?.join(" | "));
    }
  }
  const times = ["Start", "Opening", "Reading", "Slowest stage", "Other stages", "Writing", "Whole process"];
  const ratios = ["Opening and reading / plain", "Whole / plain", "Heap / plain"];
  return table("Shapes under Node, in seconds", ["Shape", "Cells", ...times, "Heap, MB", ...ratios], rows);
}
