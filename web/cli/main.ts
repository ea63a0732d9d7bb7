import { join } from "node:path";
import { parseArgs } from "node:util";
import { check } from "./check.ts";
import { InputError } from "./errors.ts";
import { fetchData } from "./fetch.ts";
import { isFile } from "./inputs.ts";
import { inspect } from "./inspect.ts";
import { wholeNumber } from "./options.ts";
import { say } from "./progress.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";
import { writeSite } from "./site.ts";

const usage = `Cellproof groups single cells by gene expression, then tests whether the groups deserve belief.

  cellproof serve [SITE] [--port N]
  cellproof inspect INPUT... [--labels FILE|COLUMN|sample] [--cells N]
  cellproof run INPUT... --out DIR [--plan NAME|FILE] [--labels FILE|COLUMN|sample]
                [--cells N] [--seed N] [--threads N] [--until kmeans|leiden] [--batch COLUMN|none]
                [--condition COLUMN [--control LEVEL] [--treated LEVEL] [--replicate COLUMN] [--donor COLUMN]
                 [--covariate COLUMN]] [--gene-sets FILE.gmt] [--export seurat]
                [--mitochondrial-genes NAMES] [--species human|mouse] [--tissue NAME]
                [--markers FILE] [--reference INPUT [--reference-labels FILE|COLUMN] [--reference-read NAME=VALUE]...]
                [--root GENE | --root-cluster NUMBER|NAME | --root-cell BARCODE]
                [--page-column COLUMN]... [--page-all-genes] [--page-barcodes] [--page-exercise]
                [--page-no-annotations] [--page-no-labels]
  cellproof check freeze.json INPUT... [--reference INPUT [--reference-labels FILE|COLUMN]]
  cellproof fetch zheng DIR [--from URL]
  cellproof site OUT [--sample NAME=INPUT]... [--cells N] [--credit TEXT]...

INPUT is a file, a URL, or a folder of one or several samples. In its place, --sample opens the simulated blood cells.
For inspect and run, --sheet FILE adds a sample sheet, and --annotations FILE further columns for the cells, which
are never sealed, unlike --labels. These overrule a guess that inspect lists:
  --sample-column COLUMN|none  --orientation X  --object NAME|all  --assay NAME  --layer NAME  --genome NAME
  --decimal point|comma  --values counts|normalised|logged  --log-base e|2|10  --min-counts N
  --repeats drop|keep  --unlisted-genes zero|unmeasured`;

const usualPort = 8080;

async function serveApp(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { port: { type: "string" } } });
  const [{ port }, [folder = __dirname]] = [values, positionals];
  if (!isFile(join(folder, "index.html")))
    throw new InputError(`${folder} holds no site. Write one with cellproof site.`);
  const at = (port: number) => serve({ folder, port, isolated: true });
  const server = await (port === undefined
    ? // A site's service worker would go on answering at the usual port.
      at(folder === __dirname ? usualPort : 0).catch(() => at(0))
    : at(wholeNumber("port", port, 0, 65535)));
  console.log(`Cellproof is at ${server.url}`);
}

async function main([name = "--help", ...args]: string[]): Promise<void> {
  const command = new Map(
    Object.entries({ serve: serveApp, inspect, run, check, fetch: fetchData, site: writeSite }),
  ).get(name);
  if ([name, ...args].some((arg) => arg === "--help" || arg === "-h")) console.log(usage);
  else if (command) await command(args);
  else throw new InputError(`There is no command "${name}".\n\n${usage}`);
}

// Nobody may be reading any more, as after `| head`. The results matter more than the messages.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

main(process.argv.slice(2)).catch((error: NodeJS.ErrnoException) => {
  // Node's own errors, about a path or an option, have a code and name the cause.
  const usersToFix = error instanceof InputError || error.code !== undefined;
  say(`cellproof: ${usersToFix ? error.message : error.stack}`);
  process.exitCode = usersToFix ? 2 : 1;
});
