import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { distFolder, root } from "../../tools/setup/paths.ts";
import { InputError } from "../../web/cli/errors.ts";
import { inputOptions, openInputs } from "../../web/cli/inputs.ts";
import { NodeEngine } from "../../web/cli/node-engine.ts";
import { needsSharedData, sharedData } from "../support/cli.ts";
import { csvColumn } from "../support/matrices.ts";

type Case = { inputs: string[]; flags: string[] } & (
  { refusal: string } | { cells: number; genes: number; total: number; columns?: Record<string, number[]> }
);

const fixtures = join(root, "tests/fixtures");

// The command line's own way of opening files, with one engine for all of them.
const engine = await NodeEngine.start(() => undefined, 1, distFolder);

async function runUntil(stage: string | undefined, inputs: string[], flags: string[] = []) {
  await engine.send({ do: "close" });
  await openInputs(engine, inputs, parseArgs({ args: flags, options: inputOptions }).values);
  await engine.send({ do: "run", stage });
}

async function partitionsOf(name: string) {
  await runUntil(undefined, [join(fixtures, "formats", name)]);
  const { partitions, sweeps } = JSON.parse(await engine.text("file/summary.json"));
  const cells = await engine.text("file/cells.csv");
  return { columns: ["cell", ...Object.keys(partitions)].map((column) => csvColumn(cells, column)), sweeps };
}

test("one data set gives the same partitions in every format", async (t) => {
  const expected = await partitionsOf("matrix_market");
  assert.equal(expected.columns[0].length, 60);
  assert.ok(new Set(expected.columns[1]).size > 1);
  const others = readdirSync(join(fixtures, "formats")).filter((name) => name !== "matrix_market");
  assert.ok(others.length > 5);
  for (const name of others) await t.test(name, async () => assert.deepEqual(await partitionsOf(name), expected));
});

test(
  "real files give the figures of Scanpy, AnnData, MuData, pandas and R, or a true refusal",
  needsSharedData,
  async (t) => {
    const cases: Case[] = ["formats", "containers", "seurat", "experiments"].flatMap(
      (name) => JSON.parse(readFileSync(join(fixtures, `real_${name}.json`), "utf8")).cases,
    );
    assert.ok(cases.length > 75);
    for (const expected of cases) {
      await t.test([...expected.inputs, ...expected.flags].join(" "), async () => {
        const inputs = expected.inputs.map((input) => sharedData("formats", input));
        const reading = runUntil("read", inputs, expected.flags);
        if ("refusal" in expected) {
          await assert.rejects(reading, InputError);
          return assert.rejects(reading, new RegExp(expected.refusal));
        }
        await reading;
        const { cells, genes, total_counts: total } = JSON.parse(await engine.text("inspection"));
        assert.deepEqual([cells, genes], [expected.cells, expected.genes]);
        const tolerance = Number.isInteger(expected.total) ? 0.01 : 1e-6 * expected.total;
        assert.ok(Math.abs(total - expected.total) <= tolerance, `${total} is not ${expected.total}`);
        const columns = JSON.parse(await engine.text("input/columns"));
        for (const [title, sizes] of Object.entries(expected.columns ?? {})) {
          const column = columns.find(({ name }) => name === (title === "sample" ? "sample_2" : title));
          // A column that has become the samples is not listed again.
          if (column || title !== "sample") assert.deepEqual([column?.values, column?.cells], sizes, title);
        }
      });
    }
  },
);
