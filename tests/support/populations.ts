// Simulated Poisson counts of cell types, with or without a batch effect.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.ts";
import { poisson, randomNumbers, writeMatrix } from "./matrices.ts";

export function simulation(seed: number, genes = 600) {
  const random = randomNumbers(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const base = Array.from({ length: genes }, () => 0.1 * 40 ** (random() ** 2));
  return {
    base,
    /** Twenty genes are `fold` times as high. */
    type(fold = 12) {
      const rates = [...base];
      for (let marker = 0; marker < 20; marker++) rates[Math.floor(random() * genes)] *= fold;
      return rates;
    },
    /** Gives a function that moves every gene a little. */
    batch(spread = 0.3) {
      const factors = base.map(() => Math.exp(spread * normal()));
      return (rates: number[]) => rates.map((rate, gene) => rate * factors[gene]);
    },
    cells: (rates: number[], count: number) =>
      Array.from({ length: count }, () => {
        const depth = 0.7 * 2 ** random();
        return rates.map((rate) => poisson(random, depth * rate));
      }),
  };
}

/** The sweeps do not affect the supported groups. */
export function quickPlan(more: object = {}) {
  const path = join(scratchFolder(), "plan.json");
  const sweeps = { kmeans: { max_k: 2, starts: 1 }, leiden: { min_resolution: 1, max_resolution: 1 } };
  const rest = { until: "leiden", umap: { epochs: 10 }, stability: { reruns: 2 }, doublets: { score: false } };
  writeFileSync(path, JSON.stringify({ ...sweeps, ...rest, ...more }));
  return ["--plan", path];
}

/** 600 cells in their order along a path, with G0 at its start and G1 at its end, and then 100 of a type with G2. */
export function pathAndIsland() {
  const { type, cells } = simulation(1);
  const stages = Array.from({ length: 5 }, () => type(25));
  const path = Array.from({ length: 600 }, (_, cell) => {
    const [from, share] = [Math.floor(cell / 150), (cell % 150) / 150];
    const rates = stages[from].map((rate, gene) => rate ** (1 - share) * stages[from + 1][gene] ** share);
    return cells([20 * (1 - cell / 600) ** 3, 20 * (cell / 600) ** 3, 0, ...rates], 1)[0];
  });
  return writeMatrix(scratchFolder(), [...path, ...cells([0, 0, 20, ...type(25)], 100)]);
}
