// One study under Node, through the calls that `cellproof run` makes.
import { writeFileSync } from "node:fs";
import { openInputs } from "../../web/cli/inputs.ts";
import { hostFolder, NodeEngine } from "../../web/cli/node-engine.ts";
import type { Job, NodeFigures, Summary } from "./figures.ts";

export interface NodeRequest extends Job {
  plan: string;
  distFolder: string;
  result: string;
}

const [request = "", answer = ""] = process.argv.slice(2);
const { data, threads, plan, distFolder, result } = JSON.parse(request) as NodeRequest;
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

const survey = await secondsOf(() => openInputs(engine, [data], {}));
await engine.send({ do: "choose_plan", name: plan });
const total = survey + (await secondsOf(() => engine.send({ do: "run" })));
const residentMb = process.resourceUsage().maxRSS / 1024;
await engine.send({ do: "freeze" });
const summary = summaryNow();
const file = { path: hostFolder + result, name: "result.h5ad" };
const writing = await secondsOf(() => engine.send({ do: "write_result", file }));
const figures: NodeFigures = { survey, total, summary, residentMb, writing, ari: await scoreAgainstSamples() };
writeFileSync(answer, JSON.stringify(figures));
