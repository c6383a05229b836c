/**
 * A scene is one object of a class that shows signs of threads, with a call of each method that other code can call
 * on it, and with the threads that those calls start.
 */
import { isAccess } from "../../flow/graph";
import { Sign } from "../../flow/sketch/terms";
import type { MethodSummary } from "../../predict/summary";
import { HeapObject } from "./heap";
import type { Sketches } from "./sketches";
import { startTasks } from "./starts";
import { entryOf, groupBy, newStrand, type Strand } from "./trace";
import { Walker } from "./walker";

export interface Scene {
  classId: string;
  self: HeapObject;
  strands: Strand[];
  /** Without the entries that another entry calls, which may count on what that one has done, and their threads. */
  outermost: Strand[];
}

const THREAD = /^java\.lang\.Thread(@|$)/;
/** How many calls lie between one that hands over a task and the one that starts it. */
const MOST_RELAYS = 2;

export function* scenesOf(sketches: Sketches): Generator<Scene> {
  const methods = sketches.summaries.flatMap((summary) => summary.methods);
  const starters = startersAmong(methods);
  const byClass = groupBy(methods, ({ classId }) => classId);
  const signsOf = (classId: string): number =>
    (byClass.get(classId) ?? []).reduce((signs, { sketch }) => signs | sketch.signs, 0);
  for (const [classId, own] of byClass) {
    const ancestors = sketches.program.classById(classId)?.ancestors ?? [];
    const isThread = ancestors.slice(1).some((id) => THREAD.test(id));
    const startsThreads = isThread || own.some((method) => starters.has(method));
    if (startsThreads || signsOf(classId) !== 0 || ancestors.some((id) => signsOf(id) & Sign.atomic))
      yield walkScene(new Walker(sketches, starters), classId, own, isThread);
  }
}

/** The methods that start a thread, or that give an argument to a method of the same name as one that does. */
function startersAmong(methods: MethodSummary[]): Set<MethodSummary> {
  const starters = new Set(methods.filter(({ sketch }) => sketch.signs & Sign.starts));
  let relays = [...starters];
  for (let round = 0; round < MOST_RELAYS && relays.length > 0; round++) {
    const classesByName = groupBy(
      relays.filter(({ heading }) => heading.parameters.length > 0),
      ({ heading }) => heading.name,
    );
    relays = methods.filter(
      (method) =>
        !starters.has(method) &&
        method.events.some(
          (event) =>
            !isAccess(event) && classesByName.get(event.name)?.some(({ classId }) => classId === event.callee?.classId),
        ),
    );
    for (const method of relays) starters.add(method);
  }
  return starters;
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
  if (body && !walker.strands.some(({ method }) => method === body)) enter(body, () => startItself(walker, self, body));

  const calls = (caller: Strand, { method }: Strand): boolean => reachedBy.get(caller)!.has(method);
  const entries = [...reachedBy.keys()];
  const callers = groupBy(
    entries.flatMap((caller) => [...reachedBy.get(caller)!].map((method) => ({ caller, method }))),
    ({ method }) => method,
  );
  const isInner = (entry: Strand): boolean =>
    entry.method.heading.kind === "method" && !!callers.get(entry.method)?.some(({ caller }) => !calls(entry, caller));
  const inner = new Set(entries.filter(isInner));
  const { strands } = walker;
  return { classId, self, strands, outermost: strands.filter((strand) => !inner.has(entryOf(strand))) };
}

/** A subclass of `Thread` is there to be started, whoever does that. */
function startItself(walker: Walker, self: HeapObject, run: MethodSummary): void {
  const { nameSpan, regions } = run.heading;
  const { line, column, length } = nameSpan ?? { ...regions[0], length: 0 };
  startTasks(walker, { site: { method: run, line, column, length } }, [self], {});
}
