// Small simulated inputs for tests of the command line and the page.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Uniform numbers in [0, 1), the same for the same seed (Park and Miller 1988). */
export function randomNumbers(seed: number) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export function poisson(random: () => number, mean: number) {
  let count = 0;
  for (let time = -Math.log(random()); time < mean; time -= Math.log(random())) count++;
  return count;
}

/** Cells × genes in which every fifth gene, from the `group`th, is high. */
export function groupRows(group: number, cells: number, genes = 150) {
  const random = randomNumbers(group + 1);
  const count = (gene: number) => Math.floor(random() ** 2 * (gene % 5 === group ? 14 : 3));
  return Array.from({ length: cells }, () => Array.from({ length: genes }, (_, gene) => count(gene)));
}

export function barcodes(cells: number) {
  return Array.from({ length: cells }, (_, cell) => `CELL${cell}-1`);
}

/** Writes cells × genes as a Cell Ranger folder, and returns the folder. */
export function writeMatrix(folder: string, rows: number[][], symbols = rows[0].map((_, gene) => `G${gene}`)) {
  const entries = rows.flatMap((row, cell) => row.flatMap((n, gene) => (n ? [`${gene + 1} ${cell + 1} ${n}`] : [])));
  const header = [
    "%%MatrixMarket matrix coordinate integer general",
    `${symbols.length} ${rows.length} ${entries.length}`,
  ];
  const write = (name: string, lines: string[]) => writeFileSync(join(folder, name), lines.join("\n") + "\n");
  mkdirSync(folder, { recursive: true });
  write("matrix.mtx", [...header, ...entries]);
  write("barcodes.tsv", barcodes(rows.length));
  write(
    "genes.tsv",
    symbols.map((symbol, gene) => `ID${gene}\t${symbol}`),
  );
  return folder;
}

/** One column of a CSV that needs no quotes. */
export function csvColumn(csv: string, name: string) {
  const [header, ...rows] = csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  if (!header.includes(name)) throw new Error(`no column ${name}`);
  return rows.map((row) => row[header.indexOf(name)]);
}

/** A file without the columns that were added since the release, which come last. */
export function asReleased(text: string) {
  const added = text.slice(0, text.indexOf("\n")).split(",").indexOf("cell_type_id");
  return added < 0 ? text : text.replace(/.+/g, (line) => line.split(",").slice(0, added).join());
}

/** The rows of a CSV text by column, with quoted fields read as one. */
export function csvRecords(csv: string): Record<string, string>[] {
  const [header, ...rows] = csv
    .trimEnd()
    .split("\n")
    .map((line) =>
      [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, field]) =>
        field.replace(/^"|"$/g, "").replaceAll('""', '"'),
      ),
    );
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

/** The first row that has all these values. */
export function recordWith(rows: Record<string, string>[], values: Record<string, string>) {
  const found = rows.find((row) => Object.entries(values).every(([column, value]) => row[column] === value));
  if (!found) throw new Error(`no row with ${JSON.stringify(values)}`);
  return found;
}
