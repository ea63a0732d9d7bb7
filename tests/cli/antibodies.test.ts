import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { referencePython } from "../../tools/setup/python.ts";
import { needsSharedData, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { csvColumn, groupRows, poisson, randomNumbers, writeMatrix } from "../support/matrices.ts";

function planFile(antibodies = true) {
  const path = join(scratchFolder(), "plan.json");
  const sweeps = { kmeans: { max_k: 2, starts: 1 }, leiden: { min_resolution: 1, max_resolution: 1 } };
  writeFileSync(path, JSON.stringify({ ...sweeps, stability: { reruns: 2 }, pca: { antibodies } }));
  return path;
}

/** Two simulated types by their genes. An antibody marks half of the first, and a hashtag every other cell. */
function citeSeq(extra = 0) {
  const random = randomNumbers(9);
  const rows = [...groupRows(0, 160), ...groupRows(1, 80)].map((genes, cell) => [
    ...genes,
    ...[cell < 160, cell < 80, cell % 2 === 0, false].map((bright) => extra + poisson(random, bright ? 200 : 10)),
  ]);
  const names = ["CD3", "CD8", "Hashtag1", "IgG1_control"];
  const folder = writeMatrix(join(scratchFolder(), "cells"), rows);
  const features = rows[0].map((_, row) =>
    row < 150 ? `ID${row}\tG${row}\tGene Expression` : `${names[row - 150]}\t${names[row - 150]}\tAntibody Capture`,
  );
  writeFileSync(join(folder, "genes.tsv"), features.join("\n") + "\n");
  return folder;
}

test("an antibody parts cells that the genes do not, a hashtag does not, and the freeze covers both", () => {
  const { summary, read, folder } = runStudy([citeSeq(), "--plan", planFile()]);
  assert.deepEqual(summary.partitions.recommended.sizes, [80, 80, 80]);
  assert.deepEqual(summary.antibodies.kept_out, ["Hashtag1", "IgG1_control"]);
  assert.deepEqual(summary.antibodies.joined.toSorted(), ["CD3", "CD8"]);
  assert.match(read("markers.csv"), /\nrecommended,\d,\d+,CD8 \(antibody\),/);
  assert.doesNotMatch(read("markers.csv"), /Hashtag/);
  assert.ok(summary.evidence.some(({ reason }) => /^CD8 \(antibody\) sets it apart/.test(reason)));
  assert.equal(runStudy([join(folder, "result.h5ad")]).read("cells.csv"), read("cells.csv"));

  const digest = (study) => JSON.parse(study.read("freeze.json")).digests.input;
  assert.notEqual(digest(runStudy([citeSeq(1), "--plan", planFile()])), digest({ read }));
  assert.deepEqual(runStudy([citeSeq(), "--plan", planFile(false)]).summary.partitions.recommended.sizes, [160, 80]);
});

test(
  "real antibodies in obsm part CD4 from CD8 T cells, and shuffled ones cost nothing",
  needsSharedData,
  async (t) => {
    const [input, labels] = ["counts.h5ad", "labels_protein.csv"].map((name) =>
      sharedData("tissues/cite_cord_blood", name),
    );
    const shuffled = join(scratchFolder(), "shuffled.h5ad");
    const shuffle = `import sys, anndata
cells = anndata.read_h5ad(sys.argv[1])
cells.obsm["protein"] = cells.obsm["protein"].sample(frac=1, random_state=0).set_axis(cells.obs_names)
cells.write_h5ad(sys.argv[2])`;
    execFileSync(await referencePython(), ["-c", shuffle, input, shuffled]);
    const table = readFileSync(labels, "utf8");
    const labelOf = new Map(csvColumn(table, "barcode").map((cell, row) => [cell, csvColumn(table, "label")[row]]));

    function study(file: string, antibodies: boolean) {
      const { summary, read } = runStudy([file, "--labels", labels, "--plan", planFile(antibodies)]);
      const [cells, clusters] = ["cell", "recommended"].map((title) => csvColumn(read("cells.csv"), title));
      const clustersOf = (label: string) => clusters.filter((_, row) => labelOf.get(cells[row]) === label);
      const [cd4, cd8] = ["CD4 T", "CD8 T"].map(clustersOf);
      const together = cd8.flatMap((one) => cd4.filter((other) => other === one)).length / cd4.length / cd8.length;
      return { together, ari: Object.values(summary.partitions.recommended.ari)[0] as number };
    }
    const [without, real, noise] = [study(input, false), study(input, true), study(shuffled, true)];
    t.diagnostic(JSON.stringify({ without, real, noise }));
    assert.ok(real.together < without.together / 2);
    assert.ok(noise.ari > without.ari - 0.03);
  },
);

test("real cell lines divide, and real blood rests", needsSharedData, () => {
  const cycling = (name: string) => {
    const { read } = runStudy([
      sharedData(name, "matrix"),
      "--plan",
      planFile(),
      "--until",
      "kmeans",
      "--cells",
      "600",
    ]);
    const phases = csvColumn(read("cells.csv"), "phase");
    assert.ok(phases.includes("G1"));
    return phases.filter((phase) => phase !== "G1").length / phases.length;
  };
  assert.ok(cycling("cell_lines") > 0.3);
  assert.ok(cycling("pbmc3k") < 0.1);
});
