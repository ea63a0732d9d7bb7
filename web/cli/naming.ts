import { InputError } from "./errors.ts";
import { listInputs, localPath, tableAt } from "./inputs.ts";
import type { NodeEngine } from "./node-engine.ts";

export const referenceOptions = {
  reference: { type: "string", multiple: true },
  "reference-labels": { type: "string" },
  "reference-read": { type: "string", multiple: true },
} as const;

interface ReferenceFlags {
  markers?: string;
  reference?: string[];
  "reference-labels"?: string;
  "reference-read"?: string[];
}

function readingChoice(given: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(given) ?? [];
  if (name && value) return [name, value];
  throw new InputError(`--reference-read takes NAME=VALUE, such as layer=counts, not "${given}".`);
}

export async function applyReference(engine: NodeEngine, flags: ReferenceFlags): Promise<void> {
  const { reference, "reference-labels": labels, "reference-read": reading } = flags;
  if (reference === undefined) {
    if (labels ?? reading) throw new InputError(`--reference-${labels ? "labels" : "read"} needs --reference INPUT.`);
    return;
  }
  if (reference.join() === "none") return void (await engine.send({ do: "remove_reference" }));
  if (flags.markers !== undefined) throw new InputError("Give --reference or --markers, since each gives the names.");
  const table = await tableAt(labels);
  const paths = await Promise.all(reference.map(localPath));
  const files = listInputs(paths).filter(({ path }) => path !== table?.path);
  const choices = Object.fromEntries((reading ?? []).map(readingChoice));
  if (labels !== undefined && !table) choices["reference-labels"] = labels;
  await engine.send({ do: "add_reference", files, labels: table, choices }).catch((error: Error) => {
    // The flags that the readers name are those of the study's own input.
    throw new InputError(error.message.replace(/\(--(?!reference)([a-z-]+)\)/, "(--reference-read $1=VALUE)"));
  });
}

export async function applyMarkers(engine: NodeEngine, markers: string | undefined): Promise<void> {
  if (markers === undefined) return;
  const file = await tableAt(markers);
  if (!file) throw new InputError(`--markers ${markers}: there is no such file.`);
  await engine.send({ do: "use_markers", file });
}
