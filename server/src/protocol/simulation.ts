/** What a replay of a recording's objects yields. `simulate --format json` prints it, so names here are a public contract. */

/** Sizes are in bytes. */
export interface Machine {
  /** Of each core. */
  privateCache: number;
  /** Of each node. */
  sharedCache: number;
  line: number;
  page: number;
  tlbEntries: number;
}

const [KB, MB] = [2 ** 10, 2 ** 20];
export const MACHINES = {
  default: { privateCache: 512 * KB, sharedCache: 8 * MB, line: 64, page: 4 * KB, tlbEntries: 2048 },
  small: { privateCache: 256 * KB, sharedCache: 2 * MB, line: 64, page: 4 * KB, tlbEntries: 1024 },
  server: { privateCache: 2 * MB, sharedCache: 32 * MB, line: 64, page: 4 * KB, tlbEntries: 2048 },
} satisfies Record<string, Machine>;

export const DEFAULT_NODES = 2;
/** Of remote to local memory, on the three machines of "NUMA Tuning for Java Server Applications". */
export const LATENCY_RATIOS = [1.33, 1.78, 4.17] as const;

/** The accesses that are not counted apart hit the core's own cache. */
export interface AccessCounts {
  accesses: number;
  /** Fetched ahead. */
  streamed: number;
  sharedHits: number;
  /** They waited for memory. */
  misses: number;
  /** They took their line from another thread. */
  transfers: number;
  tlbMisses: number;
  /** The model's nanoseconds. */
  cost: number;
}

/** An array's elements and length are its field `[]`, and an allocation is `(new)`. */
export interface FieldCost extends AccessCounts {
  class: string;
  field: string;
}

/** A field's cost on one line of the analysed sources, as that was numbered when it was compiled. */
export interface ChargedSite extends FieldCost {
  caller: { class: string; method: string };
  line: number;
  /** The line called the code that made the access. */
  library?: true;
}

export interface SiteCost extends ChargedSite {
  file: string;
}

export const ORDERS = [
  "recorded",
  "breadth-first",
  "depth-first",
  "hierarchical",
  "hot-field",
  "hot-field-predicted",
] as const;
export type Order = (typeof ORDERS)[number];

export const PLACEMENTS = [
  "interleaved",
  "page-migration",
  "eden",
  "eden-old",
  "static-optimal",
  "prior-knowledge",
  "object-migration",
] as const;
export type Placement = (typeof PLACEMENTS)[number];

export interface PlacementCost {
  placement: Placement;
  /** Of the accesses that leave the caches of their node. */
  remoteShare: number;
  /** Null if there is no such access. */
  youngRemoteShare: number | null;
  oldRemoteShare: number | null;
  /** Of pages or objects. */
  moves: number;
  /** At each of `LATENCY_RATIOS`. `cost` includes `movingCost`. */
  times: { ratio: number; cost: number; movingCost: number }[];
}

export interface NumaSummary {
  nodes: number;
  /** Those that leave the caches of their node. */
  accesses: number;
  youngShare: number;
  /** Even under the placement that is best for each. `share` is of all of `accesses`. */
  remoteClasses: { class: string; share: number; remoteShare: number }[];
  /** What `-XX:+UseNUMA` would save, as a share of the time at the middle ratio. */
  useNumaGain: number;
  useNumaHelps: boolean;
}

export type LayoutChange =
  | { change: "compact-headers" | "no-compressed-oops" }
  | { change: "inline-object"; class: string; field: string }
  | { change: "split-cold"; class: string; coldFields: string[] };

export type WhatIf = LayoutChange & { cost: number; verdict: "gain" | "none" | "loss" };

export interface WindowFacts {
  /** With the program, late in its run, or at the method `from`. */
  start: "run" | "late" | "method";
  from?: string;
  endsRun: boolean;
  isShrunk: boolean;
  /** How many ran during it. */
  collections: number;
  /** Without those that did next to nothing. */
  threads: number;
  /** Those that it touches, and all that were live at its end. */
  objects: number;
  liveObjects: number;
}

export interface Simulation extends AccessCounts {
  version: 1;
  simulated: true;
  machine: Machine;
  window: WindowFacts;
  /** Both are ranked. */
  sites: SiteCost[];
  fields: FieldCost[];
  /** What no line of the analysed sources led to. */
  outside: { cost: number; largestClass?: string };
  orders: ({ order: Order } & AccessCounts)[];
  numa: PlacementCost[];
  numaSummary: NumaSummary;
  whatIf: WhatIf[];
}

/** Of an access in a chain, with all accesses to its field on its line. */
export interface AccessMisses {
  /** The share of them that waits for memory or another core. */
  rate: number;
  /** Of the window's memory time. */
  share: number;
}

/** Takes nothing, and gives a `SimulationView`. */
export const SIMULATION = "oopredictor/simulation";
export const SHOW_SIMULATION = "oopredictor.showSimulation";

/** Its files are URIs. `names` has a short name for each. */
export type SimulationView = { empty: string } | { simulation: Simulation; names?: Record<string, string> };
