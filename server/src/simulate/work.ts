/** Compares the memory time of two windows. A change alters how many accesses a job takes, so it goes by calls and loops. */
import { median, rollup, sum } from "d3-array";
import type { Work } from "../profile/objects/window";
import type { AccessCounts } from "../protocol/simulation";
import type { Recording } from "../profile/recording";
import type { Replayer } from "./replayer";
import { COSTS, hitsOf } from "./costs";

export interface WindowCost {
  total: AccessCounts;
  /** Without the lead-in. */
  work: Work[];
  /** By `Class method`, over the whole run. */
  calls: Map<string, number>;
  /** The window holds all of the run, or all of it from one method's call on. */
  isWhole: boolean;
}

export interface MemoryTime {
  /** The model's nanoseconds, for the work of the first window. */
  before: number;
  after: number;
  /** What the work was counted in: `calls of Index.lookUp`. */
  unit: string;
}

/** With fewer, where a window starts and ends would decide the result. */
const LEAST_COUNTS = [100, 20, 5];
/** Two runs whose counts of calls are this close did the same job. */
const SAME_CALLS = 0.01;
/** Hits overlap with other work, and the JIT compiler removes many. So those that only one run makes count this much. */
const EXTRA_HIT = 0.25;

interface Shared {
  work: Work;
  after: number;
  isSameInBoth: boolean;
}

export function windowCost(replayer: Replayer, { methods }: Recording): WindowCost {
  const { work, leadIn, site, start, endsRun } = replayer.window;
  return {
    total: replayer.place().total(),
    work: work.map((each) => ({ ...each, count: each.count * (1 - leadIn / site.length) })),
    calls: rollup(
      methods,
      (all) => sum(all, ({ calls }) => calls),
      (each) => `${each.class} ${each.name}`,
    ),
    isWhole: endsRun && start !== "late",
  };
}

function sharedWork(before: WindowCost, after: WindowCost, keyOf: (work: Work) => string): Shared[] {
  const [first, second] = [before, after].map(({ work }) =>
    rollup(
      work,
      (all) => ({ ...all[0], count: sum(all, ({ count }) => count) }),
      (each) => `${keyOf(each)} ${each.depth}`,
    ),
  );
  return [...first].flatMap(([key, work]) => {
    const other = second.get(key);
    if (!other) return [];
    const [a, b] = [
      before.calls.get(`${work.class} ${work.method}`),
      after.calls.get(`${other.class} ${other.method}`),
    ];
    const isSameInBoth = work.depth === 0 && !!a && !!b && Math.abs(a - b) <= SAME_CALLS * a;
    return { work, after: other.count, isSameInBoth };
  });
}

/** By how much to multiply the second window's figures. */
function scaleBetween(before: WindowCost, after: WindowCost): { scale: number; unit: string } | undefined {
  const named = sharedWork(before, after, (each) => `${each.class} ${each.method}`);
  // The two programs may be classes of different names.
  const shared = named.length > 0 ? named : sharedWork(before, after, ({ method }) => method);
  for (const least of LEAST_COUNTS) {
    const frequent = shared.filter(({ work, after }) => Math.min(work.count, after) >= least);
    if (frequent.length === 0) continue;
    // The outermost code says what job is done, and the code inside it how. That is what a change alters.
    frequent.sort((a, b) => a.work.count + a.after - (b.work.count + b.after));
    const same = frequent.filter(({ isSameInBoth }) => isSameInBoth);
    const chosen = same.length > 0 ? same : frequent.slice(0, Math.ceil(frequent.length / 4));
    const scale = median(chosen, ({ work, after }) => work.count / after)!;
    const { class: name, method, depth } = chosen[0].work;
    const more = chosen.length > 1 ? ` and ${chosen.length - 1} more` : "";
    return {
      scale,
      unit: `${depth === 0 ? "calls" : "rounds of a loop"} of ${name.slice(name.lastIndexOf(".") + 1)}.${method}${more}`,
    };
  }
  return before.isWhole && after.isWhole ? { scale: 1, unit: "whole runs" } : undefined;
}

/** Nothing, if the windows have no method in common that ran often enough. */
export function memoryTime(before: WindowCost, after: WindowCost, hit = COSTS.hit): MemoryTime | undefined {
  const found = scaleBetween(before, after);
  if (!found) return undefined;
  const { scale, unit } = found;
  const hits = [hitsOf(before.total), scale * hitsOf(after.total)];
  const [first, second] = hits.map((each) => (1 - EXTRA_HIT) * hit * (each - Math.min(...hits)));
  return { before: before.total.cost - first, after: scale * after.total.cost - second, unit };
}
