import type { Progress } from "../engine/protocol.ts";

let lastTitle = "";

/** Rewrites one line on a terminal. Elsewhere it prints each stage once. */
export function showProgress({ title, share, seconds_left }: Progress): void {
  if (process.stderr.isTTY) {
    const left = seconds_left === null ? "" : `, about ${Math.ceil(seconds_left)} s left`;
    process.stderr.write(`\r${title}: ${Math.floor(100 * share)}%${left}\x1b[K`);
  } else if (title !== lastTitle) {
    console.error(title);
  }
  lastTitle = title;
}

/** Prints a line to standard error, in place of any progress line. */
export function say(line: string): void {
  console.error(process.stderr.isTTY ? `\r\x1b[K${line}` : line);
}
