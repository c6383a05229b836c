/** Loops that go from object to object. That is where a smaller or flatter object saves cache misses. */
import { group } from "d3-array";
import { ELEMENT, type FlowEvent, isAccess } from "../flow/graph";
import type { MethodSummary } from "../index/summary";
import { isStep } from "./instances";
import { heatOf, type RuleContext, type Use } from "./context";
import { isCallOnThis } from "./loop-weights";
import { soleTarget } from "./work";

/** Of some accesses, those that such loops must make. */
const MIN_SCANNED = 0.5;

type Scan = Omit<Use<FlowEvent>, "visits">;

/** The busiest loop that takes another object at each pass, if such loops are what makes some accesses hot. */
export function scanOf(context: RuleContext, hotUses: Use[]): Scan | undefined {
  const byAccess = new Map<FlowEvent, Use>(hotUses.map((use) => [use.event, use]));
  const onThis = group(
    hotUses.filter(({ event }) => event.object[0] === "this"),
    ({ method }) => method,
  );
  const scanned = new Set<Use>();
  let busiest: Scan | undefined;
  for (const { method, index } of stepsThroughObjects(context)) {
    const event = method.events[index];
    const uses = isAccess(event)
      ? [byAccess.get(event) ?? []].flat()
      : withHelpers(context, soleTarget(context, method, index)).flatMap((each) => onThis.get(each) ?? []);
    const heat = uses.length > 0 ? context.heatAt(method, index) : 0;
    if (!context.isHot(heat)) continue;
    for (const use of uses) scanned.add(use);
    if (heat > (busiest?.heat ?? 0)) busiest = { method, event, heat };
  }
  // One busy object stays in the cache at any size.
  return heatOf([...scanned]) >= MIN_SCANNED * heatOf(hotUses) ? busiest : undefined;
}

/** A method, and all that it calls on the same object. */
export function withHelpers(context: RuleContext, first: MethodSummary | undefined): MethodSummary[] {
  if (!first) return [];
  return context.memo(withHelpers, first, () => {
    const all = new Set([first]);
    for (const method of all)
      method.events.forEach((event, index) => {
        const helper = isCallOnThis(event) && soleTarget(context, method, index);
        if (helper) all.add(helper);
      });
    return [...all];
  });
}

/** The events in loops whose object is another one at each pass. */
function stepsThroughObjects(context: RuleContext): { method: MethodSummary; index: number }[] {
  return context.memo(stepsThroughObjects, undefined, () =>
    context.methods.flatMap((method) =>
      (method.loops ?? []).flatMap(({ events }) => {
        const loop = new Set(events);
        return events.filter((index) => takesAnother(method, loop, index)).map((index) => ({ method, index }));
      }),
    ),
  );
}

/** Its object is an array's element, the next link, or what a library gives in the loop. */
function takesAnother(method: MethodSummary, loop: Set<number>, index: number): boolean {
  const event = method.events[index];
  const origins = isAccess(event) ? event.object : event.receiver;
  if (origins.length > 1 && origins.includes("other")) return true;
  return origins.some((origin) => {
    const source = typeof origin === "number" && loop.has(origin) ? method.events[origin] : undefined;
    if (source && isAccess(source)) return source.field.name === ELEMENT || isStep(method, source);
    return source?.callee?.inLibrary === true && !source.creates;
  });
}
