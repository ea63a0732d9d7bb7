import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { cellproof, needsSharedData, refusal, runStudy, sharedData } from "../support/cli.ts";
import { csvColumn } from "../support/matrices.ts";

type Case = { inputs: string[]; flags: string[] } & (
  { refusal: string } | { cells: number; genes: number; total: number }
);

const fixtures = join(root, "tests/fixtures");

function partitionsOf(name: string) {
  const { read, summary } = runStudy([join(fixtures, "formats", name)]);
  const columns = ["cell", ...Object.keys(summary.partitions)].map((column) => csvColumn(read("cells.csv"), column));
  return { columns, sweeps: summary.sweeps };
}

test("one data set gives the same partitions in every format", async (t) => {
  const expected = partitionsOf("matrix_market");
  assert.equal(expected.columns[0].length, 60);
  assert.ok(new Set(expected.columns[1]).size > 1);
  for (const name of readdirSync(join(fixtures, "formats")).filter((name) => name !== "matrix_market")) {
    await t.test(name, () => assert.deepEqual(partitionsOf(name), expected));
  }
});

test("real files give the figures of Scanpy, AnnData and pandas, or a true refusal", needsSharedData, async (t) => {
  const cases: Case[] = JSON.parse(readFileSync(join(fixtures, "real_formats.json"), "utf8")).cases;
  for (const expected of cases) {
    await t.test([...expected.inputs, ...expected.flags].join(" "), () => {
      const args = ["inspect", ...expected.inputs.map((input) => sharedData("formats", input)), ...expected.flags];
      if ("refusal" in expected) return assert.match(refusal(args), new RegExp(expected.refusal));
      const { status, stdout, stderr } = cellproof(args);
      assert.equal(status, 0, stderr);
      const { cells, genes, total_counts: total } = JSON.parse(stdout);
      assert.deepEqual([cells, genes], [expected.cells, expected.genes]);
      const tolerance = Number.isInteger(expected.total) ? 0 : 1e-6 * expected.total;
      assert.ok(Math.abs(total - expected.total) <= tolerance, `${total} is not ${expected.total}`);
    });
  }
});
