// A simulated tissue with mitochondrial genes and dying cells.
import { poisson, randomNumbers } from "./matrices.ts";

export interface Population {
  type: number;
  cells: number;
  /** The mitochondrial counts for each of the other counts, in a healthy cell. */
  odds: number;
  /** The share of the other counts that has not leaked out. */
  left?: number;
}

const nuclearGenes = 200;

export function tissueSymbols(mitochondrial = ["MT-CO1", "MT-ND1", "MT-CYB"]) {
  return [...mitochondrial, ...Array.from({ length: nuclearGenes }, (_, gene) => `G${gene}`)];
}

/** Cells × `tissueSymbols`, population after population. */
export function tissueRows(populations: Population[]) {
  const random = randomNumbers(3);
  const scatter = () => Math.exp(0.6 * (random() + random() + random() - 1.5));
  return populations.flatMap(({ type, cells, odds, left = 1 }) =>
    Array.from({ length: cells }, () => {
      const size = scatter();
      const means = Array.from({ length: nuclearGenes }, (_, gene) => size * (gene % 5 === type ? 20 : 4));
      const mitochondrial = (means.reduce((a, b) => a + b) * odds * scatter()) / 3;
      return [mitochondrial, mitochondrial, mitochondrial, ...means.map((mean) => mean * left)].map((mean) =>
        poisson(random, mean),
      );
    }),
  );
}
