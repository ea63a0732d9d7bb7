import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  lessonFolder,
  manifestName,
  sampleFolder,
  type Manifest,
  type Release,
  type SiteSample,
} from "../service-worker/protocol.ts";
import { InputError } from "./errors.ts";
import { wholeNumber } from "./options.ts";
import { say } from "./progress.ts";
import { bundleSample, digestOf, filesBelow, toUrl, type WantedSample } from "./site-samples.ts";

const usage = "Use: cellproof site OUT [--sample NAME=INPUT]... [--cells N] [--credit TEXT]...";
const generator = "cellproof site";
const serviceWorker = "service-worker.js";
/** The entries of dist/ that are not copied as they are. */
const notApp = ["cli.js", "package.json", serviceWorker, lessonFolder];
/** Every visitor downloads this much unasked, at most. */
const mostOfflineBytes = 50e6;

function wantedSamples(pairs: string[], credits: string[]): WantedSample[] {
  if (credits.length > pairs.length || (credits.length > 1 && credits.length < pairs.length)) {
    throw new InputError("Give one --credit for all data sets, or one for each --sample.");
  }
  const names = new Set<string>();
  return pairs.map((pair, index) => {
    const [, name, input] = /^\s*([^=]*[^=\s])\s*=(.+)$/s.exec(pair) ?? [];
    if (!name || !input) throw new InputError(`--sample ${pair}: write it as NAME=INPUT, such as "Blood=pbmc3k".`);
    if (names.has(name)) throw new InputError(`Two data sets are called "${name}". Give each its own name.`);
    names.add(name);
    return { name, input, credit: credits[index] ?? credits[0] };
  });
}

/** The data sets of the site in `out`. Refuses a folder that holds something else. */
function earlierSamples(out: string): SiteSample[] {
  const [other] = existsSync(out) ? readdirSync(out).filter((name) => !name.startsWith(".")) : [];
  if (other === undefined) return [];
  try {
    const manifest = JSON.parse(readFileSync(join(out, manifestName), "utf8")) as Manifest;
    if (manifest.generator === generator) return manifest.samples;
  } catch {
    // Without a readable manifest it is not ours.
  }
  throw new InputError(`${out} holds other things, such as ${other}. Name a new or empty folder for the site.`);
}

async function writeApp(out: string): Promise<void> {
  const files = filesBelow(__dirname).filter((path) => !notApp.includes(path.replace(/\/.*/, "")));
  for (const name of files) cpSync(join(__dirname, name), join(out, name));
  const page = readFileSync(join(__dirname, "index.html"), "utf8");
  const mark = `<meta name="generator" content="${generator}" />`;
  writeFileSync(join(out, "index.html"), page.replace("<title>", `${mark}\n    <title>`));
  const release: Release = { version: await digestOf(out, files), files };
  const script = readFileSync(join(__dirname, serviceWorker), "utf8");
  writeFileSync(join(out, serviceWorker), `const release = ${JSON.stringify(release)};\n${script}`);
  // GitHub Pages would otherwise leave out files whose names begin with "_".
  writeFileSync(join(out, ".nojekyll"), "");
}

/** Returns their addresses. A lesson that is there already stays, because the teacher may have edited it. */
function writeLessons(out: string): string[] {
  const [from, to] = [join(__dirname, lessonFolder), join(out, lessonFolder)];
  if (!existsSync(from)) return [];
  cpSync(from, to, { recursive: true, force: false });
  return filesBelow(to).map((name) => toUrl(`${lessonFolder}/${name}`));
}

function offlineSamples(samples: SiteSample[]): string[] {
  let room = mostOfflineBytes;
  return samples.flatMap(({ name, bytes, files }) => {
    if (bytes > room) {
      say(`Note: ${name} is too large to keep for use offline. Make it smaller with --cells.`);
      return [];
    }
    room -= bytes;
    return files;
  });
}

function removeSamples(out: string, samples: SiteSample[]): void {
  for (const { files } of samples) {
    const hash = /^[^/]+\/([0-9a-f]+)\//.exec(files[0] ?? "")?.[1];
    if (hash) rmSync(join(out, sampleFolder, hash), { recursive: true, force: true });
  }
}

export async function writeSite(args: string[]): Promise<void> {
  const texts = { type: "string", multiple: true } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { sample: texts, credit: texts, cells: { type: "string" } },
  });
  const [out, ...extra] = positionals;
  if (!out || extra.length > 0) throw new InputError(usage);
  const wanted = wantedSamples(values.sample ?? [], values.credit ?? []);
  const cells = values.cells === undefined ? undefined : wholeNumber("cells", values.cells, 1);
  const earlier = earlierSamples(out);

  // OUT is not touched until every input has been read.
  const staging = mkdtempSync(join(tmpdir(), "cellproof-site-"));
  try {
    const samples: SiteSample[] = [];
    for (const sample of wanted) samples.push(await bundleSample(sample, cells, staging));
    mkdirSync(out, { recursive: true });
    removeSamples(out, earlier);
    if (samples.length > 0) cpSync(staging, join(out, sampleFolder), { recursive: true });
    await writeApp(out);
    const offline = [manifestName, ...writeLessons(out), ...offlineSamples(samples)];
    const manifest: Manifest = { generator, samples, offline };
    writeFileSync(join(out, manifestName), `${JSON.stringify(manifest, null, 2)}\n`);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  say(`The site is in ${out}. Put that folder on any static host, or look at it with: cellproof serve ${out}`);
}
