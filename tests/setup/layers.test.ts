import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildFolder, root } from "../../tools/setup/paths.ts";
import { settingsPage, settingsPagePath } from "../../tools/setup/settings-page.ts";
import { toolchain } from "../../tools/setup/toolchain.ts";
import { scratchFolder } from "../support/cli.ts";

const algorithms = ["prep", "embed", "cluster", "markers", "refine", "score"];
const order = ["base", "key", "matrix", "io", ...algorithms, "figure", "model", "plots", "study"];
order.push("features", "export", "session", "engine", "viewer");

const sources = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" })
  .filter((path) => /\.[ch]pp$/.test(path))
  .map((path) => {
    const text = readFileSync(join(root, "src", path), "utf8");
    return { path, text, includes: [...text.matchAll(/^#include "(.+\/.+)"/gm)].map((match) => match[1]) };
  });
const layerOf = (path) => path.split("/")[0];
const featureOf = (path) => path.split("/").slice(0, 2).join("/");
const links = sources.flatMap(({ path, includes }) => includes.map((header) => [path, header]));

function circleIn(pairs) {
  const next = new Map();
  for (const [from, to] of pairs) if (from !== to) next.set(from, [...(next.get(from) ?? []), to]);
  const cleared = new Set();
  function walk(trail) {
    for (const to of next.get(trail.at(-1)) ?? []) {
      const circle = trail.includes(to) ? [...trail, to] : cleared.has(to) ? undefined : walk([...trail, to]);
      if (circle) return circle;
    }
    cleared.add(trail.at(-1));
  }
  return [...next.keys()].map((start) => walk([start])).find(Boolean);
}

test("no include runs against the order of the folders", () => {
  assert.deepEqual(readdirSync(join(root, "src")).sort(), [...order].sort());
  assert.ok(links.some(([from, to]) => from === "study/study.hpp" && to === "study/seal.hpp"));
  const against = ([from, to]) => order.indexOf(layerOf(to)) > order.indexOf(layerOf(from));
  assert.deepEqual(links.filter(against), []);
  const forViewer = ["base", "figure", "model", "plots", "viewer"];
  assert.deepEqual(
    links.filter(([from, to]) => layerOf(from) === "viewer" && !forViewer.includes(layerOf(to))),
    [],
  );
});

test("neither files nor features include each other in a circle", () => {
  assert.deepEqual(circleIn(["ab", "bc", "cb"]), ["a", "b", "c", "b"]);
  assert.equal(circleIn(links), undefined);
  const betweenFeatures = links.filter((pair) => pair.every((path) => layerOf(path) === "features"));
  assert.equal(circleIn(betweenFeatures.map((pair) => pair.map(featureOf))), undefined);
});

test("only the one list knows the features", () => {
  assert.deepEqual(
    links.filter(([from, to]) => layerOf(to) === "features" && layerOf(from) !== "features"),
    [],
  );
  const features = sources.filter(({ path }) => layerOf(path) === "features");
  const found = (pattern) => features.flatMap(({ text }) => [...text.matchAll(pattern)].map((match) => match[1]));
  const places = found(/constexpr auto place = "(\/.+)"/g);
  const stages = found(/\.place = \d+,\s+\.name = "(\w+)",/g);
  assert.ok(places.includes("/umap") && stages.includes("umap"));
  // These are also the names of a plan, or of fields in the kernel's own records.
  const particular = stages.filter((name) => !["icim", "read", "names", "genes", "values"].includes(name));
  for (const { path, text } of sources.filter(({ path }) => ["study", "export", "session"].includes(layerOf(path)))) {
    const code = text.replace(/\/\/.*/g, "");
    for (const place of places) assert.ok(!code.includes(`"${place}`), `${path} names ${place}`);
    for (const stage of particular) assert.ok(!code.includes(`"${stage}"`), `${path} names ${stage}`);
  }
  const list = sources.find(({ path }) => path === "session/features.cpp").text.toLowerCase();
  for (const name of readdirSync(join(root, "src/features"))) assert.ok(list.includes(`feature(add${name})`), name);
});

test("of the features, only the blind test gets past the seal", () => {
  const unsealed = sources.filter(
    ({ path, text }) => layerOf(path) === "features" && /unsealed\.hpp|Unsealed\b/.test(text),
  );
  assert.deepEqual([...new Set(unsealed.map(({ path }) => featureOf(path)))], ["features/blind"]);
  assert.deepEqual(
    links.filter(([from, to]) => to === "study/unsealed.hpp" && from.endsWith(".hpp")),
    [],
  );
});

test("the reader knows each table that a run writes, so that it takes none for an input", () => {
  const written = sources
    .flatMap(({ text }) => [...text.matchAll(/\.place = \d+,\s+\.name = ("\w+\.(?:csv|txt)")/g)])
    .map((match) => match[1]);
  assert.ok(written.includes('"cells.csv"'));
  const reader = sources.find(({ path }) => path === "io/earlier_results.cpp").text;
  assert.deepEqual(
    written.filter((name) => !reader.includes(name)),
    [],
    "Add these to isWrittenByRun.",
  );
});

test("a stage that asks for the whole study does not compile", async () => {
  const commands = JSON.parse(readFileSync(join(buildFolder, "compile_commands.json"), "utf8"));
  const { command, directory } = commands.find(({ output }) => output.includes("features.dir"));
  const file = join(scratchFolder(), "greedy.cpp");
  writeFileSync(
    file,
    `#include "study/feature.hpp"
    using namespace cellproof;
    StageResult greedy(const Study&);
    void add(Catalogue& catalogue) { catalogue.stage({}, greedy); }`,
  );
  const check = `${command.split(" -o ")[0]} -fsyntax-only ${file}`;
  const { stderr } = spawnSync(check, { shell: true, cwd: directory, env: (await toolchain()).env, encoding: "utf8" });
  assert.match(stderr, /cannot ask for the whole study/);
});

test("the reference of settings is that of their declarations", async () => {
  assert.equal(readFileSync(settingsPagePath, "utf8"), await settingsPage(), "Run: npx tsx tools/settings.ts");
});
