// A seeded walk through the commands, as an erratic user would take it. $WALKS asks for more than the usual few.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { test } from "node:test";
import { distFolder } from "../../tools/setup/paths.ts";
import { knowledgeIn } from "../../web/cli/knowledge.ts";
import { startEngine } from "../../web/engine/engine.ts";
import { scratchFolder } from "../support/cli.ts";
import { writeExperiment } from "../support/experiment.ts";
import { randomNumbers } from "../support/matrices.ts";

const settings = {
  "/cells": [null, 3, 12, 40, 150],
  "/seed": [1, 2],
  "/until": [null, null, "kmeans", "leiden"],
  "/filter/min_counts": [null, 0, 600],
  "/filter/max_doublet_score": [null, 0.1],
  "/genes/source": ["variable", "icim"],
  "/genes/count": [1, 3, 100],
  "/pca/components": [1, 2, 20],
  "/batches/column": [null, "donor", "sample"],
  "/conditions/column": [null, "condition"],
  "/told_k": [null, 2, 7],
  "/tsne/run": [true, false],
  "/methods/run": [true, false],
  "/methods/dbscan/radius": [null, 0.001],
  "/recommended": ["leiden:1", "dbscan", "kmeans:3", "kmeans_told"],
  "/comparison/first": [null, "A"],
};
const commands = [
  ...Object.entries(settings).flatMap(([setting, values]) => values.map((value) => ({ do: "set", setting, value }))),
  ...[null, "sample", "donor", "condition"].map((column) => ({ do: "use_key", column })),
  ...["undo", "undo", "redo", "freeze", "open_key", "open_key"].map((name) => ({ do: name })),
  ...[0, 1].flatMap((group) => [
    { do: "select", name: "A", rule: { by: "clusters", partition: "recommended", clusters: [group] } },
    { do: "edit_groups", edit: "merge", groups: [group, group + 1] },
    { do: "edit_groups", edit: "recluster", groups: [group] },
    { do: "edit_groups", edit: "split", selection: "A" },
    { do: "edit_groups", edit: "rename", group, name: "Mine" },
  ]),
];
// A finished study answers each of these.
const queries = [
  ...["cells.csv", "report.html", "methods.txt", "analysis.py"].map((name) => `file/${name}`),
  ...["gene/G1", "partition/recommended", "saved/head"],
];
const optionalQueries = [
  ...["removed.csv", "markers.csv", "scores.csv", "comparison.csv", "conditions.csv"].map((name) => `file/${name}`),
  ...["markers/recommended", "markers/kmeans:2", "names/recommended", "table/recommended/donor", "tree/leiden"],
  ...["map/uncorrected", "heatmap/{}"],
];

async function startSession() {
  let onIdle;
  const engine = await startEngine(createRequire(import.meta.url)(join(distFolder, "engine-single.js")), 1, {
    knowledge: knowledgeIn(distFolder),
    progress: () => undefined,
    state(json) {
      const state = JSON.parse(json);
      if (state.activity === "idle") onIdle?.(state);
    },
  });
  engine.files.mkdir("/host");
  engine.files.mount(engine.files.filesystems.NODEFS, { root: "/" }, "/host");
  async function after(action) {
    const state = await new Promise((resolve) => ((onIdle = resolve), action()));
    assert.doesNotMatch(state.error ?? "", /no fault of your data|memory ran out/);
    return state;
  }
  return {
    send: (command) => after(() => engine.send(command)),
    async ask(query) {
      let answer;
      while ((answer = engine.query(query)) === undefined) await after(() => undefined);
      return answer;
    },
  };
}

const experiment = writeExperiment();
const input = readdirSync(experiment, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((path) => ({ path: `/host${path}`, name: relative(experiment, path) }));

for (let seed = Number(process.env.FIRST_WALK ?? 1); seed <= Number(process.env.WALKS ?? 6); seed++) {
  test(`walk ${seed} never fails inside the engine, and its result reopens`, async (t) => {
    const random = randomNumbers(seed);
    const { send, ask } = await startSession();
    await send({ do: "open", files: input });
    await send({ do: "set", setting: "/kmeans", value: { max_k: 4, starts: 2 } });
    await send({ do: "set", setting: "/stability/reruns", value: 2 });
    await send({ do: "set", setting: "/cells", value: 150 });
    const taken = [];
    let state;
    try {
      for (let step = 0; step < 24; step++) {
        taken.push(commands[Math.floor(random() * commands.length)]);
        state = await send(taken.at(-1));
        if (step % 2 === 1) state = await send({ do: "run" });
        for (const query of optionalQueries) await ask(query);
        for (const query of queries) assert.ok((await ask(query)) !== null || !state.complete, query);
        const page = await ask('share/recording/{"budget": 1000000}');
        if (state.stages.every(({ done }) => done)) assert.ok(page instanceof Uint8Array, page);
      }
      if (!state.complete) return t.diagnostic(`It ends with a refusal: ${state.error}`);
      const file = { path: `/host${join(scratchFolder(), "result.h5ad")}`, name: "result.h5ad" };
      assert.equal((await send({ do: "write_result", file })).error, null);
      assert.equal((await send({ do: "open", files: [file] })).error, null);
      const sizes = ({ summary }) => Object.values(summary.partitions).map((partition) => partition.sizes);
      assert.deepEqual(sizes(await send({ do: "run" })), sizes(state));
    } catch (error) {
      t.diagnostic(JSON.stringify(taken));
      throw error;
    }
  });
}
