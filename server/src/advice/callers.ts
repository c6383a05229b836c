/** The call graph, backwards. */
import type { MethodSummary } from "../index/summary";
import { ownTargets } from "../predict/calls/targets";
import type { RuleContext } from "./context";

/** The calls that may reach a method, each as its caller and the index of its event. */
export function callsOf(context: RuleContext, callee: MethodSummary): [MethodSummary, number][] {
  const { methods, world } = context;
  const callers = context.memo(callsOf, undefined, () => {
    const all = new Map<MethodSummary, MethodSummary[]>();
    for (const caller of methods)
      for (const targets of ownTargets(world, caller))
        for (const { method } of targets === "unknown" ? [] : targets)
          if (method && all.get(method)?.at(-1) !== caller && !all.get(method)?.push(caller)) all.set(method, [caller]);
    return all;
  });
  return (callers.get(callee) ?? []).flatMap((caller) =>
    ownTargets(world, caller).flatMap((targets, index): [MethodSummary, number][] =>
      targets !== "unknown" && targets.some(({ method }) => method === callee) ? [[caller, index]] : [],
    ),
  );
}
