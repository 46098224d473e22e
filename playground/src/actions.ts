// What the author can do with the pack in the editor.

import { store, stored } from "#report/state.js";
import type { Files } from "./messages";
import { changeWorkspace, firstFile, hasGameFiles, replacePack, workspace } from "./workspace";
import { fromText, plainPath, toText, zip } from "./zips";

const LINK_START = "#pack=";
/** Chat programs and some browsers cut longer links. */
const LONGEST_LINK = 16_000;
const LARGEST_DRAFT = 2 * 2 ** 20;

export function openExample(name: string): void {
  if (!mayReplaceFiles()) return changeWorkspace({});
  const texts = Object.entries(EXAMPLES[name]);
  const files = new Map(texts.map(([path, text]) => [path, new TextEncoder().encode(text)]));
  openFiles(name, files);
}

export function openFiles(name: string, files: Files): void {
  replacePack({ name, files, archives: [], showsAllTables: false }, { isEdited: false });
}

export function mayReplaceFiles(): boolean {
  return (
    !workspace.isEdited ||
    confirm("Replace the files in the editor? Your changes are lost unless you download them first.")
  );
}

/** `null` deletes it. */
export function setFile(path: string, bytes: Uint8Array | null): void {
  const files = new Map(workspace.pack.files);
  if (bytes) files.set(path, bytes);
  else files.delete(path);
  changeWorkspace({
    pack: { ...workspace.pack, files },
    isEdited: true,
    openFile: bytes ? path : firstFile(files),
    notice: null,
  });
}

export function addFile(): void {
  const answer = prompt("The path of the new file, such as data/more.json or scripts/rules.rhai");
  if (!answer) return;
  try {
    const typed = plainPath(answer.trim());
    const path = typed.includes("/") ? typed : usualPath(typed);
    const empty = new TextEncoder().encode(path.endsWith(".json") ? "{\n}\n" : "");
    setFile(path, workspace.pack.files.get(path) ?? empty);
  } catch (thrown) {
    showError("The file cannot be added", thrown);
  }
}

/** Where a file of this name is read. It throws if only the author can know. */
export function usualPath(name: string): string {
  if (/^(pack|combat|lootsmith|modinfo)\.json$|^pack\.mcmeta$/.test(name)) return name;
  if (hasGameFiles(workspace.pack.files)) {
    throw new Error(
      "a game reads each kind of file from its own folder, so press New file and type the whole path",
    );
  }
  return `${name.endsWith(".rhai") ? "scripts" : "data"}/${name}`;
}

export function deleteFile(): void {
  if (confirm(`Delete ${workspace.openFile}?`)) setFile(workspace.openFile, null);
}

export function download(): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([zip(workspace.pack.files)], { type: "application/zip" }));
  link.download = `${workspace.pack.name}.zip`;
  link.click();
  URL.revokeObjectURL(link.href);
  changeWorkspace({ isEdited: false });
}

/** The pack is in the part of the link after `#`, which a browser sends to no server. */
export async function share(): Promise<void> {
  const link = location.href.split("#")[0] + LINK_START + toText(workspace.pack.files);
  if (link.length > LONGEST_LINK) {
    return changeWorkspace({
      notice: { text: "This pack is too large for a link. Download it instead.", isError: true },
    });
  }
  const what =
    workspace.pack.archives.length > 0 ? "the edited files, but not the archives" : "the whole pack";
  changeWorkspace({ notice: { text: `This link holds ${what}.`, link } });
  try {
    await navigator.clipboard.writeText(link);
    changeWorkspace({ notice: { text: `Copied. This link holds ${what}.`, link } });
  } catch {
    // The link is shown, so it can be copied by hand.
  }
}

/** Does nothing unless the address holds a pack. */
export function openLinkInAddress(): void {
  if (!location.hash.startsWith(LINK_START)) return;
  const text = location.hash.slice(LINK_START.length);
  history.replaceState(history.state, "", location.pathname + location.search);
  try {
    if (text.length > LONGEST_LINK) throw new Error("it is too long");
    const files = fromText(text);
    if (!mayReplaceFiles()) return;
    openFiles("shared", files);
    changeWorkspace({ notice: { text: "This pack came from a link. Its scripts can only choose drops." } });
  } catch (thrown) {
    showError("The link holds no whole pack. Perhaps it was cut short", thrown);
  }
}

/** Keeps the files for a reload of this tab. */
export function saveDraft(): void {
  const { pack, isEdited } = workspace;
  const size = [...pack.files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  const fits = size <= LARGEST_DRAFT && pack.files.size > 0;
  const draft = fits ? { name: pack.name, text: toText(pack.files), isEdited } : null;
  store("sessionStorage", "draft", draft);
}

/** Returns whether there was one. */
export function openDraft(): boolean {
  const draft = stored("sessionStorage", "draft");
  if (!draft) return false;
  const files = fromText(draft.text);
  changeWorkspace({
    pack: { ...workspace.pack, name: draft.name, files },
    openFile: firstFile(files),
    isEdited: draft.isEdited,
  });
  return true;
}

export function showError(what: string, cause: unknown): void {
  changeWorkspace({
    notice: { text: `${what}: ${cause instanceof Error ? cause.message : cause}.`, isError: true },
  });
}
