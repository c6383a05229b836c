/** Estimates how often each method runs, from the call graph or from a profile. */
import { nodesOf, ownTargets, type World } from "../predict/calls/targets";
import type { MethodSummary } from "../predict/summary";

export type Runs = Map<MethodSummary, number>;

export const TUNE = { rounds: 6, damp: 0.8, power: 1, cap: 1e9, privateBase: 0, visitPower: 1, finalPower: 1, ctor: 1 };

export function estimateRuns(world: World, methods: MethodSummary[]): Runs {
  const indexes = new Map(methods.map((method, index) => [method, index]));
  const edges = methods.map((method) => {
    const targets = ownTargets(world, method);
    const calls: [callee: number, times: number][] = [];
    for (const { events, visits } of nodesOf(world, method)) {
      for (const reached of events.map((event) => targets[event])) {
        for (const { method: callee, p } of reached === "unknown" ? [] : reached) {
          if (callee && callee !== method)
            calls.push([indexes.get(callee)!, p * Math.min(TUNE.cap, visits) ** TUNE.visitPower]);
        }
      }
    }
    return calls;
  });
  const isCalled = new Set(edges.flatMap((calls) => calls.map(([callee]) => callee)));
  const base = methods.map((method, index) => (method.isPrivate && isCalled.has(index) ? TUNE.privateBase : 1));
  let runs = base;
  for (let round = 0; round < TUNE.rounds; round++) {
    const next = [...base];
    edges.forEach((calls, caller) => {
      const passed = TUNE.damp * runs[caller] ** TUNE.power;
      for (const [callee, times] of calls) next[callee] += passed * times;
    });
    runs = next;
  }
  return new Map(
    methods.map((method, index) => [
      method,
      (runs[index] + 1e-3) ** TUNE.finalPower * (method.heading.kind === "constructor" ? TUNE.ctor : 1),
    ]),
  );
}

/** A method that a profile doesn't show keeps a trace of its estimate, so that cold classes still have figures. */
const UNSEEN_SHARE = 1e-6;

export function measuredRuns(world: World, estimated: Runs): Runs {
  const runsOf = (method: MethodSummary): number => {
    const { status, count = 0 } = method.profile ?? {};
    if (status !== "sampled") return count;
    // Samples tell time, which is calls times the work in each.
    return count / nodesOf(world, method).reduce((work, { events, visits }) => work + visits * (1 + events.length), 0);
  };
  return new Map(
    [...estimated].map(([method, estimate]) => [method, runsOf(method) || UNSEEN_SHARE * Math.min(1e3, estimate)]),
  );
}
