import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { distFolder } from "../../tools/setup/paths.ts";
import { needsSharedData, refusal, runStudy, scratchFolder, sharedData } from "../support/cli.ts";
import { drivenEngine, engineFile } from "../support/engine.ts";
import { raisedGenes, writeExperiment } from "../support/experiment.ts";
import { knownCells } from "../support/known-cells.ts";
import { csvRecords, randomNumbers, recordWith, writeMatrix } from "../support/matrices.ts";

function written(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

const quick = {
  kmeans: { max_k: 2, starts: 1 },
  leiden: { min_resolution: 1, max_resolution: 1 },
};
const plan = written("plan.json", JSON.stringify(quick));
const experiment = writeExperiment();
const every = (step: number, from: number, count: number) =>
  Array.from({ length: count }, (_, place) => `G${from + step * place}`);
const gmtLine = (name: string, genes: string[]) => [name, "", ...genes].join("\t");

test("the built-in sets name the markers of human and mouse alike, in under 2 MB", () => {
  assert.ok(statSync(join(distFolder, "knowledge/pathways.tsv.gz")).size < 2e6);
  const { rows, names } = knownCells(["B cells", "Podocytes"]);
  for (const species of ["human", "mouse"] as const) {
    const symbols = names.map((gene) => gene[species]);
    const { read } = runStudy([writeMatrix(join(scratchFolder(), "cells"), rows, symbols), "--plan", plan]);
    const sets = csvRecords(read("pathways.csv")).filter((row) => row.collection === "GO" && row.direction === "up");
    const leader = recordWith(sets, { cell_type: "B cells" });
    assert.match(leader.gene_set, /B cell|lymphocyte|immune|antigen receptor/);
    assert.match(leader.genes, species === "human" ? /CD79A|PTPRC/ : /Cd79a|Ptprc/);
    assert.ok(sets.some((row) => row.folded_into === leader.gene_set));
    assert.match(read("methods.txt"), /Liberzon et al. 2015.*camera \(Wu and Smyth 2012\)/);
  }
});

test("own sets are tested for markers and responses, at any thread count, and reopen with the result", () => {
  const sets = [
    gmtLine("Drug, direct", raisedGenes),
    gmtLine("Drug and more", [...raisedGenes, "G3", "NOT_THERE"]),
    gmtLine("First type", every(5, 0, 12)),
    gmtLine("Bystanders", every(5, 4, 12)),
    gmtLine("Too few", ["G1", "G2"]),
  ];
  const gmt = written("sets.gmt", `\ufeffMy sets\r\n${sets.join("\t\t\r\n")}\r\n\r\n`);
  const run = (threads: string) => runStudy([experiment, "--plan", plan, "--gene-sets", gmt, "--threads", threads]);
  const { read, summary, folder } = run("3");
  assert.ok(read("pathways.csv").startsWith("comparison,cell_type,collection,gene_set,direction,p,adjusted_p,genes,"));
  const rows = csvRecords(read("pathways.csv"));
  const response = rows.filter((row) => row.comparison === "conditions" && row.cell_type === "Cluster 0");
  assert.deepEqual([response.length, response[0].gene_set, response[0].direction], [4, "Drug, direct", "up"]);
  assert.deepEqual(response[0].genes.split(" ").sort(), [...raisedGenes].sort());
  assert.deepEqual([response[3].gene_set, response[3].folded_into], ["Drug and more", "Drug, direct"]);
  const marker = recordWith(rows, { comparison: "markers" });
  assert.deepEqual([marker.cluster, marker.gene_set, marker.direction], ["0", "First type", "up"]);
  assert.match(JSON.stringify(summary.findings), /Cluster 0: “Drug, direct” \(G\d+, .*?\) is up/);
  assert.match(read("report.html"), /Drug, direct/);
  for (const column of ["folded_into", "treated_samples"])
    assert.ok(readFileSync(join(folder, "result.h5ad")).includes(column), column);
  assert.equal(run("1").read("pathways.csv"), read("pathways.csv"));
  assert.equal(runStudy([join(folder, "result.h5ad")]).read("pathways.csv"), read("pathways.csv"));
});

test("a file that gives no usable sets is refused with the cause", () => {
  const refused = (path: string) => refusal(["run", experiment, "--out", scratchFolder(), "--gene-sets", path]);
  assert.match(refused(written("a.gmt", "One,,G1,G2\n")), /has no gene sets.*tabs/);
  assert.match(refused(written("a.gmt", "One\t\t7157\t1956\n")), /No set of a.gmt has 5 genes.*7157.*G0, G1/);
  assert.match(refused(written("a.gmt", "One\t\tG1\nOne\t\tG2\n")), /line 2: an earlier set is also called/);
  assert.match(refused("absent.gmt"), /absent.gmt: there is no such file/);
});

test("interferon leads the response of every type in real blood", needsSharedData, () => {
  const { read, summary } = runStudy([sharedData("tissues/kang_ifnb/counts.h5ad")]);
  const up = csvRecords(read("pathways.csv")).filter(
    (row) => row.comparison === "conditions" && row.collection === "Hallmark" && row.direction === "up",
  );
  const tested = summary.conditions.types.filter(({ why_no_test }: Record<string, string>) => !why_no_test);
  assert.ok(tested.length >= 4);
  for (const { name } of tested) {
    const leader = recordWith(up, { cell_type: name });
    assert.ok(leader.gene_set.includes("INTERFERON") && Number(leader.adjusted_p) < 0.05, JSON.stringify(leader));
  }
});

test("random splits of real untreated donors pass at most 7% of genes and of sets", needsSharedData, async (t) => {
  const engine = await drivenEngine();
  await engine.send({ do: "open", files: [engineFile(sharedData("tissues/kang_control/counts.h5ad"))] });
  await engine.send({ do: "choose_plan", name: "plan.json", text: JSON.stringify({ ...quick, until: "leiden" }) });
  const random = randomNumbers(1);
  const donors = JSON.parse(engine.text("levels/donor")) as string[];
  const splits = Array.from({ length: 20 }, () => {
    const draws = donors.map(() => random());
    return draws.map((draw) => (draws.filter((other) => other < draw).length < 4 ? "control" : "treated"));
  });
  const sheet = [
    ["donor", ...splits.map((_, split) => `split${split}`)],
    ...donors.map((donor, place) => [donor, ...splits.map((sides) => sides[place])]),
  ];
  await engine.send({ do: "add_sheet", file: engineFile(written("splits.csv", sheet.join("\n"))) });
  await engine.set("/conditions/donor", "donor");
  const found: Record<string, number[]> = { "conditions.csv": [], "pathways.csv": [] };
  for (const column of sheet[0].slice(1)) {
    await engine.set("/conditions/column", column);
    await engine.send({ do: "run", stage: "responses" });
    for (const [file, list] of Object.entries(found)) {
      for (const { p } of csvRecords(engine.text(`file/${file}`))) if (p) list.push(Number(p));
    }
  }
  for (const [file, list] of Object.entries(found)) {
    const share = list.filter((p) => p < 0.05).length / list.length;
    t.diagnostic(`${file}: ${share.toFixed(4)} of ${list.length}`);
    assert.ok(list.length > 10000 && share > 0.005 && share <= 0.07, `${file}: ${share}`);
  }
});
