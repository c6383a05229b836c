/** What the terminal, the HTML page and the panel all say of a simulation. */
import { groups, sum } from "d3-array";
import type { AccessCounts, FieldCost, Order, Placement, Simulation, SiteCost, WhatIf } from "../protocol/simulation";
import { LATENCY_RATIOS } from "../protocol/simulation";
import { heapClassName } from "./heap-wording";
import { percent } from "./notation";
import type { Table } from "./table";
import { counted, listed } from "./wording";

export interface Bar {
  label: string;
  value: number;
  text: string;
}

export interface SimulationPart {
  table: Table;
  chart: { title: string; axis: string; bars: Bar[] };
  notes: string[];
}

export interface Shown {
  nameOf: (file: string) => string;
  /** Of lines and of fields. */
  rows: number;
}

const COLLECTORS: Record<Order, string> = {
  recorded: "as the objects lay in this run",
  "breadth-first": "-XX:+UseSerialGC; OpenJ9 with -Xgc:breadthFirstScanOrdering",
  "depth-first": "-XX:+UseG1GC, the default, and -XX:+UseParallelGC",
  hierarchical: "OpenJ9 with -Xgcpolicy:gencon, its default",
  "hot-field": "OpenJ9 with -Xgcpolicy:balanced; hot fields from this run",
  "hot-field-predicted": "no collector: the same, with hot fields from the sources",
};

const PLACES: Record<Placement, string> = {
  interleaved: "pages dealt out in turn",
  "page-migration": "pages follow their users",
  eden: "young objects by their allocator",
  "eden-old": "and old ones by their main user",
  "static-optimal": "best fixed node, known beforehand",
  "prior-knowledge": "best node for each interval ahead",
  "object-migration": "objects follow their users",
};

const MAX_FIELDS_OF_LINE = 3;
/** Below this share of the time, a line or a field is not worth a row. */
const LEAST_SHARE = 0.005;
/** If fewer of its accesses wait, a window has nothing to gain. */
const FEW_WAITS = 0.002;

export function duration(nanoseconds: number): string {
  const [value, unit] =
    nanoseconds < 1e6
      ? [nanoseconds / 1e3, "µs"]
      : nanoseconds < 1e9
        ? [nanoseconds / 1e6, "ms"]
        : [nanoseconds / 1e9, "s"];
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${unit}`;
}

function cacheSize(bytes: number): string {
  return bytes >= 2 ** 20 ? `${+(bytes / 2 ** 20).toFixed(2)} MB` : `${+(bytes / 2 ** 10).toFixed(2)} KB`;
}

function change(cost: number, base: number): string {
  const rounded = Math.round(100 * (cost / (base || 1) - (base ? 1 : 0)));
  return rounded === 0 ? "0%" : `${rounded > 0 ? "+" : "-"}${Math.abs(rounded)}%`;
}

export function fieldLabel({ class: owner, field }: Pick<FieldCost, "class" | "field">): string {
  const name = heapClassName(owner);
  return field === "[]" ? `${name.slice(0, -"[]".length)}[i]` : field === "(new)" ? `new ${name}` : `${name}.${field}`;
}

/** Those that wait for memory or for another core. */
export function missRate({ misses, transfers, accesses }: AccessCounts): number {
  return (misses + transfers) / (accesses || 1);
}

export interface LineCost {
  file: string;
  line: number;
  /** Ranked. */
  sites: SiteCost[];
  cost: number;
}

export function costliestLines({ sites }: Pick<Simulation, "sites">): LineCost[] {
  return groups(sites, ({ file, line }) => `${line} ${file}`)
    .map(([, own]) => ({ file: own[0].file, line: own[0].line, sites: own, cost: sum(own, ({ cost }) => cost) }))
    .sort((a, b) => b.cost - a.cost);
}

export function shownLines(simulation: Simulation, rows: number): LineCost[] {
  return costliestLines(simulation)
    .filter(({ cost }) => cost >= LEAST_SHARE * simulation.cost)
    .slice(0, rows);
}

export function simulationHeading(simulation: Simulation): string[] {
  const { accesses, cost, machine, window, misses, transfers, streamed, sharedHits } = simulation;
  const when = {
    run: window.endsRun ? "the whole run" : "the start of the run",
    late: "late in the run",
    method: `from the first call of ${window.from}`,
  };
  const share = (count: number): string => percent(count / (accesses || 1));
  const served = [
    `${share(misses)} of the accesses wait for memory`,
    ...(transfers > 0 ? [`${share(transfers)} for another core`] : []),
    `${share(sharedHits)} for the shared cache`,
  ];
  return [
    `Simulated, not measured: ${counted(accesses, "access", "accesses")} by ${counted(window.threads, "thread")}, ${when[window.start]}. ` +
      `Caches of ${cacheSize(machine.privateCache)} a core and ${cacheSize(machine.sharedCache)} shared.`,
    `Memory time ${duration(cost)}: ${listed(served)}; ${share(streamed)} are fetched ahead.`,
    ...(window.isShrunk ? ["The heap had no room for a longer window."] : []),
    ...(window.collections > 0
      ? [
          `${counted(window.collections, "collection")} ran during the window, so young objects may lie better than in a plain run.`,
        ]
      : []),
  ];
}

function linesPart(simulation: Simulation, { nameOf, rows }: Shown): SimulationPart {
  const { cost: total, outside, accesses } = simulation;
  const lines = shownLines(simulation, rows);
  const shareOf = (cost: number): string => percent(cost / (total || 1));
  const fieldsOf = ({ sites, cost }: LineCost): string => {
    const named = sites.filter((each) => each.cost >= 0.05 * cost).slice(0, MAX_FIELDS_OF_LINE);
    const isShared = sum(sites, ({ transfers }) => transfers) > sum(sites, ({ misses }) => misses);
    return [...new Set(named.map(fieldLabel))].join(", ") + (isShared ? " (threads take it from each other)" : "");
  };
  const elsewhere = outside.largestClass ? `, most of all in ${outside.largestClass}` : "";
  const waits = simulation.misses + simulation.transfers + simulation.sharedHits;
  return {
    table: {
      title: "Costliest lines (simulated), with what they call in libraries",
      head: ["Time", "Misses", "Line", "Fields"],
      textColumns: [2, 3],
      rows: lines.map((each) => [
        shareOf(each.cost),
        sum(each.sites, ({ misses, transfers }) => misses + transfers).toLocaleString("en-US"),
        `${nameOf(each.file)}:${each.line}`,
        fieldsOf(each),
      ]),
    },
    chart: {
      title: "Memory time by line (simulated)",
      axis: "Percent of the memory time",
      bars: lines.map(({ file, line, cost }) => ({
        label: `${file.split(/[\\/]/).at(-1)}:${line}`,
        value: (100 * cost) / total,
        text: shareOf(cost),
      })),
    },
    notes: [
      ...(outside.cost > 0.1 * total
        ? [`${shareOf(outside.cost)} of the time goes to code that these sources did not call${elsewhere}.`]
        : []),
      ...(waits < FEW_WAITS * accesses
        ? ["Nearly every access finds its line at hand: the program hardly waits for memory."]
        : []),
    ],
  };
}

function fieldsPart({ fields, cost: total }: Simulation, { rows }: Shown): SimulationPart {
  const shown = fields.filter(({ cost }) => cost >= LEAST_SHARE * total).slice(0, rows);
  return {
    table: {
      title: "Costliest fields (simulated)",
      head: ["Time", "Accesses", "Miss rate", "Field"],
      textColumns: [3],
      rows: shown.map((each) => [
        percent(each.cost / total),
        each.accesses.toLocaleString("en-US"),
        percent(missRate(each)),
        fieldLabel(each),
      ]),
    },
    chart: {
      title: "Memory time by field (simulated)",
      axis: "Percent of the memory time",
      bars: shown.map((each) => ({
        label: fieldLabel(each),
        value: (100 * each.cost) / total,
        text: percent(each.cost / total),
      })),
    },
    notes: [],
  };
}

const timeBar = (label: string, cost: number): Bar => ({ label, value: cost / 1e6, text: duration(cost) });
const TIME_AXIS = "Memory time in milliseconds";

function ordersPart({ orders, cost: total }: Simulation): SimulationPart {
  return {
    table: {
      title: "Copy orders (simulated): if a collector had just copied every live object",
      head: ["Order", "Time", "Change", "Who copies so"],
      textColumns: [0, 3],
      rows: orders.map(({ order, cost }) => [
        order,
        duration(cost),
        order === "recorded" ? "" : change(cost, total),
        COLLECTORS[order],
      ]),
    },
    chart: {
      title: "Memory time by copy order (simulated)",
      axis: TIME_AXIS,
      bars: orders.map(({ order, cost }) => timeBar(order, cost)),
    },
    notes: [],
  };
}

function numaVerdict({ numaSummary: { useNumaGain, useNumaHelps, youngShare }, window }: Simulation): string {
  if (window.threads === 1)
    return "-XX:+UseNUMA is unlikely to help one thread. Keep the JVM on one node, as with numactl.";
  return useNumaHelps
    ? `-XX:+UseNUMA is likely to help: it gives the eden placement, for ${percent(useNumaGain)} less memory time at 1.78×.`
    : `-XX:+UseNUMA is unlikely to help: it places only young objects, which get ${percent(youngShare)} of these accesses.`;
}

function numaPart(simulation: Simulation): SimulationPart {
  const { numa, numaSummary, window } = simulation;
  const share = (value: number | null): string => (value === null ? "-" : percent(value));
  const remote = numaSummary.remoteClasses
    .slice(0, 4)
    .map((each) => `${heapClassName(each.class)} (${percent(each.remoteShare)})`);
  const shown = window.threads > 1 ? numa : [];
  return {
    table: {
      title: `NUMA on ${counted(numaSummary.nodes, "node")} (simulated)${shown.length > 0 ? ": remote accesses, and time with moves if a remote one takes so much longer" : ""}`,
      head: ["Placement", "Remote", "Young", "Old", ...LATENCY_RATIOS.map((ratio) => `${ratio}×`), "Which is"],
      textColumns: [0, 7],
      rows: shown.map(({ placement, remoteShare, youngRemoteShare, oldRemoteShare, times }) => [
        placement,
        ...[remoteShare, youngRemoteShare, oldRemoteShare].map(share),
        ...times.map(({ cost }) => duration(cost)),
        PLACES[placement],
      ]),
    },
    chart: {
      title: "Remote accesses by placement (simulated)",
      axis: "Percent of the accesses that leave the caches",
      bars: shown.map(({ placement, remoteShare }) => ({
        label: placement,
        value: 100 * remoteShare,
        text: percent(remoteShare),
      })),
    },
    notes: [
      numaVerdict(simulation),
      ...(remote.length > 0 ? [`Remote under any placement, as threads share them: ${listed(remote)}.`] : []),
    ],
  };
}

function changeLabel(each: WhatIf): [short: string, how: string] {
  switch (each.change) {
    case "compact-headers":
      return ["Compact headers", "-XX:+UseCompactObjectHeaders, from JDK 25"];
    case "no-compressed-oops":
      return ["No compressed pointers", "as with a heap of 32 GB or more, or ZGC"];
    case "inline-object":
      return [`Inline ${fieldLabel(each)}`, "as the inline-object finding advises"];
    case "split-cold":
      return [`Split ${heapClassName(each.class)}`, "as the split-cold finding advises"];
  }
}

function whatIfPart({ whatIf, cost: total }: Simulation): SimulationPart {
  const effect = ({ verdict, cost, change: kind }: WhatIf): string =>
    verdict !== "none" ? change(cost, total) : kind === "no-compressed-oops" ? "no loss" : "no gain";
  return {
    table: {
      title: "What if (simulated)",
      head: ["With", "Time", "Change", "Which is"],
      textColumns: [0, 3],
      rows: whatIf.map((each) => [changeLabel(each)[0], duration(each.cost), effect(each), changeLabel(each)[1]]),
    },
    chart: {
      title: "Memory time with another layout (simulated)",
      axis: TIME_AXIS,
      bars: [timeBar("As recorded", total), ...whatIf.map((each) => timeBar(changeLabel(each)[0], each.cost))],
    },
    notes: [],
  };
}

/** The lines come first. */
export function simulationParts(simulation: Simulation, shown: Shown): SimulationPart[] {
  return [linesPart, fieldsPart, whatIfPart, ordersPart, numaPart].map((part) => part(simulation, shown));
}
