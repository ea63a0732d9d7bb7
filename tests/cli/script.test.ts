// Runs the exported analysis.py in Scanpy.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { referencePython } from "../../tools/setup/python.ts";
import { runStudy, scratchFolder } from "../support/cli.ts";
import { barcodes, writeMatrix } from "../support/matrices.ts";
import { tissueRows, tissueSymbols } from "../support/tissue.ts";

const python = await referencePython();
const rows = tissueRows([
  { type: 0, cells: 120, odds: 0.03 },
  { type: 1, cells: 40, odds: 0.4 },
  { type: 0, cells: 10, odds: 0.1, left: 0.2 },
]);
const symbols = tissueSymbols();
const quick = { kmeans: { max_k: 3, starts: 2 }, pca: { components: 5 }, stability: { reruns: 2 } };

function study(input: string, plan: object) {
  const file = join(scratchFolder(), "plan.json");
  writeFileSync(file, JSON.stringify({ ...quick, genes: { count: 100 }, ...plan }));
  return runStudy([input, "--plan", file]);
}

/** An uncompressed Cell Ranger v3 folder, in which one feature among the genes is an antibody. */
function version3(folder: string, geneType: string, cells = rows) {
  writeMatrix(folder, cells, symbols);
  renameSync(join(folder, "genes.tsv"), join(folder, "features.tsv"));
  const lines = symbols.map((symbol, gene) => `ID${gene}\t${symbol}\t${gene === 50 ? "Antibody Capture" : geneType}\n`);
  writeFileSync(join(folder, "features.tsv"), lines.join(""));
  return folder;
}

/** Runs scripts with their arguments in one Python, which is slow to start. Returns what each printed. */
function runScripts(commands: string[][]) {
  const driver = `import json, os, runpy, sys
for sys.argv in json.loads(sys.argv[1]):
    os.chdir(os.path.dirname(sys.argv[0]))
    try:
        runpy.run_path(sys.argv[0])
        os.remove("analysis.h5ad")
        print("It wrote its file.")
    except SystemExit as stop:
        print(stop)
    print("=====")`;
  // On so few cells, compiling UMAP takes longer than interpreting it.
  const env = { ...process.env, NUMBA_DISABLE_JIT: "1" };
  const run = spawnSync(python, ["-c", driver, JSON.stringify(commands)], { encoding: "utf8", env });
  assert.equal(run.status, 0, run.stderr);
  return run.stdout.split("=====");
}

test("the script runs to its end with the study's cells and components, from the input or from the result", () => {
  const pooled = scratchFolder();
  for (const half of [0, 1]) {
    const cells = rows.filter((_, cell) => cell % 2 === half);
    version3(join(pooled, `half${half}`), "GEX", cells);
  }
  const table = join(scratchFolder(), "counts.csv");
  const tableRows = symbols.map((symbol, gene) => [symbol, ...rows.map((row) => row[gene])].join());
  writeFileSync(table, [["gene", ...barcodes(rows.length)].join(), ...tableRows].join("\n"));
  const plain = version3(join(scratchFolder(), "plain"), "Gene Expression");

  const archive = join(scratchFolder(), "halves.tar.gz");
  execFileSync("tar", ["-czf", archive, "."], { cwd: pooled });

  const whole = study(plain, {
    leiden: { min_resolution: 0.5, max_resolution: 1, step: 0.5 },
    umap: { epochs: 10, min_dist: 2, spread: 1.5 },
    tsne: { run: true, iterations: 250 },
    methods: { run: true },
  });
  const gates = [{ genes: "G0", action: "keep", above: 11 }];
  const halves = study(pooled, { until: "kmeans", filter: { gates } });
  const sampled = study(table, { until: "kmeans", cells: 150 });
  assert.ok(whole.summary.quality.rich_cells_kept > 0 && whole.summary.cells_set_aside > 0);
  assert.match(whole.read("analysis.py"), /min_dist=1.5, spread=1.5/);
  assert.match(whole.read("methods.txt"), /minimum distance 1.5, spread 1.5/);

  const cases = [
    { ...whole, inputs: [plain] },
    { ...halves, inputs: [pooled] },
    { ...halves, inputs: [archive] },
    { ...halves, inputs: [] },
    { ...sampled, inputs: [table] },
  ];
  const commands = cases.map(({ folder, inputs }) => [join(folder, "analysis.py"), ...inputs]);
  const printed = runScripts([...commands, [join(halves.folder, "analysis.py"), table]]);
  cases.forEach(({ summary }, place) => {
    const [, cells, difference] = /(\d+) cells, .* at most (\S+)\./.exec(printed[place]) ?? assert.fail(printed[place]);
    assert.equal(Number(cells), summary.cells);
    assert.ok(Number(difference) < 1e-6, printed[place]);
    assert.match(printed[place], /It wrote its file/);
  });
  assert.match(printed[cases.length], /Give the same input as Cellproof had, or else the study's result.h5ad/);
});
