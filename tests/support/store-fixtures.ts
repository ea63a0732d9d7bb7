// Stores studies with a released build, for later ones to open: npx tsx tests/support/store-fixtures.ts DIST OUT
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { scratchFolder } from "./cli.ts";
import { drivenEngine, engineFile, engineFiles } from "./engine.ts";
import { savedWorkOf } from "./saved-work.ts";
import { storedInputs } from "./stored-inputs.ts";

const [dist, out] = process.argv.slice(2).map((path) => resolve(path));

for (const [name, write] of Object.entries(storedInputs)) {
  const engine = await drivenEngine(dist);
  const { folder, labels } = write();
  await engine.send({ do: "open", files: engineFiles(folder) });
  if (name !== "repeated") await engine.send({ do: "add_labels", file: engineFile(labels) });
  await engine.set("/pca/components", 10);
  await engine.set("/kmeans/max_k", 5);
  await engine.set("/stability/reruns", 2);
  await engine.send({ do: "run" });
  await engine.send({ do: "edit_groups", edit: "rename", group: 1, name: "Mine <é>" });
  await engine.send({ do: "run" });
  await engine.send({ do: "select", name: "Bright", rule: { by: "gate", measure: "gene/CD3D", from: 5.5 } });
  await engine.send({ do: "edit_groups", edit: "split", selection: "Bright" });
  const { summary } = await engine.send({ do: "set_notes", text: "Ask about </script> the bright cells." });
  const group = summary.partitions.curated.sizes.indexOf(summary.selections[0].cells);
  await engine.send({ do: "edit_groups", edit: "rename", group, name: "Bright T" });
  await engine.send({ do: name === "repeated" ? "freeze" : "open_key" });

  mkdirSync(join(out, name), { recursive: true });
  const store = (file: string, content: string | Buffer) =>
    writeFileSync(join(out, name, file), file.endsWith(".gz") ? gzipSync(content) : content);
  store("work.json.gz", JSON.stringify(savedWorkOf(engine)));
  store("cells.csv", engine.text("file/cells.csv"));
  store("freeze.json", engine.text("file/freeze.json"));
  if (name !== "clean" && name !== "mitochondrial") continue;
  const result = join(scratchFolder(), "result.h5ad");
  await engine.send({ do: "write_result", file: engineFile(result) });
  store("result.h5ad.gz", readFileSync(result));
}
