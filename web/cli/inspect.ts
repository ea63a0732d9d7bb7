import { parseArgs } from "node:util";
import { applyExperiment } from "./experiment.ts";
import { inputOptions, openInputs } from "./inputs.ts";
import { NodeEngine } from "./node-engine.ts";
import { wholeNumber } from "./options.ts";

export async function inspect(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...inputOptions, cells: { type: "string" }, "sample-column": { type: "string" } },
  });
  const engine = await NodeEngine.start(() => undefined);
  await openInputs(engine, positionals, values);
  await applyExperiment(engine, values);
  if (values.cells !== undefined) {
    await engine.send({ do: "set", setting: "/cells", value: wholeNumber("cells", values.cells, 1) });
  }
  await engine.send({ do: "run", stage: "read" });
  console.log(JSON.stringify(JSON.parse((await engine.text("inspection")) ?? ""), null, 2));
}
