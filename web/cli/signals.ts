import { constants } from "node:os";

let handled = false;

/**
 * Makes Ctrl-C and its like end the program between two pieces of synchronous work, and through its "exit" handlers.
 * By default a signal ends it at once, and skips them.
 */
export function exitOnSignals(): void {
  if (handled) return;
  handled = true;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
