/** Notes the accesses that the JDK's methods make to a volatile field which a class of the sources may inherit. */
import { ATOMIC_METHODS } from "../jdk/atomics";
import { INHERITED_FIELDS } from "../jdk/inherited-fields";
import { isThreadClass } from "../jdk/threads";
import type { Call } from "./calls";
import type { HeapObject } from "./heap";
import { UNKNOWN } from "./trace";
import type { Walker } from "./walker";

function targetOf({ at, sketches }: Walker, { callee, receiver }: Call): HeapObject | undefined {
  if (!receiver.isCurrentThread && callee.name !== "interrupted") return receiver.object;
  const task = at.trace.start?.task;
  return task?.classId && sketches.program.classById(task.classId)?.ancestors.some(isThreadClass) ? task : undefined;
}

export function noteInherited(walker: Walker, call: Call): void {
  const { callee, site, frame } = call;
  const ancestors = walker.sketches.program.classById(callee.classId)?.ancestors ?? [callee.classId];
  const classId = ancestors.find((id) => INHERITED_FIELDS.has(id));
  const object = classId && targetOf(walker, call);
  if (!object) return;
  const { name, type, reads, writes } = INHERITED_FIELDS.get(classId)!;
  const isWrite = !reads.test(callee.name);
  if (isWrite && !writes.test(callee.name)) return;
  const flags = { isReference: type === "reference", isFinal: false, isVolatile: true, isStatic: false };
  const variable = walker.sketches.variable({ class: classId, classId, name, type, ...flags });
  const use = walker.newUse(variable, object, site, true, isWrite ? UNKNOWN : undefined);
  if (frame.isTesting && ATOMIC_METHODS.compares.test(callee.name)) use.isRetried = true;
  use.trace.inherited.push(use);
}
