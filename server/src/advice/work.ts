/** What a piece of code costs, in loads that hit the cache, and whether the JIT must forget what it loaded before. */
import { isAcquiringRead, isCheap } from "../jdk/costs";
import { type CallEvent, type FlowEvent, isAccess, isFieldAccess } from "../flow/graph";
import { ownTargets } from "../predict/calls/targets";
import type { MethodSummary } from "../index/summary";
import type { RuleContext } from "./context";

export interface Work {
  cost: number;
  /** The chance that it makes a volatile or acquiring read. */
  acquires: number;
  /** The chance that it calls a method that is too large to inline. */
  callsOut: number;
}

const PLAIN: Work = { cost: 1, acquires: 0, callsOut: 0 };
/** The costs were measured for fields and calls, and take in their operands. */
const FREE: Work = { ...PLAIN, cost: 0 };
const ACQUIRE: Work = { ...PLAIN, acquires: 1 };
/** An atomic update, a lock, an allocation, a call with several targets, or anything unknown. */
const COSTLY: Work = { ...PLAIN, cost: 30 };
const CALL_COST = 4;
/** HotSpot inlines a hot method of up to 325 bytes, and an access or a call takes about five with its operands. */
const MAX_INLINED_EVENTS = 65;
const MAX_DEPTH = 3;

export function workOfEvent(context: RuleContext, method: MethodSummary, index: number, depth = 0): Work {
  const event = method.events[index];
  if (isAccess(event) ? !isFieldAccess(event) : event.isInner) return FREE;
  if (isAccess(event)) return !event.field.isVolatile ? PLAIN : event.kind === "get" ? ACQUIRE : COSTLY;
  if (event.creates) return COSTLY;
  const callee = soleTarget(context, method, index);
  if (!callee) return libraryWork(event);
  if (depth === MAX_DEPTH) return COSTLY;
  const work = workOfMethod(context, callee, depth + 1);
  const size = callee.events.filter((each) => !isAccess(each) || isFieldAccess(each)).length;
  return size > MAX_INLINED_EVENTS ? { ...work, cost: work.cost + CALL_COST, callsOut: 1 } : work;
}

export function soleTarget({ world }: RuleContext, method: MethodSummary, index: number): MethodSummary | undefined {
  const targets = ownTargets(world, method)[index];
  return targets !== "unknown" && targets.length === 1 ? targets[0].method : undefined;
}

function libraryWork({ callee }: CallEvent): Work {
  if (!callee) return COSTLY;
  if (isAcquiringRead(callee.classId, callee.name)) return ACQUIRE;
  return isCheap(callee.classId, callee.name) ? PLAIN : COSTLY;
}

function workOfMethod(context: RuleContext, method: MethodSummary, depth: number): Work {
  return context.memo(`work at depth ${depth}`, method, () => {
    if (method.failed || method.unknowns.length > 0 || method.nodes.some(({ visits }) => visits > 1.001)) return COSTLY;
    const visits = context.visitsOf(method);
    // The summary has no odds for a direct call into a library, so it counts as often as what comes before it.
    method.events.forEach((event, index) => (visits[index] ||= isFailure(event) ? 0 : (visits[index - 1] ?? 1)));
    return sumOf(
      method.events.map((_, index) => workOfEvent(context, method, index, depth)),
      visits,
    );
  });
}

function isFailure(event: FlowEvent): boolean {
  return !isAccess(event) && /(Exception|Error)(@|$)/.test(event.creates ?? "");
}

export function sumOf(parts: Work[], chances: number[]): Work {
  const weighted = (figure: keyof Work): number[] => parts.map((part, index) => part[figure] * chances[index]);
  const likeliest = (figure: keyof Work): number => weighted(figure).reduce((a, b) => Math.max(a, b), 0);
  const cost = weighted("cost").reduce((a, b) => a + b, 1);
  return { cost, acquires: likeliest("acquires"), callsOut: likeliest("callsOut") };
}
