import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { root } from "../setup/paths.ts";
import { referencePython } from "../setup/python.ts";
import { cached, run, SetupError } from "../setup/shell.ts";
import type { Job, Sample } from "./figures.ts";

const isMatrix = (path: string) => /^matrix\.mtx(\.gz)?$/.test(basename(path));

/** `shape` is one of simulate.py's. */
export async function simulatedData(shape: string, cells: number): Promise<string> {
  const simulator = join(root, "tools/bench/simulate.py");
  const kept = await cached(`simulated-${shape}-${cells}`, readFileSync(simulator, "utf8"), async (folder) => {
    mkdirSync(folder);
    const request = { shape, cells, folder: join(folder, `${shape}-${cells}`) };
    run(await referencePython(), [simulator, JSON.stringify(request)], { stdio: ["ignore", 2, 2] });
  });
  return join(kept, `${shape}-${cells}`);
}

/** The samples as the peers need them. Archives are unpacked here, which the peers' times leave out. */
export function samplesOf({ data, scratch }: Job): Sample[] {
  const entries = readdirSync(data).sort();
  if (entries.some(isMatrix)) return [{ name: basename(data), folder: data }];
  const samples = entries.flatMap((name) => {
    let folder = join(data, name);
    if (/\.(tar\.gz|tgz|tar)$/.test(name)) {
      folder = join(scratch, "unpacked", name);
      mkdirSync(folder, { recursive: true });
      run("tar", ["-xf", join(data, name), "-C", folder]);
    }
    if (!statSync(folder).isDirectory()) return [];
    const matrix = readdirSync(folder, { recursive: true, encoding: "utf8" }).find(isMatrix);
    return matrix === undefined ? [] : [{ name, folder: dirname(join(folder, matrix)) }];
  });
  if (samples.length === 0) throw new SetupError(`${data} holds no Cell Ranger folder or archive for the peers.`);
  return samples;
}
