/** Counts the reads of reference fields, and which of them are made on the result of another. */
import { type Field, type FlowEvent, isAccess, isFieldAccess, type Origin } from "../../flow/graph";
import { nodesOf, ownTargets, type World } from "../../predict/calls/targets";
import { addTo } from "../../odds/markov";
import { fieldKey, type MethodSummary } from "../../index/summary";
import { sumVisits } from "../footprint/sources";
import type { Runs } from "../frequency";

export interface Hop {
  field: Field;
  reads: number;
  /** The reads that are made on this one's result. */
  onward: Map<Hop, number>;
}

type Weighted = [hop: Hop, times: number][];

function hopField(event: FlowEvent): Field | undefined {
  return isFieldAccess(event) && event.kind === "get" && event.field.isReference ? event.field : undefined;
}

/** The program's memos would keep these for every method, long after the count. */
function byMethod<Value>(compute: (method: MethodSummary) => Value): (method: MethodSummary) => Value {
  const known = new Map<MethodSummary, Value>();
  return (method) => known.get(method) ?? known.set(method, compute(method)).get(method)!;
}

/** By field key. It sees through one call: into the result of a getter, and into a callee's reads of `this`. */
export function countHops(world: World, runs: Runs): Map<string, Hop> {
  const hops = new Map<string, Hop>();
  const hopOf = (field: Field): Hop => {
    const key = fieldKey(field);
    if (!hops.has(key)) hops.set(key, { field, reads: 0, onward: new Map() });
    return hops.get(key)!;
  };
  const visitsIn = byMethod((method) => sumVisits(nodesOf(world, method)));
  const calleesAt = (method: MethodSummary, index: number): [MethodSummary, number][] => {
    const targets = ownTargets(world, method)[index];
    return targets === "unknown"
      ? []
      : targets.flatMap(({ method, p }) => (method ? [[method, p] as [MethodSummary, number]] : []));
  };

  const readsOfThis = byMethod((method) =>
    [...visitsIn(method)].flatMap(([index, visits]): Weighted => {
      const event = method.events[index];
      return isAccess(event) && hopField(event) && event.object.includes("this") ? [[hopOf(event.field), visits]] : [];
    }),
  );

  /** The reads that a value may be the result of, each with its chance. */
  const producers = (method: MethodSummary, origins: Origin[], entersCalls = true): Weighted => {
    const timesOf = (origin: Origin): number => (typeof origin === "number" ? (visitsIn(method).get(origin) ?? 0) : 1);
    const total = origins.reduce((sum: number, origin) => sum + timesOf(origin), 0);
    return origins.flatMap((origin): Weighted => {
      if (typeof origin !== "number" || timesOf(origin) === 0) return [];
      const [field, chance] = [hopField(method.events[origin]), timesOf(origin) / total];
      if (field) return [[hopOf(field), chance]];
      return (entersCalls ? calleesAt(method, origin) : []).flatMap(([callee, p]) =>
        producers(callee, callee.returns, false).map(([hop, share]): Weighted[number] => [hop, chance * p * share]),
      );
    });
  };

  for (const [method, times] of runs) {
    for (const [index, visits] of visitsIn(method)) {
      const event = method.events[index];
      const field = hopField(event);
      if (field) hopOf(field).reads += times * visits;
      else if (isAccess(event)) continue;
      const object = isAccess(event) ? event.object : event.receiver;
      if (!object.some((origin) => typeof origin === "number")) continue;
      for (const [before, chance] of producers(method, object)) {
        const weight = times * visits * chance;
        if (field) addTo(before.onward, hopOf(field), weight);
        else
          for (const [callee, p] of calleesAt(method, index))
            for (const [hop, reads] of readsOfThis(callee)) addTo(before.onward, hop, weight * p * reads);
      }
    }
  }
  return hops;
}
