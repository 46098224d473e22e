// Reads the files and folders that the author drops on the page, or picks.

import { setFile, showError, usualPath } from "./actions";
import { addArchive, addFiles } from "./layering";
import { workspace } from "./workspace";
import { MOST_BYTES, MOST_FILES, TOO_LARGE } from "./zips";

const LOOSE_FILE = /\.(json|rhai|csv|tsv)$/i;
const ARCHIVE = /\.(zip|jar|scmod|apk)$/i;

export async function addDropped(transfer: DataTransfer): Promise<void> {
  // The browser empties the transfer as soon as the event ends.
  const items = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await addFolder(entry as FileSystemDirectoryEntry);
    else if (file) await addPicked([file]);
  }
}

export async function addPicked(files: File[]): Promise<void> {
  for (const file of files) {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (LOOSE_FILE.test(file.name)) addLooseFile(file.name, bytes);
      else if (ARCHIVE.test(file.name)) addArchive({ name: file.name, bytes });
      else throw new Error("it is no folder, zip, jar, .scmod or APK, and no JSON, Rhai or CSV file");
    } catch (thrown) {
      showError(`${file.name} cannot be opened`, thrown);
    }
  }
}

function addLooseFile(name: string, bytes: Uint8Array): void {
  const known = [...workspace.pack.files.keys()].find((path) => path.split("/").at(-1) === name);
  if (known && !confirm(`Replace ${known}?`)) return;
  setFile(known ?? usualPath(name), bytes);
}

async function addFolder(folder: FileSystemDirectoryEntry): Promise<void> {
  try {
    const files = new Map<string, Uint8Array>();
    let size = 0;
    for await (const [path, file] of filesIn(folder, "")) {
      size += file.size;
      if (files.size >= MOST_FILES || size > MOST_BYTES) throw new Error(`${TOO_LARGE}, so zip it first`);
      files.set(path, new Uint8Array(await file.arrayBuffer()));
    }
    addFiles(folder.name, new Map([...files].sort(([a], [b]) => a.localeCompare(b))));
  } catch (thrown) {
    showError(`${folder.name} cannot be opened`, thrown);
  }
}

/** It leaves out hidden files and folders, such as .git. */
async function* filesIn(folder: FileSystemDirectoryEntry, start: string): AsyncGenerator<[string, File]> {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      const path = start + entry.name;
      if (entry.isDirectory) yield* filesIn(entry as FileSystemDirectoryEntry, `${path}/`);
      else
        yield [
          path,
          await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
        ];
    }
  }
}
