// The benchmark's figures as Markdown. A row or column is left out if nothing in it was measured.
import type { Figures, FrameTimes, PeerFigures, StudyFigures } from "./figures.ts";

type Cell = string | undefined;

const reading = ["survey", "read", "quality", "doublet_limit", "filter"];
const components = ["sketch", "pca_raw", "pca", "placement"];
const kSweep = ["kmeans", "kmeans_told"];
const throughSweep = ["genes", "pca", "kmeans", "baseline"];

/** A title, Cellproof's stages, and the peer's. */
type Step = [string, string[], string[]];

const scanpySteps: Step[] = [
  ["Reading and cell filter", reading, ["read"]],
  ["Genes", ["genes"], ["genes"]],
  ["Components", components, ["pca"]],
  ["k-sweep with silhouettes", kSweep, ["kmeans"]],
  ["Baseline", ["baseline"], ["baseline"]],
  [
    "**Through the k-sweep and baseline**",
    [...reading, "doublets", "values", "genes", ...components, ...kSweep, "baseline"],
    ["read", ...throughSweep],
  ],
  ["Neighbours", ["neighbours"], ["neighbours"]],
  ["Leiden sweep with silhouettes", ["leiden"], ["leiden"]],
  ["Reruns", ["stability"], ["stability"]],
  ["UMAP", ["umap"], ["umap"]],
  ["Markers", ["markers"], ["markers"]],
];

// kana lays out its two maps beside its other steps, so its times overlap.
const kanaSteps: Step[] = [
  ["Reading and cell filter", reading, ["inputs", "rna_quality_control", "cell_filtering"]],
  ["Doublets", ["doublets"], []],
  ["Genes", ["genes"], ["rna_normalization", "feature_selection"]],
  ["Components", components, ["rna_pca"]],
  ["Groups, with their graph", ["supported"], ["neighbor_index", "snn_graph_cluster"]],
  ["Neighbours and UMAP", ["neighbours", "umap"], ["umap"]],
  ["t-SNE", [], ["tsne"]],
  ["k-sweep and baseline", [...kSweep, "baseline"], []],
  ["Leiden sweep", ["leiden"], []],
  ["Reruns", ["stability"], []],
  ["Markers", ["markers"], ["marker_detection"]],
];

export function fixed(value: number | undefined, digits: number, unit = ""): Cell {
  if (value === undefined || !Number.isFinite(value)) return undefined;
  return value.toLocaleString("en-GB", { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

export const seconds = (value?: number) => fixed(value, value !== undefined && value < 10 ? 2 : 1);
export const ratio = (above = NaN, below = NaN) => fixed(above / below, 2, "×");
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export function table(title: string, head: string[], allRows: Cell[][]): string {
  const rows = allRows.filter((row) => row.slice(1).some(Boolean));
  if (rows.length === 0) return "";
  const columns = [...head.keys()].filter((column) => rows.some((row) => row[column]));
  const line = (row: Cell[]) => `| ${columns.map((column) => row[column] ?? "").join(" | ")} |\n`;
  return `### ${title}\n\n${line(head)}${line(head.map(() => "---"))}${rows.map(line).join("")}\n`;
}

function timeOf(times: Record<string, number> | undefined, stages: string[]): number | undefined {
  const measured = stages.flatMap((stage) => times?.[stage] ?? []);
  return measured.length > 0 ? sum(measured) : undefined;
}

function stageTable({ node, chromium, scanpy, kana }: Figures, plan: string): string {
  const [name, peer, steps] = plan === "zheng" ? ["Scanpy", scanpy, scanpySteps] : ["kana", kana, kanaSteps];
  const studies = [node[plan], chromium[plan]];
  const row = (title: string, ours: (study: StudyFigures) => number | undefined, theirs?: number) => {
    const [inNode, inPage] = studies.map((study) => study && ours(study));
    const ratios = [ratio(theirs, inNode), ratio(theirs, inPage), ratio(inPage, inNode)];
    return [title, ...[inNode, inPage, theirs].map(seconds), ...ratios];
  };
  const spent = (stages: string[]) => (study: StudyFigures) =>
    timeOf({ survey: study.survey, ...study.summary.seconds }, stages);
  const listed = [...new Set(steps.flatMap(([title, ours]) => (title.startsWith("**") ? [] : ours)))];
  const others = Object.keys((studies[0] ?? studies[1])?.summary.seconds ?? {}).filter(
    (stage) => !listed.includes(stage),
  );
  return table(
    `Plan \`${plan}\`, in seconds`,
    ["Stage", "Node", "Chromium", name, `${name} / Node`, `${name} / Chromium`, "Chromium / Node"],
    [
      ...steps.map(([title, ours, theirs]) => row(title, spent(ours), timeOf(peer?.seconds, theirs))),
      ...others.map((stage) => row(`\`${stage}\``, spent([stage]))),
      row("Between the stages", (study) => study.total - (spent([...listed, ...others])(study) ?? 0)),
      row("**Whole study**", ({ total }) => total, peer?.total),
      ["Starting the engine", seconds(node[plan]?.start)],
      row("Writing the results", ({ writing }) => writing),
      row("**With the results written**", ({ total, writing = NaN }) => total + writing, peer?.total),
    ],
  );
}

function memoryTable({ node, chromium, scanpy, kana }: Figures): string {
  const row = (title: string, ...numbers: (number | undefined)[]) => [title, ...numbers.map((n) => fixed(n, 0))];
  const peerRow = (title: string, peer?: PeerFigures) => row(title, peer?.cells, peer?.heapMb, peer?.residentMb);
  return table(
    "Peak memory, in MB",
    ["Run", "Cells kept", "WebAssembly heap", "Resident"],
    [
      ...Object.entries(node).map(([plan, { summary, residentMb }]) =>
        row(`Node, \`${plan}\``, summary.cells, summary.peak_heap_mb, residentMb),
      ),
      ...Object.entries(chromium).map(([plan, { summary }]) =>
        row(`Chromium, \`${plan}\``, summary.cells, summary.peak_heap_mb),
      ),
      peerRow("Scanpy", scanpy),
      peerRow("kana (the heap leaves out its two map Workers)", kana),
    ],
  );
}

function qualityTable(figures: Figures, plan: string): string {
  const [inNode, inPage] = [figures.node[plan]?.summary, figures.chromium[plan]?.summary];
  const summary = inNode ?? inPage;
  if (!summary) return "";
  const scanpy = plan === "zheng" ? figures.scanpy : undefined;
  const theirs = (plan === "standard" ? figures.inertia : scanpy?.inertia) ?? {};
  const excess = summary.sweeps.kmeans.flatMap(({ k, inertia }) => (theirs[k] ? 100 * (inertia / theirs[k] - 1) : []));
  const gaps = scanpy?.varianceRatio?.map((share, i) => Math.abs(share - (summary.variance_ratio[i] ?? NaN)));
  const sameFreeze = inNode?.freeze === inPage?.freeze ? "equal" : "**different**";
  return table(
    `Quality of \`${plan}\``,
    ["Measure", "Value"],
    [
      [`Inertia above scikit-learn's, mean of ${excess.length} k`, fixed(sum(excess) / excess.length, 3, "%")],
      ["The same at the worst k", fixed(Math.max(...excess), 3, "%")],
      ["Largest difference from Scanpy's variance ratios", gaps && Math.max(...gaps).toExponential(1)],
      ["Freeze hashes of Node and Chromium", inNode?.freeze && inPage?.freeze && sameFreeze],
    ],
  );
}

function partitionTable({ node, scanpy, kana }: Figures, plan: string): string {
  const [name, peer] = plan === "zheng" ? ["Scanpy", scanpy] : ["kana", kana];
  return table(
    `Partitions of \`${plan}\``,
    ["Partition", "Clusters", "ARI with the samples", `${name}'s clusters`, `${name}'s ARI`],
    Object.entries(node[plan]?.summary.partitions ?? {}).map(([partition, { clusters }]) => [
      `\`${partition}\``,
      fixed(clusters, 0),
      fixed(node[plan]?.ari[partition], 3),
      fixed(peer?.clusters[partition], 0),
      fixed(peer?.ari[partition], 3),
    ]),
  );
}

function pageTables({ chromium, kana }: Figures): string {
  const quantiles = (frames: number[] = []) => {
    const sorted = frames.toSorted((a, b) => a - b);
    return [0.5, 0.99, 1].map((share) => fixed(sorted[Math.ceil(share * sorted.length) - 1], 1));
  };
  const frameRow = (title: string, frames?: FrameTimes) => [
    title,
    fixed(frames?.clock.length, 0),
    ...quantiles(frames?.processor),
    ...quantiles(frames?.clock),
  ];
  const waits = table(
    "Waits in Chromium, in seconds",
    ["Plan", "First map with names", "As a share of kana's total", "Colouring by a gene"],
    Object.entries(chromium).map(([plan, { firstMap = NaN, geneColouring }]) => [
      `\`${plan}\``,
      seconds(firstMap),
      plan === "standard" ? fixed((100 * firstMap) / (kana?.total ?? NaN), 1, "%") : undefined,
      seconds(geneColouring),
    ]),
  );
  const frames = table(
    "Main-thread work a frame, with the messages before it, in ms",
    ["While", "Frames", "Processor: median", "99%", "worst", "Clock: median", "99%", "worst"],
    Object.entries(chromium).flatMap(([plan, { frames }]) => [
      frameRow(`\`${plan}\` runs`, frames.running),
      frameRow(`panning after \`${plan}\``, frames.panning),
    ]),
  );
  return waits + frames;
}

export function tablesOf(figures: Figures): string {
  const plans = ["zheng", "standard"];
  return [
    `## ${figures.data}\n\nThreads: ${figures.threads}. ${figures.machine}.\n\n`,
    ...plans.map((plan) => stageTable(figures, plan)),
    memoryTable(figures),
    ...plans.flatMap((plan) => [qualityTable(figures, plan), partitionTable(figures, plan)]),
    pageTables(figures),
  ].join("");
}
