import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/setup/paths.ts";
import { scratchFolder } from "../support/cli.ts";
import { groupRows, writeMatrix } from "../support/matrices.ts";

test("the packed program installs elsewhere, and runs and serves without a compiler", async (context) => {
  const cwd = scratchFolder();
  const toolchains = join(cwd, "toolchains");
  const env = { ...process.env, CELLPROOF_CACHE: toolchains, npm_config_cache: join(cwd, "npm-cache") };
  const call = (program: string, ...args: string[]) => execFileSync(program, args, { cwd, env, stdio: "pipe" });
  writeFileSync(join(cwd, "package.json"), "{}");
  // dist/ is built already.
  call("npm", "pack", root, "--ignore-scripts");
  const { name, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  call("npm", "install", "--offline", "--no-audit", "--no-fund", `./${name}-${version}.tgz`);

  const program = join(cwd, "node_modules/.bin/cellproof");
  writeMatrix(join(cwd, "counts"), [...groupRows(0, 40), ...groupRows(1, 40)]);
  call(program, "run", "counts", "--out", "results");
  assert.equal(JSON.parse(readFileSync(join(cwd, "results/summary.json"), "utf8")).cells, 80);

  const server = spawn(program, ["serve", "--port", "0"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const [url] = /http:\S+/.exec(String(await once(server.stdout, "data"))) ?? [""];
  assert.match(await (await fetch(url)).text(), /<title>Cellproof/);
  assert.equal((await fetch(`${url}viewer.wasm`)).headers.get("content-type"), "application/wasm");
  assert.ok(!existsSync(toolchains));
});
