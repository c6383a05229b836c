/** What code does with a value that it has loaded: through locals, into the methods that it calls, and out of getters. */
import { type CallEvent, ELEMENT, type FlowEvent, isAccess, type Origin } from "../flow/graph";
import type { MethodSummary } from "../index/summary";
import { onlyReadsArgument } from "../jdk/collections";
import { callsOf } from "./callers";
import type { RuleContext, Use } from "./context";
import { soleTarget } from "./work";

export interface ValueUse extends Pick<Use<FlowEvent>, "method" | "event" | "heat"> {
  /** `call`, `field` and `element` reach into it. A library only reads what is `copied`. The last three let it go. */
  how: "call" | "field" | "element" | "copied" | "returned" | "passed" | "stored";
  /** Of its event. */
  index: number;
}

const MAX_CALLS_DEEP = 3;

export function isEscape({ how }: ValueUse): boolean {
  return how === "returned" || how === "passed" || how === "stored";
}

function holds(origins: Origin[] | undefined, value: Origin): boolean {
  if (typeof value !== "object" || !("parameter" in value)) return origins?.includes(value) ?? false;
  return !!origins?.some(
    (each) => typeof each === "object" && "parameter" in each && each.parameter === value.parameter,
  );
}

export function usesOfResult(context: RuleContext, start: MethodSummary, result: number): ValueUse[] {
  const found: ValueUse[] = [];
  function follow(method: MethodSummary, value: Origin, depth: number): void {
    const add = (how: ValueUse["how"], index: number): void => {
      // A direct call into a library has no odds of its own.
      const heat = context.heatAt(method, index) || context.heatAt(start, result);
      found.push({ how, method, index, event: method.events[index], heat });
    };
    const pass = (event: CallEvent, index: number, parameter: number): void => {
      const target = depth < MAX_CALLS_DEEP ? soleTarget(context, method, index) : undefined;
      if (target && parameter < target.heading.parameters.length) follow(target, { parameter }, depth + 1);
      else add(onlyReadsArgument(event.callee?.classId ?? "", event.name) ? "copied" : "passed", index);
    };
    method.events.forEach((event, index) => {
      if (isAccess(event)) {
        if (holds(event.object, value)) add(event.field.name === ELEMENT ? "element" : "field", index);
        if (holds(event.value, value)) add("stored", index);
      } else if (!event.isInner) {
        if (holds(event.receiver, value)) add("call", index);
        event.args.forEach((arg, parameter) => holds(arg, value) && pass(event, index, parameter));
      }
    });
    if (!holds(method.returns, value)) return;
    const isGetter = depth === 0;
    // Further out, the callers that get it are not followed.
    found.push({
      how: isGetter ? "returned" : "passed",
      method: start,
      index: result,
      event: start.events[result],
      heat: 0,
    });
    if (isGetter) for (const [caller, index] of callsOf(context, method)) follow(caller, index, 1);
  }
  follow(start, result, 0);
  return found;
}

/** Of all that some reads give. */
export function usesOfReads(context: RuleContext, reads: Use[]): ValueUse[] {
  return reads.flatMap(({ method, event }) => usesOfResult(context, method, method.events.indexOf(event)));
}

export function nameOf({ event }: ValueUse): string {
  return isAccess(event) ? event.field.name : event.name;
}
