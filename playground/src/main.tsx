// Starts the playground: the workshop on one side, and the report of its pack on the other.

import "uplot/dist/uPlot.min.css";
import "#report/page.css";
import "./playground.css";

import { startReport } from "#report/app.js";
import { onUpdate, update } from "#report/state.js";
import { render } from "preact";
import { openDraft, openExample, openLinkInAddress, saveDraft } from "./actions";
import { addDropped } from "./dropping";
import { engineSource } from "./engine";
import { Workshop } from "./workshop";
import { changeWorkspace, workspace } from "./workspace";

/** In milliseconds. */
const DRAFT_DELAY = 1000;

function acceptDroppedFiles(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const onDragOver = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (!workspace.isDraggedOver) changeWorkspace({ isDraggedOver: true });
  };
  const onDrop = (event: DragEvent) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    // Otherwise the editor would insert the file as text.
    event.stopPropagation();
    event.preventDefault();
    changeWorkspace({ isDraggedOver: false });
    void addDropped(event.dataTransfer);
  };
  addEventListener("dragover", onDragOver);
  addEventListener(
    "dragleave",
    ({ relatedTarget }) => relatedTarget ?? changeWorkspace({ isDraggedOver: false }),
  );
  addEventListener("drop", onDrop, { capture: true });
}

function keepDraft(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let savedPack = workspace.pack;
  onUpdate(() => {
    if (savedPack === workspace.pack) return;
    savedPack = workspace.pack;
    clearTimeout(timer);
    timer = setTimeout(saveDraft, DRAFT_DELAY);
  });
  addEventListener("pagehide", saveDraft);
  // The draft ends with its tab.
  addEventListener("beforeunload", (event) => workspace.isEdited && event.preventDefault());
}

update({ kind: "playground" });
const firstAddress = location.hash;
if (!openDraft()) openExample("lucky_clover");
history.replaceState(history.state, "", location.pathname + location.search + firstAddress);
openLinkInAddress();
// This must come before the report's own listener, which would take the link for a view.
addEventListener("hashchange", openLinkInAddress);
acceptDroppedFiles();
keepDraft();

onUpdate(() => render(<Workshop />, document.getElementById("workshop") ?? document.body));
startReport(document.getElementById("report") ?? document.body, engineSource);
