// Small simulated inputs that call for a guess or a refusal.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.ts";
import { barcodes, groupRows, randomNumbers, writeMatrix } from "./matrices.ts";

export function writeValues(rows: number[][]) {
  const folder = writeMatrix(scratchFolder(), rows);
  const matrix = join(folder, "matrix.mtx");
  writeFileSync(matrix, readFileSync(matrix, "utf8").replace("integer", "real"));
  return folder;
}

/** Every 25th of 3,000 barcodes is a cell, and the others hold a few stray counts. */
export function unfiltered() {
  const cells = [0, 1, 2].flatMap((group) => groupRows(group, 40));
  const random = randomNumbers(5);
  const rows = Array.from({ length: 25 * cells.length }, (_, row) =>
    row % 25 === 0 ? cells[row / 25] : cells[0].map(() => Number(random() < 0.01)),
  );
  return { folder: writeMatrix(join(scratchFolder(), "droplets"), rows), rows, cells };
}

export function threeSamples() {
  const folder = join(scratchFolder(), "experiment");
  ["ctrl_1", "stim_1", "stim_2"].forEach((name, group) => writeMatrix(join(folder, name), groupRows(group, 40)));
  return folder;
}

/** The beginning of a matrix with millions of cells and two billion entries. */
export function oversized() {
  const [cells, genes] = [5_500_000, 30_000];
  const folder = writeMatrix(join(scratchFolder(), "atlas"), [Array.from({ length: genes }, () => 1)]);
  const matrix = join(folder, "matrix.mtx");
  writeFileSync(matrix, readFileSync(matrix, "utf8").replace(`${genes} 1 ${genes}`, `${genes} ${cells} 2000000000`));
  writeFileSync(join(folder, "barcodes.tsv"), barcodes(cells).join("\n") + "\n");
  return folder;
}
