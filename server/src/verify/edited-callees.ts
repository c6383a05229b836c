/** Finds the methods that can't be scored with their calls, because a callee has been edited since the run. */
import { group } from "d3-array";
import type { MethodReport } from "../protocol/report";
import { type RecordedMethod, type Recording, STEP_FIELD, STEP_PUT } from "../profile/recording";
import { recordedKey, type ScoredFields, tracesOf } from "./steps";

export interface EditedMethod {
  method: MethodReport;
  recorded: RecordedMethod;
  /** The accesses that ran and that its source no longer has, as step keys. */
  removed: string[];
}

/** Errs towards too many: a recording names neither a callee's parameters nor the class that it is inherited from. */
function callersIn({ methods }: Recording): Map<RecordedMethod, RecordedMethod[]> {
  const ran = methods.filter(({ calls }) => calls > 0);
  const byName = group(ran, ({ name }) => name);
  const declared = group(ran, (method) => `${method.class} ${method.name}`);
  const recordedClasses = new Set(methods.map((method) => method.class));
  const targetsOf = (owner: string, name: string): RecordedMethod[] =>
    declared.get(`${owner} ${name}`) ?? ((recordedClasses.has(owner) && byName.get(name)) || []);
  const callers = new Map(ran.map((method): [RecordedMethod, RecordedMethod[]] => [method, []]));
  for (const method of ran) {
    for (const call of method.events) {
      if (call.kind !== "call" || call.count === 0) continue;
      const callees = (call.receivers ?? [call]).flatMap((owner) => targetsOf(owner.class, call.name));
      for (const callee of new Set(callees)) callers.get(callee)!.push(method);
    }
    // A lambda is often called by library code, which is not recorded.
    const enclosing = /^lambda\$(.*)\$\d+$/.exec(method.name)?.[1].replace(/^new$/, "<init>");
    callers.get(method)!.push(...(declared.get(`${method.class} ${enclosing}`) ?? []));
  }
  return callers;
}

/** For each method, the removed accesses of all that it called, however deep. */
function removedBelow(recording: Recording, edited: EditedMethod[]): Map<RecordedMethod, Set<string>> {
  const callers = callersIn(recording);
  const below = new Map<RecordedMethod, Set<string>>();
  for (const { recorded, removed } of edited) {
    const reached = new Set([recorded]);
    for (const method of reached) {
      for (const caller of callers.get(method) ?? []) reached.add(caller);
      if (!below.has(method)) below.set(method, new Set());
      for (const key of removed) below.get(method)!.add(key);
    }
  }
  return below;
}

/** Either the chain takes in an edited method, or the traces have an access that a callee has since lost. */
export function callsEditedIn(
  recording: Recording,
  edited: EditedMethod[],
  scored: ScoredFields,
): (chain: MethodReport, recorded: RecordedMethod) => boolean {
  if (edited.length === 0) return () => false;
  const below = removedBelow(recording, edited);
  const places = new Set(
    edited.map(({ method }) => `${method.file} ${method.label} ${(method.nameSpan ?? method).line}`),
  );
  const keyOf = (step: number): string =>
    recordedKey(step & STEP_PUT ? "put" : "get", recording.fields[Math.floor(step / STEP_FIELD)]);
  return ({ calls }, recorded) => {
    if (
      calls.some(({ target, gap }) => target && !gap && places.has(`${target.file} ${target.label} ${target.line}`))
    ) {
      return true;
    }
    const removed = below.get(recorded);
    if (!removed) return false;
    const traced = new Set(tracesOf(recorded, scored).flatMap(({ steps }) => steps));
    return [...traced].some((step) => removed.has(keyOf(step)));
  };
}
