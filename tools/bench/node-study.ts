// One study under Node, through the calls that `cellproof run` makes.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { openInputs } from "../../web/cli/inputs.ts";
import { NodeEngine } from "../../web/cli/node-engine.ts";
import { sharedPageOf } from "../../web/cli/share.ts";
import { writeResults } from "../../web/cli/writing.ts";
import type { Job, NodeFigures, Summary } from "./figures.ts";

export interface NodeRequest extends Job {
  plan: string;
  distFolder: string;
  /** The folder to write to. */
  results: string;
}

const [request = "", answer = ""] = process.argv.slice(2);
const { data, threads, plan, distFolder, results, settings = {} } = JSON.parse(request) as NodeRequest;
const engine = await NodeEngine.start(() => undefined, threads, distFolder);
const summaryNow = () => engine.state.summary as unknown as Summary;

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function scoreAgainstSamples(): Promise<Record<string, number>> {
  if (!engine.state.input?.columns.some(({ name }) => name === "sample")) return {};
  await engine.send({ do: "set", setting: "/predictions", value: [] });
  await engine.send({ do: "set", setting: "/keys", value: [{ name: "sample", column: "sample" }] });
  const { key } = await engine.send({ do: "run" });
  if (key === "none") return {};
  await engine.send({ do: "open_key" });
  const partitions = Object.entries(summaryNow().partitions);
  return Object.fromEntries(partitions.map(([name, { ari }]) => [name, ari?.sample ?? NaN]));
}

const start = process.uptime();
const survey = await secondsOf(() => openInputs(engine, [data], {}));
// A result brings its own plan.
if (!data.endsWith("result.h5ad")) await engine.send({ do: "choose_plan", name: plan });
for (const [setting, value] of Object.entries(settings)) await engine.send({ do: "set", setting, value });
const total = survey + (await secondsOf(() => engine.send({ do: "run" })));
const residentMb = process.resourceUsage().maxRSS / 1024;
rmSync(results, { recursive: true, force: true });
mkdirSync(results);
const writing = await secondsOf(async () => {
  await engine.send({ do: "freeze" });
  await writeResults(engine, (await sharedPageOf(engine, {}, distFolder)).file, results, false);
});
const summary = summaryNow();
const ari = await scoreAgainstSamples();
const figures: NodeFigures = { start, survey, total, summary, residentMb, writing, ari };
writeFileSync(answer, JSON.stringify(figures));
