// A simulated experiment: two cell types in four donors, each with and without a drug.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.ts";
import { randomNumbers, writeMatrix } from "./matrices.ts";

const genes = 200;
export const raisedGenes = ["G2", "G7", "G12", "G17", "G22"];

/**
 * The drug triples `raisedGenes` in the larger type and halves the smaller type, of which drug_D has only 4 cells.
 * In the sheet, `cage` follows the condition.
 */
export function writeExperiment() {
  const folder = join(scratchFolder(), "experiment");
  const sheet = ["sample,condition,donor,cage"];
  ["A", "B", "C", "D"].forEach((donor, place) => {
    const random = randomNumbers(place + 1);
    const levels = Array.from({ length: genes }, () => 0.85 + 0.3 * random());
    for (const condition of ["vehicle", "drug"]) {
      const treated = condition === "drug";
      const cell = (type: number) =>
        levels.map((level, gene) => {
          const raised = treated && type === 0 && raisedGenes.includes(`G${gene}`);
          return Math.floor(random() ** 2 * level * (gene % 5 === type ? 30 : 4) * (raised ? 3 : 1));
        });
      const sizes = [40 + place, treated ? [14, 16, 15, 4][place] : 30 + place];
      const name = `${condition}_${donor}`;
      writeMatrix(
        join(folder, name),
        sizes.flatMap((size, type) => Array.from({ length: size }, () => cell(type))),
      );
      sheet.push([name, condition, donor, `cage_${condition}`].join(","));
    }
  });
  writeFileSync(join(folder, "samples.csv"), sheet.join("\n") + "\n");
  return folder;
}
