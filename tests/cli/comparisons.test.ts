import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { csvRecords, poisson, randomNumbers, recordWith, writeMatrix } from "../support/matrices.ts";

/**
 * Two simulated types in three conditions of four samples. `high` triples G2 in both types and G3 in the first, and
 * moves G4 in opposite ways. `low` does nothing, but most of its samples are from the batch in which G7 is tripled.
 */
function writeDoses() {
  const folder = join(scratchFolder(), "doses");
  const sheet = ["sample,dose,batch,room"];
  const random = randomNumbers(3);
  for (const [dose, lateSamples] of Object.entries({ vehicle: 1, high: 2, low: 3 })) {
    for (const replicate of [0, 1, 2, 3]) {
      const late = replicate < lateSamples;
      const cell = (type: number) => {
        const folds: Record<number, number> = dose === "high" ? { 2: 3, 3: type ? 1 : 3, 4: type ? 0.4 : 2.5 } : {};
        if (late) folds[7] = 3;
        return Array.from({ length: 150 }, (_, gene) =>
          poisson(random, (gene % 5 === type ? 12 : 2) * (folds[gene] ?? 1)),
        );
      };
      const rows = Array.from({ length: 50 }, (_, place) => cell(place < 30 ? 0 : 1));
      writeMatrix(join(folder, `${dose}${replicate}`), rows);
      sheet.push([`${dose}${replicate}`, dose, late ? "late" : "early", dose === "low" ? "annex" : "main"].join(","));
    }
  }
  writeFileSync(join(folder, "samples.csv"), sheet.join("\n") + "\n");
  return folder;
}

const doses = [writeDoses(), "--until", "kmeans", "--condition", "dose"];
const said = ({ findings }: { findings: { title: string; text: string }[] }) =>
  findings.map(({ title, text }) => `${title}. ${text}`).join("\n");
const plain = runStudy(doses);

test("each condition is compared with the control, exactly as it would be alone", () => {
  const genes = csvRecords(plain.read("conditions.csv"));
  const alone = runStudy([...doses, "--treated", "low"]);
  assert.deepEqual(
    genes.filter(({ treated }) => treated === "low"),
    csvRecords(alone.read("conditions.csv")),
  );
  assert.deepEqual(
    plain.summary.comparisons.map(({ treated }: Record<string, string>) => treated),
    ["high", "low"],
  );
  assert.equal(csvRecords(plain.read("proportions.csv")).at(-1)?.treated, "low");
  assert.equal(csvRecords(alone.read("proportions.csv"))[0].treated, undefined);
  assert.match(plain.read("methods.txt"), /each of “high” and “low” with “vehicle”/);
});

test("the overview tells shared changes from those of one type", () => {
  const rows = csvRecords(plain.read("changed_genes.csv")).filter(({ treated }) => treated === "high");
  const [shared, particular, opposite] = ["G2", "G3", "G4"].map((gene) => recordWith(rows, { gene }));
  assert.deepEqual([shared.pattern, particular.pattern, opposite.pattern], ["shared", "particular", "opposite"]);
  assert.equal(particular.clearest_in, "Cluster 0");
  assert.ok(Math.abs(Number(particular["log2_fold_change:Cluster 0"]) - Math.log2(3)) < 0.2);
  assert.ok(Math.abs(Number(particular["log2_fold_change:Cluster 1"])) < 0.3);
  assert.match(said(plain.summary), /test them: 1 gene \(G2\).*\(G3.*\) in Cluster 0/);
  assert.match(plain.read("report.html"), /Genes by cell types/);
});

test("a covariate takes away the change that a batch makes", () => {
  const fold = (run: typeof plain) =>
    Number(recordWith(csvRecords(run.read("conditions.csv")), { treated: "low", gene: "G7" }).log2_fold_change);
  const adjusted = runStudy([...doses, "--covariate", "batch"]);
  assert.ok(fold(plain) > 0.6 && Math.abs(fold(adjusted)) < 0.25, `${fold(plain)} and ${fold(adjusted)}`);
  assert.match(adjusted.read("methods.txt"), /“batch” as a categorical covariate/);
});

test("a confounded covariate refuses the comparisons that it confounds", () => {
  const { summary } = runStudy([...doses, "--covariate", "room"]);
  assert.equal(summary.conditions.treated, "high");
  assert.match(said(summary), /“room” changes nothing[^]*not compared. “room” is confounded.*“low”/);
  const refused = (...flags: string[]) => refusal(["run", ...doses, "--out", scratchFolder(), ...flags]);
  assert.match(refused("--covariate", "room", "--treated", "low"), /“room” is confounded with the condition/);
  assert.match(refused("--covariate", "age"), /no column "age"/);
});
