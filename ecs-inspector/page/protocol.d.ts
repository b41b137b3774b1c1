// The requests of `src/protocol.rs`, and the answers of `src/answer`. Times are in nanoseconds.

/** Such as `7v2`. */
export type Handle = string;
/** An entity's component, or with no entity a resource. */
export type Place = { entity: Handle | null; name: string };
export type Window = { first: number; rows: number };
export type Filter = { have: string[]; lack: string[]; tag: string; handle: string };
export type Edit = { set: string } | { choose: string } | { delete: string } | "push";

/** A list as it was shown: its length, and the marks of the items that were sent. */
export type Seen = { len: number; marks: number[] };
export type Order = { by: "entity" | "name"; descending: boolean };
export type Format = "ron" | "json" | "binary";
/** The first frame and the last. */
export type Span = [number, number] | null;

/** Only a handle has `alive`. */
export type Scalar = { kind: "scalar"; type: string; text: string; alive?: boolean; unset?: boolean };
export type Choice = { kind: "choice"; name: string; choices: string[]; content: Value };
/** `parts` may hold fewer than `len`. A list has a mark for each. */
export type Group = {
  kind: "struct" | "tuple" | "list" | "map";
  len: number;
  parts: [string, Value][];
  marks?: number[];
};
export type Value = { kind: "unit" } | Scalar | Choice | Group;

/** The page sets `stale` on one that it keeps for the sake of a half-typed value. */
export type Card = { name: string; transient: boolean; value?: Value; error?: string; stale?: boolean };

export type Declaration = { name: string; components: { name: string; transient: boolean }[]; relations: string[] };

export type Status = {
  /** Differs for each run of the game; and whether the next run will answer this page. */
  run: string;
  returns: boolean;
  states: { name: string; current: string }[];
  errors: number;
  frame: number;
  paused: boolean;
  entities: number;
  history: {
    frames: Span;
    bytes: number;
    limit: number;
    recording: boolean;
    obstacle: string | null;
  };
};

export type Row = {
  entity: Handle;
  enabled: boolean;
  label: string | null;
  components: string[];
  branch?: { depth: number; sources: number; open: boolean };
};
/** `found` is the row of the entity to `find`, and `opened` the branches above it. */
export type Listing = { total: number; rows: Row[]; found: number | null; opened?: Handle[] };
export type Facets = { counts: number[]; tags: string[] };

export type Detail = {
  entity: Handle;
  enabled: boolean;
  components: Card[];
  relations: { name: string; target: Handle | null; sources: Handle[]; count: number }[];
  tags: string[];
};

export type Storage = { name: string; strategy: string; count: number; limit: number; bytes: number; strip: number[] };
export type Queue = { name: string; last: number | null; peak: number | null; limit: number | null };
export type Storages = {
  entities: Storage;
  components: Storage[];
  /** How many slots have been used, and how many of them a cell of a strip stands for. */
  slots: number;
  width: number;
  queues: Queue[];
  commands: { peak: number | null; limit: number | null };
  span: Span;
};
export type Slots = { start: number; width: number; alive: number[]; having: number[] };
export type Advice = {
  rows: { name: string; current: string; recommended: string; reason: string; warning: string | null }[];
  pastes: { layer: string | null; text: string }[];
  report: string;
};

export type System = {
  name: string;
  /** A place in `schedules`. */
  schedule: number;
  /** Or what it reacts to. */
  phase: string;
  runs: number;
  errors: number;
  error: string | null;
  /** Its time in the frame that is shown, and a frame over the span. */
  last: number;
  mean: number;
  worst: number;
};
/** `parts` has the time of each system whose place is in `plotted`. */
export type Frame = { number: number; whole: number; systems: number; parts: number[] };
export type Systems = {
  schedules: (string | null)[];
  systems: System[];
  frames: Frame[];
  plotted: number[];
  span: Span;
};

export type Change = { entity: Handle | null; name: string; before: string | null; after: string | null };
export type Changes = { total: number; complete: boolean; rows: Change[] };

type Nothing = Record<string, never>;

/** Each request's fields, and its answer. */
export type Ops = {
  status: [Nothing, Status];
  declaration: [Nothing, Declaration];

  list: [{ filter: Filter; find: Handle | null; window: Window }, Listing];
  tree: [{ relation: string; expanded: Handle[]; find: Handle | null; window: Window }, Listing];
  facets: [Nothing, Facets];
  entity: [{ entity: Handle; items: number }, Detail | null];
  resources: [{ items: number }, Card[]];
  text: [{ place: Place }, string];

  edit: [{ place: Place; path: string[]; edit: Edit; seen: Seen[]; anyway: boolean }, boolean];
  write: [{ place: Place; text: string; base: string; anyway: boolean }, null];
  add: [{ entity: Handle; name: string; text: string }, null];
  remove: [{ entity: Handle; name: string }, boolean];
  enable: [{ entity: Handle; enabled: boolean }, null];
  duplicate: [{ entity: Handle }, Handle];
  destroy: [{ entity: Handle }, null];
  create: [Nothing, Handle];

  storages: [Nothing, Storages];
  slots: [{ component: string | null; start: number; width: number; cells: number }, Slots];
  advice: [Nothing, Advice | null];
  systems: [{ selected: number | null }, Systems];

  pause: [Nothing, Status];
  resume: [Nothing, Status];
  step: [Nothing, Status];
  record: [{ on: boolean }, Status];
  rewind: [{ frame: number; nearest?: boolean }, Status];
  changes: [{ from: number; to: number; search: string; order?: Order; window: Window }, Changes];
  /** A binary one is in hex. */
  save: [{ format: Format }, string];
};

/** `missing` names the resources that the save lacks. */
export type Loaded = { version: number; missing: string[] };
