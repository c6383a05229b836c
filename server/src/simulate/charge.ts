/** Charges the cost of accesses to fields, and to the lines of the analysed sources that made them or called for them. */
import { greatest, groups, rollups, sum } from "d3-array";
import { isJdkClass } from "../profile/heap";
import type { RecordedObjects } from "../profile/objects/window";
import type { AccessCounts, ChargedSite, FieldCost, Simulation } from "../protocol/simulation";
import { OUTCOMES } from "./caches";
import { countsOf, type Replay, sumOf } from "./costs";

export interface Charges {
  total: AccessCounts;
  sites: ChargedSite[];
  fields: FieldCost[];
  outside: Simulation["outside"];
}

/** A nested class that the sources don't name, such as a compiler's, is in the file of the class around it. */
export function declaringName(name: string, analysed: { has: (name: string) => boolean }): string | undefined {
  for (let end = name.length; end > 0; end = name.lastIndexOf("$", end - 1))
    if (analysed.has(name.slice(0, end))) return name.slice(0, end);
  return undefined;
}

const costliestFirst = <Item extends AccessCounts>(items: Item[]): Item[] => items.sort((a, b) => b.cost - a.cost);

export function charge(
  { graph, window }: RecordedObjects,
  { outcomes, costs }: Replay,
  analysed: { has: (name: string) => boolean },
): Charges {
  const { sites, frames, targets, site, leadIn } = window;
  const histograms = new Uint32Array(sites.length * OUTCOMES);
  const bySite = new Float64Array(sites.length);
  for (let at = leadIn; at < site.length; at++) {
    histograms[site[at] * OUTCOMES + outcomes[at]]++;
    bySite[site[at]] += costs[at];
  }

  /** By frame: the innermost one in the sources, or -1. One with no line, as in generated code, yields to its caller. */
  const own: number[] = [];
  frames.forEach(({ class: name, line, outer }, frame) => {
    const caller = own[outer] ?? -1;
    own.push(declaringName(name, analysed) && (line > 0 || caller < 0) ? frame : caller);
  });
  const used = sites
    .map(({ target, frame }, id) => ({
      counts: countsOf(histograms.subarray(id * OUTCOMES), bySite[id]),
      field: { class: graph.types[targets[target].type].name, field: targets[target].name },
      frame: frames[frame],
      charged: own[frame] < 0 ? undefined : frames[own[frame]],
    }))
    .filter(({ counts }) => counts.accesses > 0);
  const totalOf = (some: typeof used): AccessCounts => sumOf(some.map(({ counts }) => counts));

  const byField = groups(used, ({ field }) => `${field.class} ${field.field}`);
  const byLine = groups(
    used.filter(({ charged }) => charged),
    ({ field, frame, charged }) =>
      [field.class, field.field, charged!.class, charged!.method, charged!.line, frame === charged].join(" "),
  );
  const outside = used.filter(({ charged }) => !charged);
  const outsideClasses = rollups(
    outside,
    (some) => totalOf(some).cost,
    ({ frame }) => frame.class,
  );
  return {
    total: totalOf(used),
    fields: costliestFirst(byField.map(([, some]) => ({ ...some[0].field, ...totalOf(some) }))),
    sites: costliestFirst(
      byLine.map(([, some]) => {
        const { class: name, method, line } = some[0].charged!;
        const library = some[0].frame !== some[0].charged || undefined;
        return { ...some[0].field, caller: { class: name, method }, line, library, ...totalOf(some) };
      }),
    ),
    outside: {
      cost: sum(outsideClasses, ([, cost]) => cost),
      largestClass: greatest(
        outsideClasses.filter(([name]) => !isJdkClass(name)),
        ([, cost]) => cost,
      )?.[0],
    },
  };
}
