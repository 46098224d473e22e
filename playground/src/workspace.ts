// All that the playground remembers besides the report's state. Only the two functions here change it.

import { update } from "#report/state.js";
import type { Archive, Diagnostic, Files, Flavour } from "./messages";

/** A pack is never changed, but replaced. */
export interface Pack {
  /** It stays the same while only the files are edited. */
  id: number;
  name: string;
  /** They load first, in this order. */
  archives: readonly Archive[];
  files: Files;
  /** Whether the report also shows the tables of the game underneath. */
  showsAllTables: boolean;
}

export interface Workspace {
  pack: Pack;
  /** Whether the files have changes that exist nowhere else. */
  isEdited: boolean;
  openFile: string;
  /** Where the editor's cursor is to go. */
  target: Diagnostic | null;
  /** The last version that the engine loaded. */
  checked: { pack: Pack; diagnostics: Diagnostic[] } | null;
  archiveProblems: ReadonlyMap<Archive, string | null>;
  notice: { text: string; isError?: boolean; link?: string } | null;
  isDraggedOver: boolean;
}

const GAME_FILE =
  /(^|\/)(pack\.mcmeta|modinfo\.json|fabric\.mod\.json|BlocksData\.\w+)$|\.(xdb|cr)$|\/loot_tables?\//i;

export const workspace: Readonly<Workspace> = {
  pack: { id: 0, name: "pack", archives: [], files: new Map(), showsAllTables: false },
  isEdited: false,
  openFile: "",
  target: null,
  checked: null,
  archiveProblems: new Map(),
  notice: null,
  isDraggedOver: false,
};

let revision = 0;

export function changeWorkspace(changes: Partial<Workspace>): void {
  Object.assign(workspace, changes);
  if (changes.pack) {
    revision += 1;
    update({ revision: String(revision), isReachable: true });
  }
  update();
}

/** For any change but an edit. The report starts again at its first view, with no marks. */
export function replacePack(changes: Partial<Omit<Pack, "id">>, others: Partial<Workspace> = {}): void {
  const pack = { ...workspace.pack, ...changes, id: workspace.pack.id + 1 };
  const openFile = changes.files ? firstFile(pack.files) : workspace.openFile;
  history.replaceState(history.state, "", location.pathname + location.search);
  update({ address: "", search: "", roll: null, settings: {}, statuses: [] });
  changeWorkspace({ pack, openFile, target: null, checked: null, notice: null, ...others });
}

export function hasGameFiles(files: Files): boolean {
  return [...files.keys()].some((path) => GAME_FILE.test(path));
}

export function flavourOf(pack: Pack): Flavour {
  return pack.archives.length > 0 || hasGameFiles(pack.files) ? "games" : "core";
}

/** The one that most likely has loot tables. */
export function firstFile(files: Files): string {
  const paths = [...files.keys()];
  return (
    paths.find((path) => /loot|chest|gear|\.xdb$/.test(path) && path !== "lootsmith.json") ?? paths[0] ?? ""
  );
}
