// The entry for Node. It is the only file that imports Node's own modules, so a bundler for the web never sees them.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { platform } from "./platform.js";

export * from "./index.js";

platform.readModule = (url) => readFile(url);
platform.fileSystem = {
  absolute: (path) => resolve(path),
  list,
  read,
  stamp,
};

function list(folder: string): string[] {
  if (isInsideItself(resolve(folder))) {
    throw new Error("the link leads to a folder that contains it");
  }
  const isFolder = (name: string) => statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.isDirectory();
  return readdirSync(folder).map((name) => (isFolder(name) ? `${name}/` : name));
}

function isInsideItself(folder: string): boolean {
  const real = realpathSync(folder);
  for (let inner = folder; inner !== dirname(inner); inner = dirname(inner)) {
    if (realpathSync(dirname(inner)) === real) {
      return true;
    }
  }
  return false;
}

function read(path: string): Uint8Array {
  // Reading a pipe would wait forever.
  if (!statSync(path).isFile()) {
    throw new Error("it is not a file");
  }
  return readFileSync(path);
}

function stamp(path: string): string {
  try {
    const status = statSync(path, { bigint: true });
    return `${status.ino} ${status.size} ${status.mtimeNs} ${status.ctimeNs}`;
  } catch {
    return "unreadable";
  }
}
