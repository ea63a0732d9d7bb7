// kana's default analysis: one clustering, its markers, t-SNE and UMAP.
import { readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { PeerFigures, Sample } from "./figures.ts";

export interface KanaRequest {
  /** The folder in which bakana is installed. */
  packages: string;
  samples: Sample[];
  threads: number;
}

interface Analysis {
  choose_clustering: { fetchClusters(): { slice(): Int32Array } };
  cell_filtering: { fetchFilteredBlock(): { slice(): Int32Array } | null };
}

/** The part of bakana that is used here. It ships no types. */
interface Bakana {
  initialize(options: { numberOfThreads: number }): Promise<null>;
  createAnalysis(): Promise<Analysis>;
  analysisDefaults(): Record<string, object>;
  TenxMatrixMarketDataset: new (matrix?: string, features?: string, barcodes?: string) => object;
  runAnalysis(
    analysis: Analysis,
    datasets: Record<string, object>,
    parameters: object,
    events: Record<"startFun" | "finishFun", (step: string) => void>,
  ): Promise<null>;
  callScran<Result>(use: (scran: { heapSize(): number }) => Result): Result;
}

const overrides = {
  // These three would download references.
  rna_quality_control: { use_reference_mito: false },
  cell_labelling: { references: [] },
  feature_set_enrichment: { skip: true },
  // kana would correct between samples, which is work that the plan `standard` does not do.
  batch_correction: { method: "none" },
};

function adjustedRandIndex(first: Int32Array, second: Int32Array): number {
  const pairsAlike = (labelOf: (cell: number) => string) => {
    const sizes = new Map<string, number>();
    first.forEach((_, cell) => sizes.set(labelOf(cell), (sizes.get(labelOf(cell)) ?? 0) + 1));
    return [...sizes.values()].reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
  };
  const [inFirst, inSecond] = [pairsAlike((cell) => `${first[cell]}`), pairsAlike((cell) => `${second[cell]}`)];
  const byChance = (inFirst * inSecond) / pairsAlike(() => "");
  return (pairsAlike((cell) => `${first[cell]} ${second[cell]}`) - byChance) / ((inFirst + inSecond) / 2 - byChance);
}

const [request = "", answer = ""] = process.argv.slice(2);
const { packages, samples, threads } = JSON.parse(request) as KanaRequest;
const entry = createRequire(join(packages, "package.json")).resolve("bakana");
const bakana = (await import(pathToFileURL(entry).href)) as Bakana;
await bakana.initialize({ numberOfThreads: threads });
const analysis = await bakana.createAnalysis();
const parameters = bakana.analysisDefaults();
for (const [step, settings] of Object.entries(overrides)) parameters[step] = { ...parameters[step], ...settings };

const now = () => performance.now() / 1000;
const start = now();
const datasets = samples.map(({ name, folder }) => {
  const files = [/^matrix\./, /^(features|genes)\./, /^barcodes\./].map((pattern) =>
    join(folder, readdirSync(folder).find((file) => pattern.test(file)) ?? ""),
  );
  return [name, new bakana.TenxMatrixMarketDataset(...files)] as const;
});
const begun: Record<string, number> = {};
const seconds: Record<string, number> = {};
await bakana.runAnalysis(analysis, Object.fromEntries(datasets), parameters, {
  startFun: (step) => (begun[step] = now()),
  finishFun: (step) => (seconds[step] = now() - (begun[step] ?? NaN)),
});
const total = now() - start;

const clusters = analysis.choose_clustering.fetchClusters().slice();
const sampleOf = analysis.cell_filtering.fetchFilteredBlock()?.slice();
const figures: PeerFigures = {
  cells: clusters.length,
  seconds,
  total,
  residentMb: process.resourceUsage().maxRSS / 1024,
  heapMb: bakana.callScran((scran) => scran.heapSize()) / 2 ** 20,
  clusters: { recommended: new Set(clusters).size },
  ari: sampleOf ? { recommended: adjustedRandIndex(clusters, sampleOf) } : {},
};
writeFileSync(answer, JSON.stringify(figures));
// Its Workers would keep Node running.
process.exit();
