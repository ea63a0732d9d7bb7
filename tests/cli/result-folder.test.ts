import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { cellproof, refusal, runStudy, scratchFolder } from "../support/cli.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";

const input = writeMatrix(join(scratchFolder(), "cells"), [...groupRows(0, 60), ...groupRows(1, 60)]);
const program = join(root, "bin/cellproof.js");
const into = (folder: string, ...more: string[]) => ["run", input, "--threads", "2", "--out", folder, ...more];
const start = (folder: string, ...more: string[]) => spawn(process.execPath, [program, ...into(folder, ...more)]);
const contentsOf = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => [
      name,
      name === "figures" ? "" : readFileSync(join(folder, name), "latin1"),
    ]),
  );
const succeeds = (args: string[]) => assert.equal(cellproof(args).status, 0);

test("a user's own or edited file is refused before the run, and other files stay", () => {
  const fresh = scratchFolder();
  for (const name of ["markers.csv", "conditions.csv"]) writeFileSync(join(fresh, name), "mine");
  const message = refusal(into(fresh));
  assert.match(message, /holds markers\.csv, conditions\.csv, which Cellproof did not write/);
  assert.doesNotMatch(message, /Reading the counts/);
  assert.deepEqual(contentsOf(fresh), { "conditions.csv": "mine", "markers.csv": "mine" });

  const { folder, read } = runStudy([input]);
  writeFileSync(join(folder, "notes.txt"), "mine");
  succeeds(into(folder, "--until", "kmeans"));
  assert.equal(read("notes.txt"), "mine");
  assert.ok(!readdirSync(folder).includes("markers.csv"));
  rmSync(join(folder, ".cellproof-files.json"));
  succeeds(into(folder, "--until", "kmeans"));
  appendFileSync(join(folder, "cells.csv"), "mine");
  assert.match(refusal(into(folder)), /holds cells\.csv/);
});

test("a place that cannot be written to is refused in plain words", () => {
  assert.match(refusal(into(join(input, "matrix.mtx"))), /The results cannot go into .*it is a file/);
});

test("a failed write or Ctrl-C leaves the whole old result", async () => {
  const { folder } = runStudy([input]);
  const before = contentsOf(folder);
  const limited = spawnSync(
    "sh",
    ["-c", 'ulimit -f 600; exec "$@"', "sh", process.execPath, program, ...into(folder, "--seed", "1")],
    { encoding: "utf8" },
  );
  assert.match(limited.stderr, /could not be written, so .* is as it was/);
  assert.deepEqual(contentsOf(folder), before);

  const child = start(folder, "--seed", "1");
  child.stderr.once("data", () => child.kill("SIGINT"));
  assert.deepEqual(await once(child, "exit"), [130, null]);
  assert.deepEqual(contentsOf(folder), before);
});

test("a second run into a folder is refused, and a killed run blocks nothing", async () => {
  const folder = scratchFolder();
  const watcher = watch(folder);
  const first = start(folder);
  await once(watcher, "change");
  watcher.close();
  first.kill("SIGSTOP");
  const second = cellproof(into(folder));
  first.kill("SIGKILL");
  await once(first, "exit");
  assert.match(second.stderr, /Another run is writing into/);
  succeeds(into(folder, "--until", "kmeans"));
  assert.deepEqual(
    readdirSync(folder).filter((name) => name.startsWith(".")),
    [".cellproof-files.json"],
  );
});

test("a run that was killed while it moved its files into place is finished by the next", () => {
  const [old, next] = [runStudy([input]), runStudy([input, "--until", "kmeans"])];
  const whole = contentsOf(next.folder);
  renameSync(join(next.folder, "summary.json"), join(old.folder, "summary.json"));
  mkdirSync(join(old.folder, ".cellproof-finished"));
  renameSync(next.folder, join(old.folder, ".cellproof-finished"));
  refusal(into(old.folder, "--plan", "unknown"));
  assert.deepEqual(contentsOf(old.folder), whole);
});

test("a closed standard error does not end the run", async () => {
  const folder = scratchFolder();
  const child = start(folder);
  child.stderr.destroy();
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.ok(readdirSync(folder).includes("result.h5ad"));
});
