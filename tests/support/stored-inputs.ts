// The simulated inputs of the studies in tests/fixtures/stored. Those hold digests of these counts: change nothing here.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.ts";
import { randomNumbers, writeMatrix } from "./matrices.ts";

const markers = {
  T: ["CD3D", "CD3E", "CD3G", "IL7R", "CD2", "TRAC"],
  B: ["CD79A", "CD79B", "MS4A1", "CD19"],
  M: ["CD14", "LYZ", "S100A8", "S100A9", "FCN1"],
};
const types = Object.keys(markers) as (keyof typeof markers)[];
const symbols = [
  ...["IFIT1", "MT-CO1", "MT-ND1", "MT-CYB"],
  ...Object.values(markers).flat(),
  ...Array.from({ length: 130 }, (_, gene) => `G${gene}`),
];
const cells = 120;
export const typeOfCell = (cell: number) => (cell < 60 ? "T" : cell < 100 ? "M" : "B");

/** With `richInMitochondria`, the B cells are. Cell 5 is empty. */
function sampleRows(seed: number, richInMitochondria = false) {
  const random = randomNumbers(seed);
  return Array.from({ length: cells }, (_, cell) => {
    const type = typeOfCell(cell);
    return symbols.map((symbol, gene) => {
      const ofOtherType = types.some((other) => other !== type && markers[other].includes(symbol));
      const high = markers[type].includes(symbol) || gene % 5 === types.indexOf(type);
      const mitochondrial = richInMitochondria && type === "B" ? 60 : 3;
      if (cell === 5 || ofOtherType) return 0;
      return Math.floor(symbol.startsWith("MT-") ? mitochondrial * (1 + random()) : random() ** 2 * (high ? 16 : 3));
    });
  });
}

function withLabels(folder: string, samples: string[]) {
  const rows = samples.flatMap((sample) =>
    Array.from({ length: cells }, (_, cell) => `CELL${cell}-1,${sample},${typeOfCell(cell)}`),
  );
  const labels = join(scratchFolder(), "labels.csv");
  writeFileSync(labels, ["barcode,sample,type", ...rows, ""].join("\n"));
  return { folder, labels };
}

function twoSamples(write: (folder: string, place: number) => void) {
  const folder = join(scratchFolder(), "blood");
  ["a", "b"].forEach((sample, place) => write(join(folder, sample), place));
  return withLabels(folder, ["a", "b"]);
}

export const storedInputs = {
  clean: () => twoSamples((folder, place) => writeMatrix(folder, sampleRows(place), symbols)),
  mitochondrial: () => twoSamples((folder, place) => writeMatrix(folder, sampleRows(place, true), symbols)),
  /** The second sample does not list IFIT1, as if it had not detected it. */
  unlisted_gene: () =>
    twoSamples((folder, place) => {
      const rows = sampleRows(place).map((row) => row.slice(place));
      writeMatrix(folder, rows, symbols.slice(place));
      const genes = symbols.slice(place).map((symbol) => `${symbol}\t${symbol}\n`);
      writeFileSync(join(folder, "genes.tsv"), genes.join(""));
    }),
  repeated: () => {
    const folder = join(scratchFolder(), "blood");
    for (const name of ["a", "copy_of_a"]) writeMatrix(join(folder, name), sampleRows(0), symbols);
    return withLabels(folder, ["a", "copy_of_a"]);
  },
};
