// The text editor, which is CodeMirror.

import { json } from "@codemirror/lang-json";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { Component } from "preact";
import type { Diagnostic } from "./messages";

interface Props {
  path: string;
  bytes: Uint8Array;
  /** Null while the engine has not checked these bytes. The old ones then move along with the text. */
  diagnostics: Diagnostic[] | null;
  target: Diagnostic | null;
  onEdit: (path: string, bytes: Uint8Array) => void;
}

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--code-name)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], color: "var(--warn)" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** `null` unless it is UTF-8. The engine still reads such a file. */
export function textOf(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

export class Editor extends Component<Props> {
  #view = new EditorView();
  /** By the bytes that they hold, so that each file keeps its undo history and its cursor. */
  #states = new WeakMap<Uint8Array, EditorState>();
  #shown: Partial<Props> = {};

  render() {
    return <div id="editor" />;
  }

  componentDidMount() {
    this.base?.appendChild(this.#view.dom);
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    const { path, bytes, diagnostics, target } = this.props;
    const view = this.#view;
    const shown = this.#shown;
    const isOtherText = shown.bytes !== bytes;
    if (isOtherText) {
      if (shown.bytes) this.#states.set(shown.bytes, view.state);
      view.setState(this.#states.get(bytes) ?? this.#newState(path, bytes));
    }
    if (diagnostics && (isOtherText || diagnostics !== shown.diagnostics)) {
      const own = diagnostics.filter(({ file }) => file === path);
      view.dispatch(
        setDiagnostics(
          view.state,
          own.map((found) => underline(view.state.doc, found)),
        ),
      );
    }
    if (target && target !== shown.target && target.file === path) {
      view.dispatch({
        selection: { anchor: offset(view.state.doc, target.line, target.column) },
        scrollIntoView: true,
      });
      view.focus();
    }
    this.#shown = { bytes, diagnostics, target };
  }

  componentWillUnmount() {
    this.#view.destroy();
  }

  #newState(path: string, bytes: Uint8Array): EditorState {
    const onUpdate = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      const edited = new TextEncoder().encode(state.doc.toString());
      this.#shown.bytes = edited;
      this.props.onEdit(path, edited);
    });
    const extensions = [
      basicSetup,
      language(path),
      syntaxHighlighting(COLOURS),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
      onUpdate,
    ];
    return EditorState.create({ doc: textOf(bytes) ?? "", extensions });
  }
}

function language(path: string) {
  // Rhai's words and literals are nearly those of Rust.
  if (path.endsWith(".rhai")) return StreamLanguage.define(rust);
  return /\.(json|mcmeta)$/.test(path) ? json() : [];
}

function underline(text: Text, found: Diagnostic) {
  const from = offset(text, found.line, found.column);
  return {
    from,
    to: Math.max(from, offset(text, found.end_line, found.end_column)),
    severity: found.severity === "advice" ? ("info" as const) : found.severity,
    message: found.help ? `${found.message}\n${found.help}` : found.message,
    source: found.code,
  };
}

/** The editor counts UTF-16 units, and the engine code points. */
function offset(text: Text, lineNumber: number, column: number): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  return line.from + [...line.text].slice(0, column - 1).join("").length;
}
