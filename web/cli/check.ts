import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "./errors.ts";
import { choicesOf, inputOptions, openInputs, savedChoices } from "./inputs.ts";
import { applyReference, referenceOptions } from "./naming.ts";
import { NodeEngine } from "./node-engine.ts";
import { showProgress } from "./progress.ts";

/** Repeats the study of a freeze record on the given input. Exits with 1 if the outcome is another. */
export async function check(args: string[]): Promise<void> {
  const options = { ...inputOptions, ...referenceOptions };
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [path, ...inputs] = positionals;
  if (path === undefined) throw new InputError("Use: cellproof check freeze.json INPUT...");
  const record = { name: basename(path), text: readFileSync(path, "utf8") };
  const engine = await NodeEngine.start(showProgress);
  const [flag] = Object.keys(choicesOf(values));
  if (flag) throw new InputError(`check takes no --${flag}: it reads the files as the record says.`);
  await openInputs(engine, inputs, values, savedChoices(record.text));
  await engine.send({ do: "check_freeze", ...record });
  await engine.send({ do: "use_checked_plan" });
  await applyReference(engine, values);
  const { summary } = await engine.send({ do: "run" });
  console.log(summary.freeze_check?.text);
  if (!summary.freeze_check?.matches) process.exitCode = 1;
}
