import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { root } from "./paths.ts";
import { capture } from "./shell.ts";

/** The project's files with these endings, inside the paths on the command line if there are any. */
export function chosenFiles(...endings: string[]): string[] {
  const paths = process.argv
    .slice(2)
    .filter((argument) => !argument.startsWith("--"))
    .map((path) => relative(root, resolve(path)) || ".");
  return capture("git", ["ls-files", "--cached", "--others", "--exclude-standard", "--", ...paths], { cwd: root })
    .split("\n")
    .filter((file) => endings.some((ending) => file.endsWith(ending)) && existsSync(join(root, file)));
}
