import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../web/cli/serve.ts";
import { scratchFolder } from "../support/cli.ts";

test("the server isolates the page, and serves nothing outside its folder", async (context) => {
  const folder = join(scratchFolder(), "site");
  mkdirSync(folder);
  writeFileSync(join(folder, "index.html"), "page");
  writeFileSync(join(folder, "../outside.txt"), "private");
  const server = await serve({ folder, port: 0, isolated: true });
  context.after(() => server.close());

  const page = await fetch(server.url);
  assert.equal(await page.text(), "page");
  assert.equal(page.headers.get("cross-origin-embedder-policy"), "require-corp");
  assert.equal((await fetch(`${server.url}..%2Foutside.txt`)).status, 404);
});
