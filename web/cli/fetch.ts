import { createReadStream, createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { createGunzip } from "node:zlib";
import { InputError } from "./errors.ts";
import { say, showProgress } from "./progress.ts";

const publicAddress = "https://cf.10xgenomics.com/samples/cell-exp/1.1.0";

export const zhengTubes = [
  "b_cells",
  "cd14_monocytes",
  "cd34",
  "cd4_t_helper",
  "cd56_nk",
  "cytotoxic_t",
  "memory_t",
  "naive_cytotoxic",
  "naive_t",
  "regulatory_t",
];

async function download(url: string, path: string, report: (share: number) => void): Promise<void> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const size = Number(response.headers.get("content-length") ?? Infinity);
  let received = 0;
  async function* count(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      report((received += chunk.length) / size);
      yield chunk;
    }
  }
  await pipeline(count(response.body), createWriteStream(path));
  // A network's sign-in page also comes with status 200.
  await pipeline(createReadStream(path), createGunzip().resume()).catch(() => {
    throw new Error("what came is not a whole gzip archive");
  });
}

export async function fetchData(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { from: { type: "string" } } });
  const [name, folder] = positionals;
  if (name !== "zheng" || folder === undefined) throw new InputError("Use: cellproof fetch zheng DIR");
  mkdirSync(folder, { recursive: true });
  for (const [index, tube] of zhengTubes.entries()) {
    const file = `${tube}_filtered_gene_bc_matrices.tar.gz`;
    if (existsSync(join(folder, file))) continue;
    const url = `${(values.from ?? publicAddress).replace(/\/$/, "")}/${tube}/${file}`;
    // Hidden until it is whole, so that a run never reads half an archive.
    const partial = join(folder, `.${file}`);
    const title = `Downloading ${tube} (${index + 1} of ${zhengTubes.length})`;
    try {
      await download(url, partial, (share) => showProgress({ title, share, seconds_left: null }));
    } catch (error) {
      rmSync(partial, { force: true });
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      throw new InputError(
        `Could not download ${url}: ${cause?.code ?? cause?.message ?? message}. Check that you are online, then run the command again: it keeps the archives that it has.`,
      );
    }
    renameSync(partial, join(folder, file));
  }
  say(`The ten archives are in ${folder}. Data: Zheng et al. 2017, Nat Commun 8:14049, CC BY 4.0.`);
}
