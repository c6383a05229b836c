/**
 * A scene is one object of a class that shows signs of threads, with a call of each method that other code can call
 * on it, and with the threads that those calls start.
 */
import { group } from "d3-array";
import { Sign } from "../../flow/sketch/terms";
import type { MethodSummary } from "../../predict/summary";
import { benchmarkScenes } from "./benchmark-scenes";
import { HeapObject } from "./heap";
import { callsAny, isSigned, leadingToSigns, startersAmong, writesFields } from "./signs";
import type { Sketches } from "./sketches";
import { startTasks } from "./starts";
import { entryOf, newStrand, siteOf, type Strand, type Variable } from "./trace";
import { Walker } from "./walker";

export interface Scene {
  classId: string;
  self: HeapObject;
  strands: Strand[];
  /** Without the entries that another entry calls, which may count on what that one has done, and their threads. */
  outermost: Strand[];
  /** Walks a further call of each method that leads to a read of a field, here or in another class. */
  readersOf(variable: Variable): Strand[];
}

const THREAD = /^java\.lang\.Thread(@|$)/;

export function* scenesOf(sketches: Sketches): Generator<Scene> {
  const methods = sketches.summaries.flatMap((summary) => summary.methods);
  const starters = startersAmong(methods);
  const byClass = group(methods, ({ classId }) => classId);
  const signed = group(methods.filter(isSigned), ({ classId }) => classId);
  const hasSign = (classId: string, sign: number): boolean =>
    !!signed.get(classId)?.some(({ sketch }) => sketch.signs & sign);
  for (const [classId, own] of byClass) {
    const ancestors = sketches.program.classById(classId)?.ancestors ?? [];
    const isThread = ancestors.slice(1).some((id) => THREAD.test(id));
    const startsThreads = isThread || own.some((method) => starters.has(method));
    if (!startsThreads && !signed.has(classId) && !ancestors.some((id) => hasSign(id, Sign.atomic))) continue;
    const relatives = [...ancestors, ...own[0].unit.classes.map(({ id }) => id)];
    const leading = startsThreads
      ? new Set(own)
      : leadingToSigns(
          own,
          relatives.flatMap((id) => signed.get(id) ?? []),
        );
    if (!own.some((method) => leading.has(method))) continue;
    // With no thread to race with, a method that only reads tells nothing. Static writes are not among the events.
    const isTelling = (method: MethodSummary): boolean =>
      leading.has(method) || ["constructor", "initializer"].includes(method.heading.kind) || writesFields(method);
    const entries = hasSign(classId, Sign.waits) ? own : own.filter(isTelling);
    yield walkScene(new Walker(sketches, starters, leading), classId, entries, isThread);
  }
  yield* benchmarkScenes(sketches, starters);
}

function walkScene(walker: Walker, classId: string, methods: MethodSummary[], isThread: boolean): Scene {
  const self = Object.assign(new HeapObject(), { classId, label: "this" });
  const reachedBy = new Map<Strand, Set<MethodSummary>>();
  const enter = (method: MethodSummary, run: () => void): void => {
    const strand = newStrand(method);
    reachedBy.set(strand, (walker.reached = new Set()));
    walker.inStrand(strand, run);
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
  if (body && !walker.strands.some(({ method }) => method === body))
    enter(body, () => startTasks(walker, { site: siteOf(body) }, [self], {}));
  walker.executors.settle(walker.strands);

  const calls = (caller: Strand, { method }: Strand): boolean => reachedBy.get(caller)!.has(method);
  const entries = [...reachedBy.keys()];
  const callers = group(
    entries.flatMap((caller) => [...reachedBy.get(caller)!].map((method) => ({ caller, method }))),
    ({ method }) => method,
  );
  const isInner = (entry: Strand): boolean =>
    entry.method.heading.kind === "method" && !!callers.get(entry.method)?.some(({ caller }) => !calls(entry, caller));
  const inner = new Set(entries.filter(isInner));
  const strands = [...walker.strands];
  const outermost = strands.filter((strand) => !inner.has(entryOf(strand)));
  const readers = new Map<Variable, Strand[]>();
  const readersOf = (variable: Variable): Strand[] =>
    readers.get(variable) ?? readers.set(variable, walkReaders(walker, self, variable)).get(variable)!;
  return { classId, self, strands, outermost, readersOf };
}

function walkReaders(walker: Walker, self: HeapObject, variable: Variable): Strand[] {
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
    const strand = newStrand(method);
    walker.inStrand(strand, () => {
      walker.approachThreads();
      const object = ancestors.includes(method.classId) ? self : walker.newObject();
      walker.run(method, method.isStatic ? undefined : object, []);
    });
    return strand;
  });
}
