/** Starts and joins traces. */
import { TASK_BODIES, wrapsTask } from "../jdk/threads";
import type { MethodSummary } from "../index/summary";
import { type Call, runTask, unseen } from "./calls";
import type { HeapObject } from "./heap";
import { type Frame, loopsOf, newTrace, type Start, type Trace } from "./trace";
import type { Walker } from "./walker";

/** Many entries can lead to one task, and a few traces of it show all that more would. */
const MAX_ALIKE = 3;

/** The functions and the `Runnable`s in some threads, futures or lists of them. */
function bodiesIn(walker: Walker, holders: HeapObject[]): Map<HeapObject, MethodSummary | undefined> {
  const bodies = new Map<HeapObject, MethodSummary | undefined>();
  const all = new Set(holders);
  for (const object of all) {
    const { task, classId } = object;
    const own = TASK_BODIES.map((name) => classId && walker.sketches.methodIn(classId, name, 0)).find(Boolean);
    if (task)
      bodies.set(object, task.kind === "lambda" ? task.method : walker.sketches.targetOf(task.callee, task.receiver));
    else if (own && !wrapsTask(own.classId)) bodies.set(object, own);
    else for (const inner of [...(object.contents ?? []), ...object.candidates]) all.add(inner);
  }
  return bodies;
}

export function startTasks(
  walker: Walker,
  { site, frame }: Pick<Call, "site"> & Partial<Call>,
  holders: HeapObject[],
  how: Partial<Pick<Start, "executor" | "isMany" | "repeats" | "after">>,
): Trace[] {
  const started: Trace[] = [];
  for (const [object, method] of bodiesIn(walker, holders)) {
    const alike = (method && walker.started.get(method)) ?? 0;
    if (!method || alike >= MAX_ALIKE) continue;
    walker.started.set(method, alike + 1);
    const { trace: parent, branch, loop } = walker.at;
    const isMany = loop !== undefined || (object.birth?.loop !== undefined && holders[0] !== object);
    const start: Start = {
      parent,
      site,
      from: walker.step++,
      to: Infinity,
      branch,
      loop,
      isMany,
      repeats: false,
      task: object,
      ...how,
    };
    const trace = newTrace(method, start);
    // A new thread has a new stack, but one that starts itself is not walked again.
    const caller = frame && { ...frame, depth: 0 };
    const run = (): unknown =>
      object.task && caller
        ? runTask(walker, object, [], caller)
        : isRunning(frame, method) || walker.run(method, object, [], caller);
    walker.inTrace(trace, () => (start.repeats ? walker.repeat(undefined, run) : run()));
    started.push(trace);
  }
  walker.noteCreation();
  unseen(walker, "release");
  return started;
}

function isRunning(frame: Frame | undefined, method: MethodSummary): boolean {
  return frame !== undefined && (frame.method === method || isRunning(frame.caller, method));
}

/** Waiting for something that is not known is taken to end all that this trace has started. */
export function join(walker: Walker, known: Trace[] | undefined): void {
  const { trace, loop } = walker.at;
  const step = walker.step++;
  // An executor with one thread has finished its earlier tasks too.
  const isEarlier = ({ start }: Trace): boolean =>
    !!start?.executor &&
    walker.executors.hasOneThread(start.executor) &&
    known!.some((each) => each.start!.executor === start.executor && start.from < each.start!.from);
  for (const { start } of known ? [...known, ...walker.traces.filter(isEarlier)] : walker.traces) {
    if (start?.parent !== trace || start.to < step) continue;
    start.to = step;
    // Each pass of the loop ends the thread that it started.
    if (start.loop && !start.repeats && [...loopsOf(loop)].includes(start.loop)) start.isMany = false;
  }
  trace.firstJoin = Math.min(trace.firstJoin, step);
  unseen(walker, "acquire");
}
