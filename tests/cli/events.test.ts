import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { distFolder } from "../../tools/setup/paths.ts";
import { knowledgeIn } from "../../web/cli/knowledge.ts";
import { startEngine } from "../../web/engine/engine.ts";

// A handler asks for the state, so one that ran inside another call could wait for a lock that its own thread holds.
test("no event interrupts a query while the threads compete for locks", async () => {
  let querying = false;
  let interruptions = 0;
  let complete = false;
  const engine = await startEngine(createRequire(import.meta.url)(join(distFolder, "engine.js")), 2, {
    knowledge: knowledgeIn(distFolder),
    progress: () => (interruptions += Number(querying)),
    state(json) {
      interruptions += Number(querying);
      complete = JSON.parse(json).complete;
    },
  });
  engine.send({ do: "open_sample" });
  engine.send({ do: "set", setting: "/cells", value: 300 });
  engine.send({ do: "run" });
  while (!complete) {
    querying = true;
    for (let repeat = 0; repeat < 20; repeat++) engine.query("file/summary.json");
    querying = false;
    await nextTurn();
  }
  assert.equal(interruptions, 0);
});
