// A pack's files as a zip, and as the text of a link.

import { unzipSync, zipSync } from "fflate";
import type { Files } from "./messages";

/** For the files that the editor holds. */
export const MOST_FILES = 5000;
export const MOST_BYTES = 32 * 2 ** 20;
export const TOO_LARGE = `it has more than ${MOST_FILES} files or ${MOST_BYTES / 2 ** 20} MiB`;

export function zip(files: Files): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(Object.fromEntries(files)));
}

/** `null` for anything but a zip. */
export function namesInZip(bytes: Uint8Array): string[] | null {
  const names: string[] = [];
  const note = ({ name }: { name: string }) => {
    names.push(name.replaceAll("\\", "/"));
    return false;
  };
  try {
    unzipSync(bytes, { filter: note });
    return names;
  } catch {
    return null;
  }
}

/** It throws if the zip is damaged or too large. */
export function unzip(bytes: Uint8Array): Files {
  let count = 0;
  let size = 0;
  const entries = unzipSync(bytes, {
    filter({ name, originalSize }) {
      count += 1;
      size += originalSize;
      if (count > MOST_FILES || size > MOST_BYTES) throw new Error(TOO_LARGE);
      return !/[/\\]$/.test(name) && !name.startsWith("__MACOSX/");
    },
  });
  const files = Object.entries(entries).map(([path, content]) => [plainPath(path), content] as const);
  const topFolder =
    files
      .map(([path]) => path.match(/^([^/]+\/)(pack\.json|pack\.mcmeta|modinfo\.json)$/)?.[1])
      .find(Boolean) ?? "";
  const isAllInside = files.every(([path]) => path.startsWith(topFolder));
  return new Map(
    files.map(([path, content]) => [isAllInside ? path.slice(topFolder.length) : path, content]),
  );
}

/** It throws for a path that leaves the pack, since that would also leave the folder of a downloaded zip. */
export function plainPath(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  if (parts.length === 0 || parts.includes("..") || parts[0].includes(":")) {
    throw new Error(`"${path}" is not a path inside the pack`);
  }
  return parts.join("/");
}

/** The zip in base64url. */
export function toText(files: Files): string {
  const characters = Array.from(zip(files), (byte) => String.fromCharCode(byte)).join("");
  return btoa(characters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromText(text: string): Files {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return unzip(Uint8Array.from(characters, (character) => character.charCodeAt(0)));
}
