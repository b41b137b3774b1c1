// The requests of `src/protocol.rs`, and the answers of `src/answer`. Times are in nanoseconds.

/** Such as `7v2`. */
export type Handle = string;
/** An entity's component, or with no entity a resource. */
export type Place = { entity: Handle | null; name: string };
export type Window = { first: number; rows: number };
export type Filter = { have: string[]; lack: string[]; tag: string; handle: string };
export type Edit = { set: string } | { choose: string } | { delete: string } | "push";

export type Scalar = { kind: "scalar"; type: string; text: string };
export type Choice = { kind: "choice"; name: string; choices: string[]; content: Value };
/** `parts` may hold fewer than `len`. */
export type Group = { kind: "struct" | "tuple" | "list" | "map"; len: number; parts: [string, Value][] };
export type Value = { kind: "unit" } | Scalar | Choice | Group;

/** The page sets `stale` on one that it keeps for the sake of a half-typed value. */
export type Card = { name: string; transient: boolean; value?: Value; error?: string; stale?: boolean };

export type Declaration = { name: string; components: { name: string; transient: boolean }[]; relations: string[] };

export type Status = {
  frame: number;
  paused: boolean;
  entities: number;
  history: {
    frames: [number, number] | null;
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
export type Listing = { total: number; rows: Row[] };
export type Facets = { counts: number[]; tags: string[] };

export type Detail = {
  entity: Handle;
  enabled: boolean;
  components: Card[];
  relations: { name: string; target: Handle | null; sources: Handle[]; count: number }[];
  tags: string[];
};

export type Storage = { name: string; strategy: string; count: number; limit: number; bytes: number; strip: number[] };
export type Storages = {
  entities: Storage;
  components: Storage[];
  /** How many slots have been used, and how many of them a cell of a strip stands for. */
  slots: number;
  width: number;
  queues: { name: string; last: number; peak: number; limit: number | null }[];
  commands: { peak: number; limit: number | null };
};
export type Slots = { start: number; width: number; alive: number[]; having: number[] };
export type Advice = {
  rows: { name: string; current: string; recommended: string; reason: string; warning: string | null }[];
  report: string;
};

export type System = {
  name: string;
  phase: string;
  runs: number;
  last: number;
  mean: number;
  /** The most in one of the recent frames, and the sum over them. */
  worst: number;
  recent: number;
};
/** `parts` has the time of each system whose place is in `plotted`. */
export type Frame = { number: number; whole: number; systems: number; parts: number[] };
export type Systems = { systems: System[]; frames: Frame[]; plotted: number[] };

export type Change = { entity: Handle | null; name: string; before: string | null; after: string | null };
export type Changes = { total: number; complete: boolean; rows: Change[] };

type Nothing = Record<string, never>;

/** Each request's fields, and its answer. */
export type Ops = {
  status: [Nothing, Status];
  declaration: [Nothing, Declaration];

  list: [{ filter: Filter; window: Window }, Listing];
  tree: [{ relation: string; expanded: Handle[]; window: Window }, Listing];
  facets: [Nothing, Facets];
  entity: [{ entity: Handle; items: number }, Detail | null];
  resources: [{ items: number }, Card[]];
  text: [{ place: Place }, string];

  edit: [{ place: Place; path: string[]; edit: Edit }, null];
  write: [{ place: Place; text: string }, null];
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
  rewind: [{ frame: number }, Status];
  changes: [{ from: number; to: number; search: string; window: Window }, Changes];
  save: [{ format: "ron" | "json" }, string];
};
