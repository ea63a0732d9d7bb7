// Each contestant has a process of its own, so that its peak memory is its own.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { askEngine } from "../setup/engine.ts";
import { distFolder, root } from "../setup/paths.ts";
import { referencePython } from "../setup/python.ts";
import { cached, capture, run } from "../setup/shell.ts";
import { samplesOf } from "./data.ts";
import type { Job, NodeFigures, PeerFigures } from "./figures.ts";
import type { KanaRequest } from "./kana-study.ts";
import type { NodeRequest } from "./node-study.ts";

const here = join(root, "tools/bench");

const kanaPackages = {
  dependencies: { bakana: "3.1.3", "scran.js": "4.0.9" },
  overrides: { "scran.js": "4.0.9" },
};

/** The program gets the request as JSON, and the path at which to leave its answer. */
function ask(job: Job, program: string, args: string[], request: object): unknown {
  const answer = join(job.scratch, "answer.json");
  const pools = ["OMP", "OPENBLAS", "MKL", "NUMBA"].map((pool) => [`${pool}_NUM_THREADS`, `${job.threads}`] as const);
  const env = { ...process.env, ...Object.fromEntries(pools) };
  run(program, [...args, JSON.stringify(request), answer], { env, stdio: ["ignore", 2, 2] });
  return JSON.parse(readFileSync(answer, "utf8"));
}

/** As plain JavaScript, because every thread of the program would load tsx again. */
function askNode(job: Job, script: string, request: object, flags: string[] = []): unknown {
  const outfile = join(job.scratch, `${script}.mjs`);
  buildSync({ entryPoints: [join(here, `${script}.ts`)], bundle: true, platform: "node", format: "esm", outfile });
  return ask(job, process.execPath, [...flags, outfile], request);
}

export function resultFile({ scratch }: Job, plan: string): string {
  return join(scratch, plan, "result.h5ad");
}

export function timeNode(job: Job, plan: string, results = dirname(resultFile(job, plan))): NodeFigures {
  const request: NodeRequest = { ...job, plan, distFolder, results };
  return askNode(job, "node-study", request) as NodeFigures;
}

export async function timeKana(job: Job): Promise<PeerFigures> {
  const packages = await cached("kana", kanaPackages, (folder) => {
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), JSON.stringify(kanaPackages));
    capture("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: folder });
  });
  const request: KanaRequest = { packages, samples: samplesOf(job), threads: job.threads };
  return askNode(job, "kana-study", request, ["--max-old-space-size=8192"]) as PeerFigures;
}

export async function timeScanpy(job: Job): Promise<PeerFigures> {
  const request = { samples: samplesOf(job), plan: await askEngine("zheng", "file/plan.json") };
  return ask(job, await referencePython(), [join(here, "scanpy_peer.py")], request) as PeerFigures;
}

/** Needs the result file of `timeNode(job, "standard")`. */
export async function plainInertia(job: Job, ks: number[]): Promise<Record<string, number>> {
  const request = { result: resultFile(job, "standard"), ks };
  return ask(job, await referencePython(), [join(here, "plain_inertia.py")], request) as Record<string, number>;
}
