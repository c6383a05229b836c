/**
 * A scenario is one object of a class that synchronises or starts threads, with a call of each method that other code can call
 * on it, and with the threads that those calls start.
 */
import { group } from "d3-array";
import { isThreadClass } from "../jdk/threads";
import { SyncFlag } from "../flow/sketch/terms";
import type { MethodSummary } from "../index/summary";
import { benchmarkScenarios } from "./benchmark-scenarios";
import { HeapObject } from "./heap";
import { callsAny, synchronizes, leadingToSync, startersAmong, writesFields } from "./sync-flags";
import type { Sketches } from "./sketches";
import { startTasks } from "./starts";
import { entryOf, newTrace, siteOf, type Trace, type Variable } from "./trace";
import { Walker } from "./walker";

export interface Scenario {
  classId: string;
  self: HeapObject;
  traces: Trace[];
  /** Without the entries that another entry calls, which may count on what that one has done, and their threads. */
  outermost: Trace[];
  /** Walks a further call of each method that leads to a read of a field, here or in another class. */
  readersOf(variable: Variable): Trace[];
}

export function* scenariosOf(sketches: Sketches): Generator<Scenario> {
  const methods = sketches.summaries.flatMap((summary) => summary.methods);
  const starters = startersAmong(methods);
  const byClass = group(methods, ({ classId }) => classId);
  const synchronizing = group(methods.filter(synchronizes), ({ classId }) => classId);
  const hasFlag = (classId: string, flag: number): boolean =>
    !!synchronizing.get(classId)?.some(({ sketch }) => sketch.syncFlags & flag);
  for (const [classId, own] of byClass) {
    const ancestors = sketches.program.classById(classId)?.ancestors ?? [];
    const isThread = ancestors.slice(1).some(isThreadClass);
    const startsThreads = isThread || own.some((method) => starters.has(method));
    if (!startsThreads && !synchronizing.has(classId) && !ancestors.some((id) => hasFlag(id, SyncFlag.atomic)))
      continue;
    const relatives = [...ancestors, ...own[0].unit.classes.map(({ id }) => id)];
    const leading = startsThreads
      ? new Set(own)
      : leadingToSync(
          own,
          relatives.flatMap((id) => synchronizing.get(id) ?? []),
        );
    if (!own.some((method) => leading.has(method))) continue;
    // With no thread to race with, a method that only reads tells nothing. Static writes are not among the events.
    const isTelling = (method: MethodSummary): boolean =>
      leading.has(method) || ["constructor", "initializer"].includes(method.heading.kind) || writesFields(method);
    const entries = hasFlag(classId, SyncFlag.waits) ? own : own.filter(isTelling);
    yield walkScenario(new Walker(sketches, starters, leading), classId, entries, isThread);
  }
  yield* benchmarkScenarios(sketches, starters);
}

function walkScenario(walker: Walker, classId: string, methods: MethodSummary[], isThread: boolean): Scenario {
  const self = Object.assign(new HeapObject(), { classId, label: "this" });
  const reachedBy = new Map<Trace, Set<MethodSummary>>();
  const enter = (method: MethodSummary, run: () => void): void => {
    const trace = newTrace(method);
    reachedBy.set(trace, (walker.reached = new Set()));
    walker.inTrace(trace, run);
  };
  const body = isThread
    ? methods.find(({ heading }) => heading.name === "run" && heading.parameters.length === 0)
    : undefined;
  const ofKind = (kind: string): MethodSummary[] => methods.filter(({ heading }) => heading.kind === kind);
  const callable = ofKind("method").filter((method) => !method.isPrivate && method !== body);
  for (const method of [...ofKind("initializer"), ...ofKind("constructor"), ...callable]) {
    self.isUnderConstruction = method.heading.kind === "constructor";
    enter(method, () => walker.run(method, method.isStatic ? undefined : self, []));
  }
  self.isUnderConstruction = false;
  // A subclass of `Thread` is there to be started, whoever does that.
  if (body && !walker.traces.some(({ method }) => method === body))
    enter(body, () => startTasks(walker, { site: siteOf(body) }, [self], {}));
  walker.executors.settle(walker.traces);

  const calls = (caller: Trace, { method }: Trace): boolean => reachedBy.get(caller)!.has(method);
  const entries = [...reachedBy.keys()];
  const callers = group(
    entries.flatMap((caller) => [...reachedBy.get(caller)!].map((method) => ({ caller, method }))),
    ({ method }) => method,
  );
  const isInner = (entry: Trace): boolean =>
    entry.method.heading.kind === "method" && !!callers.get(entry.method)?.some(({ caller }) => !calls(entry, caller));
  const inner = new Set(entries.filter(isInner));
  const traces = [...walker.traces];
  const outermost = traces.filter((trace) => !inner.has(entryOf(trace)));
  const readers = new Map<Variable, Trace[]>();
  const readersOf = (variable: Variable): Trace[] =>
    readers.get(variable) ?? readers.set(variable, walkReaders(walker, self, variable)).get(variable)!;
  return { classId, self, traces, outermost, readersOf };
}

function walkReaders(walker: Walker, self: HeapObject, variable: Variable): Trace[] {
  const { sketches } = walker;
  const ancestors = sketches.program.classById(self.classId!)?.ancestors ?? [];
  const direct = sketches.readersOf(variable);
  const names = new Set(direct.filter(({ isPrivate }) => isPrivate).map(({ heading }) => heading.name));
  const callers = [...new Set(direct.map(({ unit }) => unit))]
    .flatMap(({ methods }) => methods)
    .filter((method) => callsAny(method, ({ name }) => names.has(name)));
  const isEntry = ({ isPrivate, heading }: MethodSummary): boolean =>
    !isPrivate && heading.kind === "method" && heading.name !== "main";
  return [...new Set([...direct, ...callers])].filter(isEntry).map((method) => {
    const trace = newTrace(method);
    walker.inTrace(trace, () => {
      walker.approachThreads();
      const object = ancestors.includes(method.classId) ? self : walker.newObject();
      walker.run(method, method.isStatic ? undefined : object, []);
    });
    return trace;
  });
}
