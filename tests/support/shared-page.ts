import { readFileSync } from "node:fs";
import { Recording } from "../../web/recording/unpacking.ts";

export function recordingIn(path: string) {
  const [, text] = /id="embedded-recording">([^<]*)/.exec(readFileSync(path, "utf8")) ?? [];
  return Recording.open(new Uint8Array(Buffer.from(text, "base64")));
}

/** All that can be read in the file, packed or not. */
export async function everythingIn(path: string) {
  const recording = await recordingIn(path);
  const texts = [readFileSync(path, "utf8").replace(/<script[^]*?<\/script>/g, "")];
  for (const name of recording.names()) {
    const answer = await recording.read(name);
    texts.push(`${name} ${typeof answer === "string" ? answer : ""}`);
  }
  return texts.join("\n");
}
