import { createReadStream, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { createGunzip } from "node:zlib";
import { reasonOf, saveBody } from "./download.ts";
import { InputError } from "./errors.ts";
import { say } from "./progress.ts";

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

export async function checkArchive(path: string): Promise<void> {
  // A pipeline that ends in the decompressor can finish before that has found the end missing.
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  await pipeline(createReadStream(path), createGunzip(), nowhere).catch(() => {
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
      await saveBody(await fetch(url), partial, title);
      await checkArchive(partial);
    } catch (error) {
      rmSync(partial, { force: true });
      // The advice that follows the reason is for addresses that the user chose.
      throw new InputError(
        `Could not download ${url}: ${reasonOf(error).split(". ")[0]}. Check that you are online, then run the command again: it keeps the archives that it has.`,
      );
    }
    renameSync(partial, join(folder, file));
  }
  say(`The ten archives are in ${folder}. Data: Zheng et al. 2017, Nat Commun 8:14049, CC BY 4.0.`);
}
