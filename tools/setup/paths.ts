import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const buildFolder = join(root, "build");
export const distFolder = join(root, "dist");

/** Outside the checkout, so that every clone shares one toolchain. */
export const cache = resolve(
  process.env.CELLPROOF_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "cellproof"),
);
