// Times Cellproof and its peers, one after another, on the same data and threads. docs/validation.md has the figures.
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { mostThreads } from "../web/engine/protocol.ts";
import { simulatedData } from "./bench/data.ts";
import type { Figures, Job } from "./bench/figures.ts";
import { timeChromium } from "./bench/page-study.ts";
import { plainInertia, timeKana, timeNode, timeScanpy } from "./bench/programs.ts";
import { timeShapes } from "./bench/shapes.ts";
import { tablesOf } from "./bench/tables.ts";
import { buildFolder } from "./setup/paths.ts";
import { main, SetupError } from "./setup/shell.ts";

const usage = `npm run bench -- [FOLDER...] [OPTIONS]

FOLDER is one Cell Ranger sample, or holds a folder or archive for each sample. Without one, the data is simulated.
  --only PARTS   of cellproof (under Node), chromium, kana, scanpy, shapes and inertia; all but inertia by default
  --plans PLANS  of zheng and standard; both by default
  --threads N    the number of cores by default
  --shape NAME   what to simulate: tubes by default, or faint-tubes, which suits millions of cells
  --cells N      how many cells to simulate, 94655 by default
  --ks K,K...    where inertia runs scikit-learn on the components of standard; the whole sweep by default
  --gene NAME    the gene that colours the map, LYZ by default
  --out DIR      for the tables and the raw figures, build/bench by default`;

const usualParts = ["cellproof", "chromium", "kana", "scanpy", "shapes"];
const allPlans = ["zheng", "standard"];

function namesIn(list: string, known: string[]): string[] {
  const unknown = list.split(",").find((name) => !known.includes(name));
  if (unknown !== undefined) throw new SetupError(`"${unknown}" is not one of ${known.join(", ")}.`);
  return list.split(",");
}

function countIn(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new SetupError(`"${text}" is not a whole number above 0.`);
  return Number(text);
}

function parseArguments() {
  const text = (usual: string) => ({ type: "string", default: usual }) as const;
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        only: text(usualParts.join()),
        plans: text(allPlans.join()),
        threads: text(String(Math.min(availableParallelism(), mostThreads))),
        shape: text("tubes"),
        cells: text("94655"),
        ks: { type: "string" },
        gene: text("LYZ"),
        out: text(join(buildFolder, "bench")),
      },
    });
  } catch (error) {
    throw new SetupError(`${(error as Error).message}\n\n${usage}`);
  }
}

function readOptions() {
  const { values, positionals } = parseArguments();
  const [parts, plans] = [namesIn(values.only, [...usualParts, "inertia"]), namesIn(values.plans, allPlans)];
  if (parts.includes("inertia") && !(parts.includes("cellproof") && plans.includes("standard"))) {
    throw new SetupError("inertia needs the components of the part cellproof with the plan standard.");
  }
  const missing = positionals.find((folder) => !statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  if (missing !== undefined) throw new SetupError(`${missing} is not a folder.`);
  const [threads, cells, ks] = [countIn(values.threads), countIn(values.cells), values.ks?.split(",").map(countIn)];
  return { ...values, folders: positionals.map((folder) => resolve(folder)), parts, plans, threads, cells, ks };
}

async function benchmark(job: Job, { parts, plans, ks, gene, out }: ReturnType<typeof readOptions>): Promise<void> {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
  const figures: Figures = { data: job.data, threads: job.threads, machine, node: {}, chromium: {} };
  const stem = join(out, `${basename(job.data)}-${new Date().toISOString().replaceAll(/[-:]|\..*/g, "")}`);

  function save(): void {
    writeFileSync(`${stem}.json`, JSON.stringify(figures));
    writeFileSync(`${stem}.md`, tablesOf(figures));
  }

  /** A part that fails does not stop the others. */
  async function part(name: string, title: string, measure: () => unknown): Promise<void> {
    if (!parts.includes(name)) return;
    console.error(`Running ${title}`);
    try {
      await measure();
      save();
      console.error(`\n${tablesOf(figures)}`);
    } catch (error) {
      console.error(`${title} failed:`, error instanceof SetupError ? error.message : error);
      process.exitCode = 1;
    }
  }

  for (const plan of plans) {
    await part("cellproof", `${plan} under Node`, () => (figures.node[plan] = timeNode(job, plan)));
    await part("chromium", `${plan} in Chromium`, () =>
      timeChromium(job, { plan, gene }, (measured) => {
        figures.chromium[plan] = measured;
        save();
      }),
    );
  }
  await part("kana", "kana", async () => (figures.kana = await timeKana(job)));
  await part("scanpy", "Scanpy", async () => (figures.scanpy = await timeScanpy(job)));
  await part("inertia", "scikit-learn on the components of standard", async () => {
    const swept = figures.node.standard?.summary.sweeps.kmeans.map(({ k }) => k) ?? [];
    figures.inertia = await plainInertia(job, ks ?? swept);
  });
  console.log(tablesOf(figures));
  console.error(`The tables and the raw figures are in ${stem}.md and .json`);
}

async function withScratch(work: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "cellproof-bench-"));
  await work(scratch).finally(() => rmSync(scratch, { recursive: true }));
}

await main(async () => {
  const options = readOptions();
  const { folders, parts, threads, cells, out } = options;
  mkdirSync(out, { recursive: true });
  if (parts.some((part) => part !== "shapes")) {
    for (const data of folders.length > 0 ? folders : [await simulatedData(options.shape, cells)])
      await withScratch((scratch) => benchmark({ data, threads, scratch }, options));
  }
  if (!parts.includes("shapes")) return;
  await withScratch(async (scratch) => {
    const shapes = await timeShapes({ threads, scratch });
    writeFileSync(join(out, "shapes.md"), shapes);
    console.log(shapes);
  });
});
