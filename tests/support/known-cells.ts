// Simulated cells with real gene names: each has the genes that all cells have, and its type's well-known markers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../../tools/setup/paths.ts";
import { poisson, randomNumbers } from "./matrices.ts";

export function knowledgeRows(name: string) {
  const text = gunzipSync(readFileSync(join(root, "assets/knowledge", `${name}.tsv.gz`))).toString();
  return text.split("\n").map((line) => line.split("\t"));
}

const immune = "PTPRC LAPTM5 CORO1A CD53 ARHGDIB LCP1 CD52";
export const markersOfType = {
  "B cells": `${immune} CD79A CD79B IGKC POU2AF1 MS4A1 CD19 BANK1 CD22 PAX5 CD74`,
  "Plasma cells": "MZB1 JCHAIN XBP1 DERL3 TNFRSF17 SDC1 FKBP11 PRDM1 SEC11C IGKC CD79A",
  Podocytes: "NPHS1 NPHS2 PODXL WT1 PTPRO SYNPO MAFB CLIC5 TCF21",
};

/** Types of 60, 50 … cells, and for each gene its human and mouse symbol and id, and an older name if it has one. */
export function knownCells(types: (keyof typeof markersOfType)[], commonGenes = 300) {
  const entries = knowledgeRows("genes").map((row) => row.map((names) => names.split(" ")));
  const markers = new Set(Object.values(markersOfType).join(" ").split(" "));
  const genes = knowledgeRows("atlas")
    .filter(([kind]) => kind === "gene")
    .map(([, entry, typical]) => ({ names: entries[Number(entry)], typical: Number(typical) }))
    .filter(({ names: [human, mouse] }) => human[0] && mouse[0]);
  const step = Math.floor(genes.filter(({ typical }) => typical > 0).length / commonGenes);
  const chosen = [
    ...genes.filter(({ names }) => markers.has(names[0][0])),
    ...genes.filter(({ names, typical }) => typical > 0 && !markers.has(names[0][0])).filter((_, i) => i % step === 0),
  ];
  const random = randomNumbers(5);
  const rows = types.flatMap((type, place) =>
    Array.from({ length: 60 - 10 * place }, () =>
      chosen.map(({ names: [[symbol]], typical }) => {
        const marked = markersOfType[type].split(" ").includes(symbol) ? 800 : 0;
        return poisson(random, Math.min(markers.has(symbol) ? marked : typical, 2000) / 40);
      }),
    ),
  );
  const names = chosen.map(({ names: [human, mouse, aliases] }) => ({
    human: human[0],
    mouse: mouse[0],
    id: `ENSG${human[1].padStart(11, "0")}`,
    older: aliases[0] || human[0],
  }));
  return { rows, names };
}
