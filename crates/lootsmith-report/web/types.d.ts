// The shapes of the answers that ../src/data defines.

type Method = "exact" | "bounded" | "sampled" | "partial";
type InputValue = number | boolean | string;

interface Finding {
  code: string;
  severity: string;
  message: string;
  help: string | null;
  place: string;
  excerpt: string[];
}
interface Findings {
  list: Finding[];
  omitted: number;
}
interface Item {
  id: string;
  name?: string;
  kind?: string;
  rarity?: string;
  tags?: string[];
  value?: number;
}
interface Input {
  name: string;
  kind: "int" | "float" | "bool" | "string";
  value: InputValue;
  min: number | null;
  max: number | null;
  allowed: InputValue[];
}
interface Recipe {
  output: string;
  count: number;
  ingredients: { choices: string[]; amount: number }[];
  station?: string;
  when?: string;
}

interface Craft {
  blocker?: { verdict: string; reason: string; place: string };
  cost?: { tables: { table: string; events: number }[]; method: Method; at_most: boolean };
  noCost?: string;
  notes?: Pick<Caveat, "message" | "place">[];
}

interface Pack {
  name: string;
  version: string;
  luck: [number, number];
  tables: { id: string; event: boolean }[];
  items: Item[];
  inputs: Input[];
  statuses: { id: string; name: string | null; given: boolean }[];
  fresh: boolean;
  recipes: Recipe[];
  findings: Findings;
  combat: boolean;
  observed: boolean;
}

interface State {
  revision: number;
  pack: Pack | null;
  rejected: Findings | null;
  notes: string[];
}
interface Rate {
  chance: number;
  mean: number;
}

interface Caveat {
  kind: string;
  message: string;
  place?: string;
}

interface Summary {
  method: Method;
  how: string;
  items: [id: string, chance: number, mean: number][];
  empty: number;
  failure: number;
  value?: number;
  valueNote?: string;
  unknowns: string[];
  faults: Findings;
}

interface Row {
  item?: string;
  table?: string;
  label?: string;
  chance?: number;
  share?: number;
  blocked?: string;
  fallback?: true;
  rules: string[];
  rows?: Row[];
  with?: Row;
}

interface Stack {
  item: string;
  count: number;
  properties?: Record<string, InputValue>;
}

interface Table {
  place: string;
  inputs: string[];
  assumptions: string[];
  notes: string[];
  caveats: Caveat[];
  items: string[];
  evolves: boolean;
  fresh?: Summary;
  longRun?: Summary;
  rows: Row;
  rowsMethod?: Method;
  perStack?: true;
  variants?: CustomItem[];
  usedBy?: string[];
}

interface CustomItem extends Rate {
  item: string;
  pattern: string;
  name: string | null;
  method: Method;
}

interface CountRange {
  min: number;
  max: number;
  deviation: number;
}
interface Move {
  before: Rate;
  after: Rate;
  method: Method;
  methods?: { before: Method; after: Method };
  error: number;
  range?: { before: CountRange; after: CountRange };
}
interface Change extends Move {
  table: string;
  item: string;
  long_run?: Move;
  within?: Move & { events: number };
}
interface Elsewhere extends Change {
  description: string;
  failure?: string;
}
interface ValueChange {
  table: string;
  before: { mean: number };
  after: { mean: number };
  method: Method;
  description: string;
}
interface PropertyChange {
  table: string;
  items: string[];
  direction: "up" | "down" | "neither";
  summary: string;
  method: Method;
  description: string;
}
interface TableCaveat extends Caveat {
  table: string;
}
interface Changes {
  changes: Change[];
  elsewhere: Elsewhere[];
  variants?: Change[];
  variants_elsewhere?: Elsewhere[];
  values: ValueChange[];
  properties: PropertyChange[];
  items: { item: string; summary: string }[];
  recipes: { item: string }[];
  coefficients: { name: string }[];
  incomplete: TableCaveat[];
  caveats: TableCaveat[];
  diagnostics: { code: string; message: string }[];
}
interface Series {
  name: string;
  values: (number | null)[];
  dashed?: boolean;
}

interface Observed {
  table: string;
  events: number;
  unanswered: number;
  method: Method;
  items: { item: string; hits: number; low: number; high: number; expected: number; plausible: boolean }[];
}

interface Answers {
  next: number;
  state: State;
  table: Table;
  luck: {
    luck: number[];
    method: Method;
    stopsAt?: number;
    curves: { item: string; chances: number[]; means: number[] }[];
  } | null;
  waits: { method: Method | null; curves: { item: string; tries: number[]; chances: number[] }[] } | null;
  sources: {
    table: string;
    fresh?: Rate & { method: Method; failure: number };
    longRun?: Rate & { method: Method; failure: number };
    caveats?: Caveat[];
    variants?: CustomItem[];
  }[];
  crafts: Craft[] | null;
  roll: {
    seed: number;
    drops: Stack[];
    stacks?: Stack[];
    faults: Findings;
    trace: { depth: number; kind: string; text: string; place: string | null }[];
  };
  changes: Changes | null;
  tests: { name: string; findings: Findings; caveats: Caveat[] }[];
  combat: {
    model: string;
    formulas: string[];
    levels: number[];
    power: Series[];
    attributes: Series[];
    multiples: number[];
    marginal: Series[];
  } | null;
  observed: Observed[];
}

type Content = Node | string | null | undefined | false | Content[];

/** What a view shows at once, and how it goes on with what takes longer. */
interface View {
  title: string;
  content: Content;
  inputs?: string[];
  finish?: () => Promise<void>;
}
