// Decides where a new pack goes: into the editor, or among the archives under it.

import { mayReplaceFiles, openFiles, showError } from "./actions";
import type { Archive, Files } from "./messages";
import { hasGameFiles, replacePack, workspace } from "./workspace";
import { namesInZip, unzip, zip } from "./zips";

/** A data pack may replace some of the game's tables, but hardly this many. */
const TABLES_OF_A_GAME = 500;

export function addArchive(archive: Archive): void {
  const { pack } = workspace;
  const names = namesInZip(archive.bytes);
  if (names?.some((name) => /^([^/]+\/)?pack\.json$/.test(name)) && /\.zip$/i.test(archive.name)) {
    return addFiles(withoutExtension(archive.name), unzip(archive.bytes));
  }
  const isGame = names !== null && isWholeGame(archive.name, names);
  const others = pack.archives.filter(({ name }) => name !== archive.name);
  const archives = isGame ? [archive, ...others] : [...others, archive];
  // The engine says what is wrong with a damaged archive, and goes on without it.
  const keepsFiles = names === null || (hasGameFiles(pack.files) && (isGame || !holdsPlainExample()));
  if (keepsFiles) replacePack({ archives });
  else if (mayReplaceFiles()) replacePack({ archives, files: new Map(), name: "pack" }, { isEdited: false });
}

export function addFiles(name: string, files: Files): void {
  const { pack } = workspace;
  if (files.size === 0) throw new Error("it has no files");
  const mayLayer =
    pack.files.size > 0 && pack.name !== name && !hasGameFiles(files) && !hasGameFiles(pack.files);
  if (mayLayer && hasDependencies(pack.files) && !hasDependencies(files)) {
    replacePack({ archives: [...pack.archives, asArchive(name, files)] });
  } else if (!mayReplaceFiles()) {
    return;
  } else if (mayLayer && hasDependencies(files) && !holdsPlainExample()) {
    replacePack(
      { name, files, archives: [...pack.archives, asArchive(pack.name, pack.files)] },
      { isEdited: false },
    );
  } else if (hasGameFiles(files) || (hasDependencies(files) && pack.name === name)) {
    replacePack({ name, files }, { isEdited: false });
  } else {
    openFiles(name, files);
  }
}

/** Its files take the place of those in the editor. */
export function editArchive(archive: Archive): void {
  try {
    const files = unzip(archive.bytes);
    if (!mayReplaceFiles()) return;
    const archives = workspace.pack.archives.filter((other) => other !== archive);
    replacePack({ name: withoutExtension(archive.name), files, archives }, { isEdited: false });
  } catch (thrown) {
    showError(`${archive.name} cannot be edited here`, thrown);
  }
}

/** Minecraft's jar or its data, or Survivalcraft's app or its content. */
function isWholeGame(name: string, paths: string[]): boolean {
  const has = (pattern: RegExp) => paths.some((path) => pattern.test(path));
  const tables = paths.filter((path) => /data\/minecraft\/loot_tables?\//.test(path));
  const isSurvivalcraft = /\.apk$/i.test(name) || (has(/BlocksData\.\w+$/) && !has(/modinfo\.json$/));
  return isSurvivalcraft || has(/^version\.json$/) || tables.length > TABLES_OF_A_GAME;
}

function holdsPlainExample(): boolean {
  const { name, files } = workspace.pack;
  if (!Object.hasOwn(EXAMPLES, name)) return false;
  const texts = Object.entries(EXAMPLES[name]);
  const isUnchanged = ([path, text]: [string, string]) => new TextDecoder().decode(files.get(path)) === text;
  return files.size === texts.length && texts.every(isUnchanged);
}

function hasDependencies(files: Files): boolean {
  return /"depends"\s*:\s*\[\s*"/.test(new TextDecoder().decode(files.get("pack.json")));
}

function asArchive(name: string, files: Files): Archive {
  return { name: `${name}.zip`, bytes: zip(files) };
}

function withoutExtension(name: string): string {
  return name.replace(/\.[^.]+$/, "");
}
