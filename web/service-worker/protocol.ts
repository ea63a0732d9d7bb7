// What `cellproof site` writes, and the page and the service worker read.

export const manifestName = "site.json";
export const sampleFolder = "samples";
export const lessonFolder = "lessons";

export interface SiteSample {
  name: string;
  credit?: string;
  /** Each is samples/HASH/NAME, so the content at an address never changes. */
  files: string[];
  bytes: number;
}

export interface Manifest {
  generator: "cellproof site";
  samples: SiteSample[];
  /** The content that a visit saves for use offline. */
  offline: string[];
}

/** The app's own files, which only work with others of the same version. */
export interface Release {
  version: string;
  files: string[];
}
