// The shapes of the answers that ../src/data defines. page.d.ts has the types of the page itself.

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
  index: number;
}

interface Craft {
  blocker?: { verdict: string; reason: string | null; place: string | null };
  cost?: { tables: { table: string; events: number }[]; method: Method; at_most: boolean };
  noCost?: string;
  notes?: Pick<Caveat, "message" | "place">[];
}

interface Status {
  id: string;
  name: string | null;
  given: boolean;
}
interface Pack {
  name: string;
  public: boolean;
  hiddenTables: number;
  luck: [number, number];
  tables: { id: string; event: boolean }[];
  items: Item[];
  inputs: Input[];
  statuses: Status[];
  fresh: boolean;
  recipes: Recipe[];
  findings: Findings;
  combat: boolean;
  observed: boolean;
}

interface State {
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

type ItemRate = [id: string, chance: number, mean: number];
interface RateList {
  items: ItemRate[];
  shared?: [key: string, meanFactor: number, anchors: [number, number][]][];
}
interface Summary extends RateList {
  method: Method;
  how: string;
  isComplete: boolean;
  empty: number;
  failure: number;
  value?: number;
  valueNote?: string;
  faults?: Findings;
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

interface Odds {
  table: string;
  inputs: string[];
  assumptions: string[];
  caveats: Caveat[];
  evolves: boolean;
  fresh?: Summary;
  longRun?: Summary;
  variants?: CustomItem[];
}
interface Table extends Odds {
  missing: string[];
  moreMissing: number;
  computesNames: boolean;
  place?: string;
  rows?: Row;
  rowsMethod?: Method;
  perStack?: true;
  usedBy?: string[];
}

interface Unlock extends Rate {
  item: string;
  conditions: string[];
  method: Method;
  isSteady: boolean;
}
interface Absence {
  table: string;
  isCertain: boolean;
  unlock?: Unlock;
  reasons: { message: string; place: string | null }[];
}
interface ItemSource {
  odds: Odds;
  waits: Waits | null;
}
interface ItemDetails {
  sources: ItemSource[];
  absences: Absence[];
  moreAbsences: number;
}

interface Tries {
  50: number | null;
  90: number | null;
  99: number | null;
  method: Method;
}
interface Pity {
  items: string[];
  moreItems: number;
  rarity: string | null;
  certainAt: number | null;
  ramp: number;
  rampFrom: number;
  isGuaranteed: boolean;
  isAlwaysTried: boolean;
  isOnce: boolean;
}
interface Waits {
  items: {
    item: string;
    tries: Tries | null;
    curve?: { tries: number[]; chances: number[]; method: Method; plainChance: number | null };
  }[];
  othersAreSteady: boolean;
  pities: Pity[];
  morePities: number;
  deck?: { cards: number | null };
}
interface LuckCurves {
  points: (RateList & { luck: number; failure?: number })[];
  method: Method;
  gaps: number[];
}
interface Grouping {
  by: string;
  isProperty: boolean;
  method: Method | null;
  groups: (Rate & { value: InputValue; longRunChance?: number })[];
  moreGroups: number;
  numbers?: { min: number; max: number; mean: number };
  longRunMethod?: Method;
}

interface CustomItem extends Rate {
  item: string;
  pattern: string;
  /** What the changes of a save call it. */
  fullPattern?: string;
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
interface OutcomeChange {
  table: string;
  outcome: "empty" | "failure";
  before: number;
  after: number;
  method: Method;
}
interface CoefficientChange {
  name: string;
  before: number | null;
  after: number | null;
}
interface Changes {
  outcomes: OutcomeChange[];
  shared: { table: string; followers: string[] }[];
  changes: Change[];
  elsewhere: Elsewhere[];
  variants?: Change[];
  variants_elsewhere?: Elsewhere[];
  values: ValueChange[];
  properties: PropertyChange[];
  items: { item: string; summary: string }[];
  recipes: { item: string }[];
  coefficients: CoefficientChange[];
  incomplete: TableCaveat[];
  caveats: TableCaveat[];
  diagnostics: { code: string; message: string }[];
}
interface Series {
  name: string;
  values: (number | null)[];
  dashed?: boolean;
}

interface ObservedTable {
  table: string;
  events: number;
  unanswered: number;
  method: Method;
  items: { item: string; hits: number; low: number; high: number; expected: number; plausible: boolean }[];
}

interface Roll {
  seed: number;
  drops: Stack[];
  stacks?: Stack[];
  faults: Findings;
  trace: { depth: number; kind: string; text: string; place: string | null }[];
}
interface TestResult {
  name: string;
  findings: Findings;
  caveats: Caveat[];
}
interface Combat {
  model: string;
  formulas: string[];
  levels: number[];
  power: Series[];
  attributes: Series[];
  multiples: number[];
  marginal: Series[];
}

/** By topic. A written guide gives null for an empty list. */
interface Answers {
  state: State;
  refusals: Record<string, string> | null;
  table: Table;
  unlocks: Unlock[] | null;
  groups: Grouping[] | null;
  waits: Waits | null;
  luck: LuckCurves | null;
  item: ItemDetails;
  crafts: Craft[] | null;
  roll: Roll;
  changes: Changes | null;
  tests: TestResult[] | null;
  combat: Combat | null;
  observed: { tables: ObservedTable[]; notes: string[] } | null;
}
