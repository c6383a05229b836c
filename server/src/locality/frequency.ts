/** Estimates how often each method runs, from the call graph or from a profile. */
import { nodesOf, ownTargets, type World } from "../predict/calls/targets";
import type { MethodSummary } from "../index/summary";
import type { Settings } from "../protocol/settings";

export type Runs = Map<MethodSummary, number>;

/** How many calls down an estimate is passed on. */
const ROUNDS = 6;
/** Errors multiply along a chain of calls, so a caller passes on only this power of its runs. */
const PASSED_ON = 0.7;
/** For a private method that only such methods call. */
const MIN_RUNS = 1e-3;
/** An object is mostly used many times for each time that it is made. */
const CONSTRUCTOR_SHARE = 0.1;

/** The longest loops in a source are those that fill a table or never end, which says little of where a run spends its time. */
export const MAX_ESTIMATED_VISITS = 64;

/** `runs` are a profile's where one is loaded, and else the estimate. */
export function methodRuns(world: World, model: Settings["model"]): { estimated: Runs; runs: Runs } {
  const { program, useProfile } = world;
  const isWeighted = model === "default";
  return program.memoUntilChange(methodRuns, `${isWeighted} ${useProfile}`, () => {
    const methods = program.files().flatMap((file) => program.summaryOf(file)!.methods);
    const estimated: Runs = isWeighted
      ? estimateRuns({ ...world, useProfile: false }, methods)
      : new Map(methods.map((method) => [method, 1]));
    return { estimated, runs: useProfile ? measuredRuns(world, estimated) : estimated };
  });
}

/** Each method that other code could call runs once by itself, and again for each expected call from the sources. */
export function estimateRuns(world: World, methods: MethodSummary[]): Runs {
  const indexes = new Map(methods.map((method, index) => [method, index]));
  // An object for each call would take longer to make than all the rounds do.
  const [callers, callees, times]: number[][] = [[], [], []];
  const base = new Float64Array(methods.length).fill(1);
  methods.forEach((method, caller) => {
    const targets = ownTargets(world, method);
    for (const { events, visits } of nodesOf(world, method)) {
      for (const event of events) {
        const reached = targets[event];
        if (reached === "unknown") continue;
        for (const { method: callee, p } of reached) {
          if (!callee || callee === method) continue;
          callers.push(caller);
          callees.push(indexes.get(callee)!);
          times.push(p * Math.min(visits, MAX_ESTIMATED_VISITS));
          if (callee.isPrivate) base[callees.at(-1)!] = 0;
        }
      }
    }
  });
  let runs = base;
  for (let round = 0; round < ROUNDS; round++) {
    const passed = runs.map((each) => each ** PASSED_ON);
    runs = base.slice();
    for (let call = 0; call < callers.length; call++) runs[callees[call]] += passed[callers[call]] * times[call];
  }
  // The square root keeps one overrated method from deciding a class's figures.
  const weightOf = ({ heading }: MethodSummary, index: number): number =>
    Math.sqrt(Math.max(MIN_RUNS, runs[index])) * (heading.kind === "constructor" ? CONSTRUCTOR_SHARE : 1);
  return new Map(methods.map((method, index) => [method, weightOf(method, index)]));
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
