import type { NamedFile } from "../engine/protocol.ts";
import type { EngineClient } from "./engine-client.ts";

/** Watches the files that go to the engine, and finds each by the path at which the Worker mounts it. */
export function watchGivenFiles(engine: EngineClient): (path: string) => NamedFile | undefined {
  const given = new Map<string, NamedFile>();
  let mounts = 0;
  function remember(files: NamedFile[]): void {
    const folder = `/input-${mounts++}`;
    files.forEach((file, place) => given.set(`${folder}/${place}`, file));
  }

  const sendWithFiles = engine.sendWithFiles.bind(engine);
  const addLabels = engine.addLabels.bind(engine);
  engine.sendWithFiles = (command, files) => {
    remember(files);
    sendWithFiles(command, files);
  };
  engine.addLabels = (file) => {
    remember([file]);
    addLabels(file);
  };
  return (path) => given.get(path);
}
