import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runStudy, scratchFolder } from "../support/cli.ts";
import { barcodes, groupRows, writeMatrix } from "../support/matrices.ts";

const hostile = ["</script>", "<img onerror=alert(1)>", "=1+1", "%s$", `'''"""\\`];
const quick = {
  kmeans: { max_k: 4, starts: 2 },
  leiden: { min_resolution: 0.5, max_resolution: 1, step: 0.5 },
  umap: { epochs: 10 },
  stability: { reruns: 2 },
  scoring: { permutations: 100, resamples: 100 },
};

function scratchFile(name: string, content: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Three simulated groups of 50 cells, whose first genes have hostile names. */
function study(plan: object) {
  const rows = [0, 1, 2].flatMap((group) => groupRows(group, 50, 15));
  const symbols = rows[0].map((_, gene) => hostile[gene] ?? `G${gene}`);
  const input = writeMatrix(join(scratchFolder(), "<b>cells"), rows, symbols);
  const labels = barcodes(150).map((cell, row) => `${cell},${hostile[Math.floor(row / 50)]},plate${row % 2}`);
  const table = scratchFile("labels.csv", ["cell,<i>type,plate", ...labels].join("\n"));
  const planFile = scratchFile("plan.json", JSON.stringify({ ...quick, ...plan }));
  return runStudy([input, "--labels", table, "--plan", planFile]);
}

/** The texts in a script, as Python itself reads them. */
function textsInScript(script: string): string[] {
  const list = `import ast, json, sys
nodes = ast.walk(ast.parse(sys.stdin.buffer.read()))
print(json.dumps([n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]))`;
  const { status, stdout, stderr } = spawnSync("python3", ["-c", list], { input: script, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

test("the report, methods and script give the study's figures, and users' texts stay text", () => {
  const name = `two\nlines ${hostile.join(" ")}`;
  const predictions = [{ measure: "recovery", labels: [hostile[1]], value: 0.1 }];
  const { read, summary } = study({ name, predictions, genes: { recipe: "zheng", count: 15 } });

  const [report] = /<article class="report">.*?<\/article>/s.exec(read("report.html")) ?? [""];
  assert.doesNotMatch(report, /<(\/?script|img|b>|i>)|CELL\d/);
  for (const text of ["&lt;/script&gt;", "&lt;img onerror=alert(1)&gt;", "=1+1", "%s$", "&lt;b&gt;cells"])
    assert.ok(report.includes(text), text);
  const score = summary.scores["<i>type"].partitions.kmeans_chosen;
  assert.match(
    report,
    new RegExp(`chosen k = ${summary.chosen_k}</th><td[^>]*>\\d</td><td[^>]*>${score.ari.toFixed(3)}<`),
  );
  assert.ok(report.includes(`<code>${summary.freeze}</code>`));
  assert.equal(report.match(/<div role="img" aria-label="[^"]+"><svg/g)?.length, 4);
  assert.doesNotMatch(report, /Simulated:|Exploratory:|Unfinished:/);

  const methods = read("methods.txt");
  assert.match(methods, /k = 2 to 4.*resolution 0.5 to 1 .*10 epochs.*100 label permutations/s);
  assert.match(methods, /\(Traag et al\. 2019\).*\nTraag et al\. 2019\. From Louvain/s);
  assert.doesNotMatch(methods, /Harmony|t-SNE/);

  const texts = textsInScript(read("analysis.py"));
  for (const text of [name, ...hostile]) assert.ok(texts.includes(text), text);
});

test("the methods and the script spell out the limits that were used, and leave out what did not run", () => {
  const filter = { min_genes: 1, min_counts: null, max_counts: 35, gates: [{ genes: "G5 G6", action: "keep" }] };
  const { read, summary } = study({ filter, until: "kmeans", batches: { column: "plate", diversity: 1.5 } });
  const [script, methods] = [read("analysis.py"), read("methods.txt")];
  const [fewest] = summary.quality.rules["/filter/min_counts"].limits;
  assert.match(
    script,
    new RegExp(`"total"\\] >= ${fewest}\\b.*"total"\\] <= 35\\b.*genes\\(data, {5: "G5", 6: "G6"}\\)`, "s"),
  );
  assert.ok(script.includes(`!= (${summary.cells}, `));
  assert.match(script, /run_harmony\(.*theta=1.5,/);
  assert.ok(textsInScript(script).includes("plate1"));
  assert.match(methods, new RegExp(`more than 35 counts \\(${summary.removed_by["/filter/max_counts"]} cells?\\)`));
  assert.match(methods, /2 batches of “plate” with Harmony \(theta 1.5.*penalties of Harmony2 \(Patikas/);
  for (const text of [script, methods]) assert.doesNotMatch(text, /leiden|umap/i);
});
