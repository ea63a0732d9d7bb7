import { parseArgs } from "node:util";
import { inputOptions, openInputs } from "./inputs.ts";
import { NodeEngine } from "./node-engine.ts";

export async function inspect(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: inputOptions });
  const engine = await NodeEngine.start(() => undefined);
  await openInputs(engine, positionals, values);
  await engine.send({ do: "run", stage: "read" });
  console.log(JSON.stringify(JSON.parse(engine.text("inspection") ?? ""), null, 2));
}
