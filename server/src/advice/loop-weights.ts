/**
 * The learned odds give a loop its usual length, which is a few passes. Advice matters where loops are long, so with no
 * profile and no hint, what a loop repeats counts for more: its own events, and the methods that it calls.
 */
import { type FlowEvent, isAccess } from "../flow/graph";
import { ownTargets, type World } from "../predict/calls/targets";
import type { MethodSummary } from "../index/summary";

const LOOP_WEIGHT = 8;
/** Of being in a pass, or of being a call's target. */
const MIN_CHANCE = 0.25;
const CALLS_DEEP = 2;

export class LoopWeights {
  private readonly events = new Map<MethodSummary, Set<number>>();
  private readonly called = new Set<MethodSummary>();

  constructor(
    private readonly world: World,
    methods: MethodSummary[],
  ) {
    for (const method of world.useProfile ? [] : methods) {
      const repeated = (method.loops ?? [])
        .filter(({ isHinted }) => !isHinted)
        .flatMap(({ events, chances }) => events.filter((_, at) => chances[at] >= MIN_CHANCE));
      if (repeated.length > 0) this.events.set(method, new Set(repeated));
    }
    let level = [...this.events].flatMap(([method, events]) => this.calleesOf(method, [...events]));
    for (let depth = 1; level.length > 0; depth++) {
      const fresh = [...new Set(level)].filter((method) => !this.called.has(method));
      for (const method of fresh) this.called.add(method);
      // A helper of the same object is part of its caller, however deep it lies.
      const isFollowed = (event: FlowEvent): boolean => depth < CALLS_DEEP || isCallOnThis(event);
      level = fresh.flatMap((method) =>
        this.calleesOf(
          method,
          usualEvents(method).filter((index) => isFollowed(method.events[index])),
        ),
      );
    }
  }

  of(method: MethodSummary, event: number): number {
    return this.called.has(method) || this.events.get(method)?.has(event) ? LOOP_WEIGHT : 1;
  }

  private calleesOf(method: MethodSummary, events: number[]): MethodSummary[] {
    const targets = ownTargets(this.world, method);
    return events
      .flatMap((event) => (targets[event] === "unknown" ? [] : targets[event]))
      .flatMap(({ method: callee, p }) => (callee && p >= MIN_CHANCE ? callee : []));
  }
}

export function isCallOnThis(event: FlowEvent): boolean {
  return !isAccess(event) && event.receiver.length === 1 && event.receiver[0] === "this";
}

function usualEvents({ nodes }: MethodSummary): number[] {
  return nodes.flatMap(({ events, visits }) => (visits >= MIN_CHANCE ? events : []));
}
