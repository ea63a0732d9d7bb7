import { parseArgs } from "node:util";
import { openInputs } from "./inputs.ts";
import { NodeEngine } from "./node-engine.ts";

export async function inspect(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { labels: { type: "string" } } });
  const engine = await NodeEngine.start(() => undefined);
  await openInputs(engine, positionals, values.labels);
  await engine.send({ do: "run", stage: "read" });
  console.log(JSON.stringify(JSON.parse(engine.text("inspection") ?? ""), null, 2));
}
