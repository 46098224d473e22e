// The playground's own half of the page: its buttons, the archives, the files and their problems.

import { state, update } from "#report/state.js";
import { addFile, deleteFile, download, mayReplaceFiles, openExample, setFile, share } from "./actions";
import { addPicked } from "./dropping";
import { Editor, textOf } from "./editor";
import { stopEngine } from "./engine";
import { editArchive } from "./layering";
import type { Archive, Diagnostic } from "./messages";
import { changeWorkspace, replacePack, workspace } from "./workspace";

/** With more files than this, a list takes the place of the tabs. */
const MOST_TABS = 14;
const MOST_PROBLEMS = 50;

export function Workshop() {
  const { pack, notice, isDraggedOver } = workspace;
  return (
    <>
      <Toolbar />
      <p class="aside">
        Drop a data pack, a mod or a game jar here. <b>Nothing leaves your browser.</b>{" "}
        <a href="licences.txt" target="_blank">
          Licences
        </a>
      </p>
      <div role="status">{notice && <Notice {...notice} />}</div>
      {pack.archives.length > 0 && <Archives />}
      {(pack.files.size > 0 || pack.archives.length === 0) && <OpenFiles />}
      {isDraggedOver && <div id="drop">Drop it here. It stays in your browser.</div>}
    </>
  );
}

function Toolbar() {
  const hasFiles = workspace.pack.files.size > 0;
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    void addPicked([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  const stopOrResume = () => {
    // A new revision also repeats the questions that failed.
    if (!state.isReachable) return changeWorkspace({ pack: workspace.pack });
    stopEngine();
    update({ isReachable: false });
  };
  return (
    <div class="toolbar">
      <b class="brand">Lootsmith playground</b>
      <select
        aria-label="Start from an example"
        value=""
        onChange={({ currentTarget }) => openExample(currentTarget.value)}
      >
        <option value="" disabled>
          Examples
        </option>
        {Object.keys(EXAMPLES).map((name) => (
          <option value={name}>{name}</option>
        ))}
      </select>
      <button type="button" onClick={() => document.getElementById("picker")?.click()}>
        Open
      </button>
      <input id="picker" type="file" multiple hidden onChange={pick} />
      <button type="button" disabled={!hasFiles} onClick={share}>
        Share
      </button>
      <button type="button" disabled={!hasFiles} onClick={download}>
        Download
      </button>
      <button type="button" onClick={stopOrResume}>
        {state.isReachable ? "Stop" : "Resume"}
      </button>
    </div>
  );
}

function Notice({ text, isError, link }: NonNullable<typeof workspace.notice>) {
  return (
    <p class={isError ? "note fell" : "note"}>
      {text}
      {link && (
        <input
          aria-label="The link"
          readOnly
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
    </p>
  );
}

function Archives() {
  const { archives, files, name, showsAllTables } = workspace.pack;
  const removeFiles = () => mayReplaceFiles() && replacePack({ files: new Map() }, { isEdited: false });
  return (
    <div id="archives">
      <p class="aside">These load in this order. The game must be first.</p>
      <ol class="list">
        {archives.map((archive, index) => (
          <ArchiveLine archive={archive} index={index} />
        ))}
        {files.size > 0 && (
          <li class="actions">
            <span>{name}, in the editor</span>
            <button type="button" class="link" onClick={removeFiles}>
              Remove
            </button>
          </li>
        )}
      </ol>
      {archives.length + Math.min(files.size, 1) > 1 && (
        <label>
          <input
            type="checkbox"
            checked={showsAllTables}
            onChange={() => replacePack({ showsAllTables: !showsAllTables })}
          />{" "}
          Show the tables of all these packs
        </label>
      )}
    </div>
  );
}

function ArchiveLine({ archive, index }: { archive: Archive; index: number }) {
  const others = workspace.pack.archives.toSpliced(index, 1);
  const problem = workspace.archiveProblems.get(archive);
  const loadEarlier = () => replacePack({ archives: others.toSpliced(index - 1, 0, archive) });
  return (
    <li class="actions">
      <span>{archive.name}</span>
      {index > 0 && (
        <button type="button" class="link" onClick={loadEarlier}>
          Load earlier
        </button>
      )}
      <button type="button" class="link" onClick={() => replacePack({ archives: others })}>
        Remove
      </button>
      <button type="button" class="link" onClick={() => editArchive(archive)}>
        Edit
      </button>
      {problem && (
        <span class="fell" role="alert">
          It is left out: {problem}
        </span>
      )}
    </li>
  );
}

function OpenFiles() {
  const { pack, openFile, checked, target } = workspace;
  const bytes = pack.files.get(openFile);
  const diagnostics = checked?.pack.id === pack.id ? checked.diagnostics : [];
  const isChecked = checked?.pack.files.get(openFile) === bytes;
  return (
    <>
      <FileChoice diagnostics={diagnostics} />
      {bytes && textOf(bytes) !== null ? (
        <Editor
          path={openFile}
          bytes={bytes}
          diagnostics={isChecked ? diagnostics : null}
          target={target}
          onEdit={setFile}
        />
      ) : (
        <p id="editor" class="aside">
          {bytes
            ? "This file is not UTF-8 text, so it cannot be edited here. It is still a part of the pack."
            : "The pack has no files."}
        </p>
      )}
      <ul id="problems" aria-label="Problems" tabIndex={0}>
        {diagnostics.slice(0, MOST_PROBLEMS).map((found) => (
          <Problem found={found} />
        ))}
        {diagnostics.length > MOST_PROBLEMS && (
          <li>
            <a href="#checks">Checks has more.</a>
          </li>
        )}
        {diagnostics.length === 0 && (
          <li class="aside">{checked ? "No problems in these files." : "Checking…"}</li>
        )}
      </ul>
    </>
  );
}

function FileChoice({ diagnostics }: { diagnostics: Diagnostic[] }) {
  const { pack, openFile } = workspace;
  const paths = [...pack.files.keys()];
  const hasError = (path: string) =>
    diagnostics.some(({ file, severity }) => file === path && severity === "error");
  const tab = (path: string) => (
    <button
      type="button"
      class={hasError(path) ? "tab fell" : "tab"}
      title={path}
      aria-pressed={path === openFile}
      onClick={() => changeWorkspace({ openFile: path })}
    >
      {path.split("/").at(-1)}
    </button>
  );
  return (
    <div class="tabs" role="group" aria-label="Files">
      {paths.length <= MOST_TABS ? (
        paths.map(tab)
      ) : (
        <select
          aria-label="File"
          value={openFile}
          onChange={({ currentTarget }) => changeWorkspace({ openFile: currentTarget.value })}
        >
          {paths.map((path) => (
            <option value={path}>{path}</option>
          ))}
        </select>
      )}
      <button type="button" class="link" onClick={addFile}>
        New file
      </button>
      <button type="button" class="link" disabled={paths.length === 0} onClick={deleteFile}>
        Delete file
      </button>
    </div>
  );
}

function Problem({ found }: { found: Diagnostic }) {
  const { severity, message, help, file, line } = found;
  // A copy makes the cursor move again after a second click.
  const show = () =>
    workspace.pack.files.has(file) && changeWorkspace({ openFile: file, target: { ...found } });
  return (
    <li class={`finding ${severity}`}>
      <strong>{severity}</strong> {message}
      {help && `; ${help}`}{" "}
      <button type="button" class="link" onClick={show}>
        {file}:{line}
      </button>
    </li>
  );
}
