/** Where a caller tests the result of a call at once, a `return null`, `true` or `false` in the callee decides the test. */
import type { FlowNode } from "../../index/summary";
import { HINTED, RARE } from "../../odds/odds";
import type { Frame } from "./frame";
import { isModel } from "./models";
import type { World } from "./targets";

type Result = NonNullable<FlowNode["result"]>;

/** The piece that each result leads to. */
export type Ways = Partial<Record<Result, number>>;

/** `starts` are the pieces of the caller's nodes. `p` are the test's odds for all other returns. */
export function threadingOf(
  world: World,
  frame: Frame,
  node: FlowNode,
  event: number,
  starts: number[],
): { ways: Ways; p: number[] } | undefined {
  const { guard, next, branch } = node;
  if (guard?.left !== event || node.events.at(-1) !== event || (guard.operator !== "==" && guard.operator !== "!="))
    return undefined;
  // What was measured or stated of the test counts for more than a guess in the callee.
  if (
    (world.useProfile && frame.method.profile?.status === "measured") ||
    (branch?.reason === HINTED && !isModel(frame.method))
  )
    return undefined;
  const { right, operator } = guard;
  const constant = typeof right === "object" && "constant" in right ? right.constant : undefined;
  if (constant !== null && (constant !== true || branch?.kind === "loop")) return undefined;
  const equal = operator === "==" ? 0 : 1;
  const edges = constant === null ? { null: equal } : { true: equal, false: 1 - equal };
  const decided = [0, 0];
  for (const outcome of frame.outcomes.get(event)!) {
    for (const { result, visits } of outcome.kind === "follow" && !outcome.frame.isReentered ? outcome.frame.nodes : [])
      if (result && edges[result] !== undefined) decided[edges[result]] += outcome.p * visits;
  }
  if (decided[0] + decided[1] === 0 || next.some((to) => starts[to] < 0)) return undefined;
  const left = node.p.map((p, edge) => Math.max(RARE, p - decided[edge]));
  // A method that spells out its `return null` hardly ever returns one in another way.
  const share = constant === null ? RARE : left[equal] / (left[0] + left[1]);
  return {
    ways: Object.fromEntries(Object.entries(edges).map(([result, edge]) => [result, starts[next[edge as number]]])),
    p: equal === 0 ? [share, 1 - share] : [1 - share, share],
  };
}
