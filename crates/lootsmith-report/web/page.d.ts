// The types of the page itself.

interface PageState {
  kind: "guide" | "live" | "playground";
  /** It changes with each load of the pack. */
  revision: string;
  /** It changes when a world is played. */
  worldsRevision: string;
  /** Whether the source can answer now. */
  isReachable: boolean;
  /** The part of the URL from `#` on. */
  address: string;
  /** The inputs that the reader has set, as they were typed. */
  settings: Record<string, string>;
  statuses: string[];
  /** Each of these two is null until the reader chooses. */
  theme: "light" | "dark" | null;
  prefersLog: boolean | null;
  search: string;
  /** On a narrow screen, whether the list of tables and items is shown. */
  isListOpen: boolean;
  /** The names of the long lists and folded sections that the reader has opened. */
  opened: string[];
  /** The item whose curves each table shows. */
  pickedItems: Record<string, string>;
  roll: { table: string; seed: number } | null;
  /** The revision whose changes the reader has dismissed. */
  dismissedRevision: string | null;
}

type Topic = keyof Answers;

interface Question {
  id?: string;
  query: [string, string][];
  revision: string;
  /** Questions with the same topic and key have the same answer. */
  key: string;
}

/** An answer, or why the question has none. */
interface Reply {
  value?: unknown;
  error?: string;
}

/** It rejects if it cannot be reached. */
type Source = (topic: Topic, query: [string, string][], signal: AbortSignal) => Promise<Reply>;

/** It has neither a value nor an error before its first reply. */
interface Asked<T> {
  value?: T;
  error?: string;
  isCurrent: boolean;
}

type Content = import("preact").ComponentChildren;

interface View {
  title: string;
  content: Content;
  /** The inputs whose controls go first. A view without this has no controls. */
  inputs?: string[];
}
