// Rewrites assets/gene_ids.json: the human and mouse Ensembl ids of the genes in the built-in panels.
// They come from HGNC's HCOP table, as the R package babelgene ships it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./setup/paths.ts";
import { capture, main } from "./setup/shell.ts";
import { condaEnvironment } from "./setup/toolchain.ts";

const folder = join(root, "assets/panels");
const symbols = readdirSync(folder)
  .flatMap((file) => (JSON.parse(readFileSync(join(folder, file), "utf8")) as { types: { genes: string[] }[] }).types)
  .flatMap(({ genes }) => genes);

const listing = `
  all <- babelgene:::orthologs_df
  mouse <- all[all$taxon_id == 10090, ]
  cat(unique(c(paste(all$human_symbol, all$human_ensembl), paste(mouse$symbol, mouse$ensembl))), sep = "\\n")`;

await main(async () => {
  const rscript = join(await condaEnvironment("babelgene", ["r-babelgene=22.9"]), "bin/Rscript");
  const ids: Record<string, string[]> = Object.fromEntries(symbols.toSorted().map((symbol) => [symbol, []]));
  for (const line of capture(rscript, ["-e", listing]).split("\n")) {
    const [symbol = "", id = ""] = line.split(" ");
    if (id.startsWith("ENS")) ids[symbol]?.push(id);
  }
  writeFileSync(join(root, "assets/gene_ids.json"), JSON.stringify(ids));
});
