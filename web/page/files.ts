import type { NamedFile } from "../engine/protocol.ts";
import { element } from "./elements.ts";
import type { PickKind } from "./viewer.ts";

/** Resolves when the user has chosen, and never if they cancel. */
export function pickFiles(kind: PickKind): Promise<NamedFile[]> {
  const input = element(`pick-${kind}`, HTMLInputElement);
  // Otherwise choosing the same file again is no change.
  input.value = "";
  input.click();
  return new Promise((resolve) => {
    input.onchange = () =>
      resolve([...(input.files ?? [])].map((file) => ({ file, name: file.webkitRelativePath || file.name })));
  });
}

async function walk(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, name: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  // A folder is listed in batches, the last of them empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

async function filesOf(item: DataTransferItem): Promise<NamedFile[]> {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return walk(entry);
  const file = item.getAsFile();
  return file ? [{ file, name: file.name }] : [];
}

/** Calls `dropped` with the files, and the files inside the folders, that are dropped anywhere on the page. */
export function acceptDrops(dropped: (files: Promise<NamedFile[]>) => void): void {
  const cover = element("drop-cover");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    cover.hidden = false;
  });
  addEventListener("dragleave", () => (cover.hidden = true));
  addEventListener("drop", (event) => {
    cover.hidden = true;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropped(Promise.all([...event.dataTransfer.items].map(filesOf)).then((lists) => lists.flat()));
  });
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  // Browsers start reading some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
