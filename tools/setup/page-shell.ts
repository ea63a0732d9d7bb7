// Packs the parts of a shared page that are the same for every study.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { dataElement, shellFile, type Shell } from "../../web/recording/document.ts";
import { distFolder } from "./paths.ts";

const embeddedFiles = ["viewer.wasm", "SourceSans3-Regular.ttf", "SourceSans3-Semibold.ttf"];

export function writePageShell(): void {
  const bytes = (name: string) => readFileSync(join(distFolder, name));
  const text = (name: string) => bytes(name).toString();
  const index = text("index.html");
  const styles = [...index.matchAll(/rel="stylesheet" href="([^"]+)"/g)].map(([, name = ""]) => text(name));
  const shell: Shell = {
    // The page adds the font from its embedded copy.
    style: styles.join("\n").replace(/@font-face\s*{[^}]*}/g, ""),
    body: index.slice(index.indexOf("<body>") + "<body>".length, index.lastIndexOf("</body>")),
    data: embeddedFiles.map((name) => dataElement(name, deflateSync(bytes(name)))).join(""),
    scripts: ["viewer.js", "shared.js"].map((name) => text(name).replace(/<(?=\/script|!--)/gi, "\\x3C")),
  };
  writeFileSync(join(distFolder, shellFile), JSON.stringify(shell));
}
