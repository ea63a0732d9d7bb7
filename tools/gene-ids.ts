// Rewrites src/matrix/known_gene_ids.inc: the Ensembl ids of the mitochondrial proteins, and of the genes in the
// built-in panels and classes. They come from HGNC's HCOP table, as the R package babelgene ships it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./setup/paths.ts";
import { capture, main } from "./setup/shell.ts";
import { condaEnvironment } from "./setup/toolchain.ts";

const folder = join(root, "assets/panels");
const markers = readdirSync(folder)
  .flatMap((file) => (JSON.parse(readFileSync(join(folder, file), "utf8")) as { types: { genes: string[] }[] }).types)
  .flatMap(({ genes }) => genes);

const classes = JSON.parse(readFileSync(join(root, "assets/gene_classes.json"), "utf8")) as Record<
  string,
  { genes: string }
>;
const wanted = new Set(
  [...markers, ...Object.values(classes).flatMap(({ genes }) => genes.split(" "))].map((gene) => gene.toUpperCase()),
);

// Rats take the mouse's symbols. Macaque, pig, cow, dog and chicken take the human ones.
const listing = `
  all <- babelgene:::orthologs_df
  all <- all[order(is.na(all$symbol), -all$support_n), ]
  best <- all[!duplicated(all[c("taxon_id", "human_symbol")]), ]
  mouse <- all[all$taxon_id == 10090, ]
  rat <- best[best$taxon_id == 10116 & best$symbol %in% mouse$symbol, ]
  other <- best[best$taxon_id %in% c(9544, 9823, 9913, 9615, 9031) & best$support_n >= 3, ]
  other <- other[is.na(other$symbol) | other$symbol == other$human_symbol, ]
  other <- other[!other$ensembl %in% other$ensembl[duplicated(other$ensembl)], ]
  mitochondrial <- best[startsWith(best$human_symbol, "MT-"), ]
  cat(unique(c(
    paste(all$human_symbol, all$human_ensembl), paste(mouse$symbol, mouse$ensembl), paste(rat$symbol, rat$ensembl),
    paste(other$human_symbol, other$ensembl), paste(mitochondrial$human_symbol, mitochondrial$ensembl)
  )), sep = "\\n")`;

await main(async () => {
  const rscript = join(await condaEnvironment("babelgene", ["r-babelgene=22.9"]), "bin/Rscript");
  const lines = capture(rscript, ["-e", listing])
    .split("\n")
    .map((line) => line.split(" "))
    .filter(
      ([symbol = "", id = ""]) =>
        id.startsWith("ENS") && (symbol.startsWith("MT-") || wanted.has(symbol.toUpperCase())),
    )
    .map(([symbol = "", id = ""]) => `{"${id.toLowerCase()}", "${symbol}"},\n`);
  const heading = "// Written by tools/gene-ids.ts, in order of id.\n";
  writeFileSync(join(root, "src/matrix/known_gene_ids.inc"), heading + lines.sort().join(""));
});
