import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { checkArchive, fetchData, zhengTubes } from "../../web/cli/fetch.ts";
import { serve } from "../../web/cli/serve.ts";
import { refusal, scratchFolder } from "../support/cli.ts";

const archive = (tube: string) => `${tube}_filtered_gene_bc_matrices.tar.gz`;

test("fetch keeps only whole archives, goes on where it failed, and explains being offline", async (context) => {
  const [site, out] = [scratchFolder(), scratchFolder()];
  const publish = (tube: string, content: Buffer | string) => {
    mkdirSync(join(site, tube), { recursive: true });
    writeFileSync(join(site, tube, archive(tube)), content);
  };
  const server = await serve({ folder: site, port: 0, isolated: false });
  const fetchAll = () => fetchData(["zheng", out, "--from", server.url]);
  const progress = context.mock.method(console, "error", () => undefined);
  try {
    await assert.rejects(fetchAll, /b_cells.*the server answered 404/);
    for (const tube of zhengTubes) publish(tube, gzipSync(tube));
    publish("cd34", "<html>Sign in to the network</html>");
    await assert.rejects(fetchAll, /cd34.*a web page/);
    publish("cd34", gzipSync("cd34").subarray(0, 15));
    await assert.rejects(fetchAll, /cd34.*not a whole gzip archive/);
    assert.deepEqual(readdirSync(out).sort(), ["b_cells", "cd14_monocytes"].map(archive));
    publish("cd34", gzipSync("cd34"));
    await fetchAll();
  } finally {
    await server.close();
  }
  for (const tube of zhengTubes) assert.equal(gunzipSync(readFileSync(join(out, archive(tube)))).toString(), tube);
  assert.ok(progress.mock.calls.some((call) => call.arguments[0] === "Downloading regulatory_t (10 of 10)"));
  assert.match(refusal(["fetch", "zheng", scratchFolder(), "--from", server.url]), /Check that you are online/);
});

test("a cut archive is refused however busy the decompressor is", async () => {
  const path = join(scratchFolder(), "cut.gz");
  writeFileSync(path, gzipSync("cd34").subarray(0, 15));
  for (let round = 0; round < 10; round++)
    await Promise.all(Array.from({ length: 50 }, () => assert.rejects(checkArchive(path), /not a whole gzip/)));
});
