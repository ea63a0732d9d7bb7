// Makes the shared page, for the app and the command line alike. docs/command-line.md describes it.
import type { Answer } from "../engine/protocol.ts";

/** The fields of `share/recording/` that the author chooses. The engine has the defaults. */
export interface ShareOptions {
  /** Even if that makes the file too large for a mail. */
  all_genes?: boolean;
  barcodes?: boolean;
  annotations?: boolean;
  /** Those to include beside the ones that the analysis used. */
  columns?: string[];
  labels?: boolean;
  exercise?: boolean;
  /** Where it opens. */
  view?: { step: string; tab: string; map: string; colouring: string };
}

/** The parts of the file that are the same for every study. */
export interface Shell {
  style: string;
  body: string;
  data: string;
  scripts: string[];
}

export interface SharedPage {
  file: Blob;
  /** For a download. It tells no more than the page does. */
  name: string;
  /** What is in it, as sentences. */
  contents: string[];
  /** Whether it has every gene. */
  whole: boolean;
}

/** The build makes it, since packing the viewer would hold up the page. */
export const shellFile = "shell.json";

const largestUsualPage = 20e6;
/** Browsers hold the recording as one string, and refuse one much longer than this. */
const largestPage = 250e6;

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function base64(bytes: Uint8Array): string {
  let text = "";
  // A multiple of three, so that the pieces join without padding.
  const piece = 3 << 12;
  for (let start = 0; start < bytes.length; start += piece) {
    text += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + piece)) as string);
  }
  return text;
}

export function dataElement(name: string, bytes: Uint8Array): string {
  return `<script type="application/octet-stream" id="embedded-${name}">${base64(bytes)}</script>\n`;
}

/** The report is the page until a script puts the app in its place. */
function documentOf(shell: Shell, title: string, report: string, recording: Uint8Array): Blob {
  const nonce = base64(crypto.getRandomValues(new Uint8Array(18)));
  const policy =
    `default-src 'none'; script-src 'nonce-${nonce}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; ` +
    "img-src data: blob:; base-uri 'none'; form-action 'none'";
  const showApp = 'document.getElementById("plain").replaceWith(document.getElementById("app").content);';
  return new Blob([
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)} – Cellproof</title>
<link rel="icon" href="data:,">
</head>
<body>
<div id="plain">
<p>To explore the map and the genes, save this file and open it in a browser that runs JavaScript.</p>
${report}
</div>
<template id="app"><style>${shell.style}</style>${shell.body}</template>
<script nonce="${nonce}">${showApp}</script>
`,
    shell.data,
    dataElement("recording", recording),
    ...shell.scripts.map((script) => `<script nonce="${nonce}">${script}</script>\n`),
    "</body>\n</html>\n",
  ]);
}

export async function makeSharedPage(
  shell: Shell,
  ask: (query: string) => Promise<Answer>,
  options: ShareOptions = {},
  mostBytes = options.all_genes ? largestPage : largestUsualPage,
): Promise<SharedPage> {
  const room = mostBytes - documentOf(shell, "", "", new Uint8Array()).size;
  const budget = Math.floor((room * 3) / 4);
  const answer = await ask(`share/recording/${JSON.stringify({ ...options, budget })}`);
  if (!(answer instanceof Uint8Array)) throw new Error(typeof answer === "string" ? answer : "No cells are open.");
  const coverEnd = answer.indexOf("\n".charCodeAt(0));
  const cover = new TextDecoder().decode(answer.subarray(0, coverEnd));
  const { title, report, ...facts } = JSON.parse(cover) as Omit<SharedPage, "file"> & { title: string; report: string };
  return { file: documentOf(shell, title, report, answer.subarray(coverEnd + 1)), ...facts };
}
