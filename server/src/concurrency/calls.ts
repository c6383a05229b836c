/** Walks calls: follows those into the sources, and acts out those of the JDK that have to do with threads. */
import { ATOMIC_METHODS, ATOMICS, HANDLE_METHODS } from "../jdk/atomics";
import { INPUT_OUTPUT, JDK, plainName, RUNS_ANYTHING } from "../jdk/classes";
import { elementArgument, GIVES_VIEW, mayBlock, UNSYNCHRONIZED } from "../jdk/collections";
import { givesCurrentThread, givesThreadNumber, RUNS_IN_ORDER } from "../jdk/threads";
import { type Callee, ELEMENT } from "../flow/graph";
import type { CallTerm, NewTerm } from "../flow/sketch/terms";
import type { MethodSummary } from "../index/summary";
import { cellAt, nextIndex, noteAtomicCall } from "./cells";
import { dependingOn } from "./data";
import { threadsOfPool } from "./executors";
import { type HeapObject, OUTER } from "./heap";
import { noteInherited } from "./inherited";
import { noteHandover, noteUnfollowed, noteUnresolved } from "./library-calls";
import { mayBeSettingUp, noteObstacle, noteWrite } from "./publications";
import { writesFields } from "./sync-flags";
import { join, startTasks } from "./starts";
import { type Datum, type Frame, type Site, UNKNOWN, type Variable } from "./trace";
import type { Walker } from "./walker";

const DEEPEST = 7;
/** In terms of a sketch: a getter, a setter or a few lines. */
const SHORT = 21;
const THREAD_NUMBER: Datum = { reads: UNKNOWN.reads, index: { stride: 1, per: "thread" } };

export interface Call {
  callee: Callee;
  receiver: Datum;
  args: Datum[];
  frame: Frame;
  site: Site;
}

export function walkCreation(walker: Walker, [, callee, outerTerm, argTerms, classId]: NewTerm, frame: Frame): Datum {
  frame.origin = undefined;
  const [outer, ...args] = walker.evaluateAll([outerTerm, ...argTerms], frame);
  const object = Object.assign(walker.newObject(), { classId, isCreated: true, creator: frame });
  walker.markLoops("works");
  walker.noteCreation();
  const before = walker.at.loop?.creations ?? 0;
  object.isUnderConstruction = true;
  if (outer.object) object.store(OUTER, outer.object);
  // An anonymous class's constructor passes its arguments on unseen.
  object.contents = args.flatMap(({ object: given }) =>
    given?.candidates.some((each) => isTask(walker, each)) ? given : [],
  );
  const constructor = callee && walker.sketches.targetOf(callee, object);
  if (callee?.role === "pool") object.threads = threadsOfPool(callee, args);
  else if (constructor && !callee.role) {
    const receiver = { object, reads: UNKNOWN.reads };
    const isWanted =
      object.contents.length > 0 ||
      isTask(walker, object) ||
      isWorthFollowing(walker, constructor, { receiver, args, frame });
    if (!isWanted || !follow(walker, constructor, object, args, frame)) unseen(walker);
  }
  object.isUnderConstruction = false;
  object.parts = (walker.at.loop?.creations ?? 0) - before;
  if (!constructor) for (const arg of args) walker.touch(arg.object);
  if (!constructor && !JDK.test(classId)) noteObstacle(walker);
  if (!constructor) object.threads ??= singleThreadAmong(args)?.object!.threads;
  return { object, reads: UNKNOWN.reads };
}

function isTask({ sketches }: Walker, { task, classId, contents }: HeapObject): boolean {
  if (task || contents?.length) return true;
  return classId !== undefined && ["run", "call"].some((name) => sketches.methodIn(classId, name, 0));
}

/** What a library makes of an executor with one thread is taken to have one too. */
function singleThreadAmong(args: Datum[]): Datum | undefined {
  return args.find(({ object }) => object?.threads === "one");
}

export function walkCall(walker: Walker, term: CallTerm, frame: Frame): Datum {
  const [, callee, receiverTerm, argTerms, at, runsFunctions] = term;
  const [receiver, ...args] = walker.evaluateAll([receiverTerm, ...argTerms], frame);
  if (receiver.object?.isSink) return UNKNOWN;
  const site = { method: frame.method, ...at };
  frame.site = frame.origin = site;
  if (!callee) noteUnresolved(walker, [receiver, ...args], frame, site);
  const result = callee ? dispatchCall(walker, { callee, receiver, args, frame, site }, runsFunctions) : unseen(walker);
  return result.object ? result : (singleThreadAmong(args) ?? result);
}

function dispatchCall(walker: Walker, call: Call, runsFunctions: CallTerm[5]): Datum {
  const { callee, receiver, args } = call;
  if (receiver.object?.handleOf) return throughHandle(walker, call, receiver.object.handleOf, args.slice(1));
  const offset = args.at(1)?.object?.handleOf;
  if (offset && callee.role === "order") return throughHandle(walker, call, offset, args.slice(2));
  return runsFunctions && !isOwnCode(walker, call) ? callBack(walker, call, runsFunctions) : invoke(walker, call);
}

/** A class that is itself a lock, a queue or an executor has its calls on `this` followed like any other. */
function isOwnCode({ sketches }: Walker, { callee, receiver, frame }: Call): boolean {
  if (receiver.object === undefined || receiver.object !== frame.self || callee.role === "start") return false;
  return sketches.targetOf(callee, receiver.object) !== undefined;
}

function invoke(walker: Walker, call: Call): Datum {
  const { callee, receiver, args, frame } = call;
  const { object } = receiver;
  if (object?.task && callee.isVirtual) return runTask(walker, object, args, frame) ?? unseen(walker);
  const target = walker.sketches.targetOf(callee, object) ?? namedTarget(walker, callee);
  const isGeneral = callee.role === "order" || callee.role === "put" || callee.role === "take";
  const isKnown = callee.role && !isOwnCode(walker, call) && !(isGeneral && target && !JDK.test(target.classId));
  const isWanted = !isKnown && target && isWorthFollowing(walker, target, call);
  const result = isWanted && follow(walker, target, object, args, frame);
  if (result) return result;
  noteUnfollowed(walker, call);
  if (callee.inLibrary || callee.role) noteInherited(walker, call);
  if (isKnown) return actOut(walker, call);
  if (isWanted) return unseen(walker);
  if (!JDK.test(callee.classId) && givesThreadNumber(callee)) return THREAD_NUMBER;
  if (!JDK.test(callee.classId) || RUNS_ANYTHING.test(callee.classId) || !callee.inLibrary) return unseen(walker);
  if (INPUT_OUTPUT.test(callee.classId)) walker.markLoops("isSlow");
  walker.markLoops("works");
  if (givesCurrentThread(callee)) return { reads: UNKNOWN.reads, isCurrentThread: true };
  if (receiver.isCurrentThread && givesThreadNumber(callee)) return THREAD_NUMBER;
  return dependingOn([receiver, ...args]);
}

/** Of several targets, the one that the call names stands for all. The others may hold a fence. */
function namedTarget(walker: Walker, callee: Callee): MethodSummary | undefined {
  const named = callee.isVirtual && !callee.role ? walker.sketches.namedBy(callee) : undefined;
  if (named) unseenFence(walker);
  return named;
}

/** Away from threads, only what stays with the object, or has a sync flag itself, can tell anything. */
function isWorthFollowing(
  walker: Walker,
  target: MethodSummary,
  { receiver, args, frame }: Omit<Call, "callee" | "site">,
): boolean {
  if (walker.at.nearThreads || walker.starters.has(target) || args.some(({ object }) => object?.task)) return true;
  if (mayBeSettingUp(walker, target, [receiver, ...args], frame)) return true;
  const { object } = receiver;
  const isClose =
    target.unit === frame.method.unit || [receiver, ...args].some((each) => frame.self && each.object === frame.self);
  if (isClose)
    return (
      walker.leading.has(target) ||
      target.sketch.size <= SHORT ||
      (walker.at.locks.length > 0 && writesFields(target)) ||
      target.heading.kind === "constructor"
    );
  const isTracked = !!object && (object.isCreated || !object.base.birth);
  // A double check needs to know what the constructor writes.
  return isTracked && (target.sketch.syncFlags !== 0 || (object.isUnderConstruction && walker.at.locks.length > 0));
}

function follow(
  walker: Walker,
  method: MethodSummary,
  self: HeapObject | undefined,
  args: Datum[],
  caller: Frame,
  creator?: Frame,
): Datum | undefined {
  const isSpent = walker.budget-- <= 0 && (walker.at.nearThreads || !walker.starters.has(method));
  if (isSpent || caller.depth >= DEEPEST) return undefined;
  for (let frame: Frame | undefined = caller; frame; frame = frame.caller)
    if (frame.method === method) return undefined;
  return walker.run(method, method.isStatic ? undefined : (self ?? walker.newObject()), args, caller, creator);
}

/** Runs a lambda or a method reference. */
export function runTask(walker: Walker, { task }: HeapObject, args: Datum[], frame: Frame): Datum | undefined {
  if (!task) return undefined;
  if (task.kind === "lambda") return follow(walker, task.method, task.frame.self, args, frame, task.frame);
  const { callee } = task;
  const isUnbound = !task.receiver && args.length > callee.parameters.length;
  const receiver = isUnbound ? args[0] : { object: task.receiver, reads: UNKNOWN.reads };
  const { line, regions } = frame.method.heading;
  const site = { method: frame.method, line, column: regions[0].column, length: 0 };
  return invoke(walker, { callee, receiver, args: args.slice(isUnbound ? 1 : 0), frame, site });
}

/** Code that is not seen may do anything, and so may order accesses. */
export function unseen(walker: Walker, kind?: "acquire" | "release"): Datum {
  unseenFence(walker, kind);
  walker.markLoops("isSlow");
  walker.markLoops("works");
  return UNKNOWN;
}

function unseenFence(walker: Walker, kind?: "acquire" | "release"): void {
  walker.fence(kind);
  noteObstacle(walker);
}

function throughHandle(
  walker: Walker,
  { callee, args, site, frame }: Call,
  variable: Variable,
  values: Datum[],
): Datum {
  const object = args.at(0)?.object ?? walker.newObject();
  const reads = HANDLE_METHODS.onlyWrites.test(callee.name) ? [] : [walker.access(variable, object, site, true)];
  if (!HANDLE_METHODS.onlyReads.test(callee.name)) {
    const stored = values.at(-1) ?? UNKNOWN;
    const write = walker.access(variable, object, site, true, stored);
    const expectsOld = values[0]?.reads.some((read) => read.variable === variable && read.object === object);
    for (const use of [...reads, write]) use.isHandled = true;
    write.advances ||= HANDLE_METHODS.advances.test(callee.name) || (expectsOld && !stored.constant);
    if (stored.object) object.store(variable.key, stored.object);
    noteWrite(walker, write, frame);
  }
  noteObstacle(walker);
  return { object: HANDLE_METHODS.givesValue.test(callee.name) ? object.load(variable.key) : undefined, reads };
}

/** A stream gathers its functions, and runs them at its end. */
function callBack(walker: Walker, call: Call, runs: NonNullable<CallTerm[5]>): Datum {
  const { callee, receiver, args, frame } = call;
  const source = receiver.object;
  noteUnfollowed(walker, call);
  const tasks = [
    ...(source?.isStream ? source.contents! : []),
    ...args.flatMap(({ object }) => (object?.isStream ? object.contents! : object?.task ? object : [])),
  ];
  const isParallel =
    callee.role === "parallel" ||
    (!!source?.isStream && source.threads === "several" && !RUNS_IN_ORDER.test(callee.name));
  if (runs === "later") {
    const object = Object.assign(walker.newObject(), { isStream: true, contents: tasks });
    if (isParallel) object.threads = "several";
    return { object, reads: UNKNOWN.reads };
  }
  if (isParallel) {
    join(walker, startTasks(walker, call, tasks, { isMany: true, repeats: true }));
    return UNKNOWN;
  }
  if (!UNSYNCHRONIZED.test(source?.classId ?? "") && !source?.isStream) walker.fence();
  const given = [{ object: source?.isStream ? undefined : source?.at(ELEMENT), reads: UNKNOWN.reads }];
  const runAll = (): void => tasks.forEach((task) => void (runTask(walker, task, given, frame) ?? unseen(walker)));
  if (runs === "repeatedly") walker.repeat(undefined, runAll);
  else runAll();
  return UNKNOWN;
}

function actOut(walker: Walker, call: Call): Datum {
  const { callee, receiver, args } = call;
  const { object } = receiver;
  const given = args.flatMap((arg) => arg.object ?? []);
  const result = (shape: Partial<HeapObject>): Datum => ({
    object: Object.assign(walker.newObject(), { isCreated: true }, shape),
    reads: UNKNOWN.reads,
  });
  if (callee.name.endsWith("Fence")) walker.at.trace.barriers.push(walker.step++);
  if (receiver.source && ATOMICS.has(plainName(callee.classId)) && !ATOMIC_METHODS.onlyReads.test(callee.name)) {
    const advances = ATOMIC_METHODS.advances.test(callee.name);
    walker.at.trace.wrapped.push({ ...receiver.source, isWrite: true, isAtomic: true, stored: UNKNOWN, advances });
  }
  if (callee.role !== "take" && callee.role !== "put") noteObstacle(walker);
  if (ATOMIC_METHODS.swaps.test(callee.name)) noteHandover(walker, call, args.at(-1));
  const index = noteAtomicCall(walker, call);
  switch (callee.role) {
    case "wrap":
      // `super(task)` has the thread as its receiver.
      if (callee.name === "<init>" && object) object.contents = given;
      return result({ contents: given });
    case "pool":
      return result({ threads: threadsOfPool(callee, args) });
    case "parallel":
      return result({ isStream: true, threads: "several", contents: [] });
    case "start":
      for (const thread of object?.candidates ?? []) thread.traces = startTasks(walker, call, [thread], {});
      return receiver;
    case "spawn": {
      // After a stage that is not known, any earlier task may be over.
      if (object && !object.traces && callee.name.endsWith("Async")) join(walker, undefined);
      // A future's stages come one after another.
      const executor = args.length > 1 ? args.at(-1)!.object : undefined;
      const earlier = [object, ...given].flatMap((stage) => stage?.traces ?? []);
      const started = startTasks(walker, call, given.filter(({ task, classId }) => task ?? classId).slice(0, 1), {
        executor: executor?.task ? undefined : executor,
        after: earlier,
      });
      return result({ traces: [...earlier, ...started] });
    }
    case "submit":
    case "invoke": {
      if (object) walker.executors.noteCall(callee, object);
      const tasks = given.slice(0, callee.role === "submit" ? 1 : undefined);
      const traces = startTasks(walker, call, tasks, { executor: object });
      if (callee.role === "invoke") join(walker, traces);
      return result({ traces });
    }
    case "join":
      join(walker, object?.traces);
      return UNKNOWN;
    case "lock":
      walker.lock(object ?? walker.newObject());
      return UNKNOWN;
    case "unlock":
      walker.unlock(object);
      return UNKNOWN;
    case "view":
      return receiver;
    case "spin":
      walker.markLoops("spins");
      return UNKNOWN;
    case "sleep":
      walker.markLoops("isSlow");
      return UNKNOWN;
    case "put":
    case "take":
      return useContainer(walker, call);
    case "block":
      return unseen(walker);
    default:
      walker.fence();
      walker.markLoops("works");
      return index ? { reads: UNKNOWN.reads, index } : UNKNOWN;
  }
}

/** A collection whose class is not known may be a concurrent one. */
function useContainer(walker: Walker, call: Call): Datum {
  const { callee, receiver, args } = call;
  const { object } = receiver;
  if (callee.role === "take") noteHandover(walker, call);
  if (!UNSYNCHRONIZED.test(object?.classId ?? callee.classId)) {
    walker.fence();
    if (callee.role === "put") noteObstacle(walker);
  }
  walker.markLoops("works");
  if (mayBlock(callee.name, args.length)) walker.markLoops("isSlow");
  const value = args.at(elementArgument(callee.name));
  if (callee.role === "put" && value?.object) {
    object?.store(ELEMENT, value.object);
    noteHandover(walker, call, value);
  }
  if (GIVES_VIEW.test(callee.name)) return { object, reads: UNKNOWN.reads };
  const index = callee.name === "next" ? nextIndex(walker) : callee.name === "get" ? args[0]?.index : undefined;
  return { object: object?.at(ELEMENT), reads: UNKNOWN.reads, cell: cellAt(object, index) };
}
