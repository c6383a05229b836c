/** One lowering for every kind of switch. */
import type { Switch } from "../resolve/resolved";
import { lowerCondition } from "./conditions";
import type { Edge } from "./graph";
import { type Frame, inFrame } from "./jumps";
import { hintedProbability, type Lowering } from "./lowering";
import type { Source } from "./origins";
import { lowerStep } from "./steps";
import { lowerValue } from "./values";

export function lowerSwitch(flow: Lowering, { selector, at, cases, isExpression, exhaustive }: Switch): Source[] {
  const { graph } = flow;
  lowerValue(flow, selector);
  const end = graph.newBlock();
  const results: Source[] = [];
  flow.isPlain = false;
  const matches = cases.map(({ labels, isDefault }): Edge => {
    const hints = labels.flatMap((label) => hintedProbability(flow, label) ?? []);
    return {
      to: graph.newBlock(),
      kind: isDefault ? "default" : "normal",
      hint: hints.length > 0 ? hints.reduce((a, b) => a + b) : undefined,
    };
  });
  /** Chooses among the cases from one on. A failed guard comes back here for the cases after its own. */
  const dispatch = (from: number): void => {
    const edges = matches.filter((_, index) => index >= from || cases[index].isDefault).map((edge) => ({ ...edge }));
    if (!exhaustive || edges.length === 0) edges.push({ to: end, kind: "default" });
    graph.branch(edges, flow.describe("switch", at));
  };
  dispatch(0);

  const outer = flow.frame;
  const frame: Frame = isExpression
    ? { kind: "switchExpression", end, results, outer }
    : { kind: "switch", end, outer };
  inFrame(flow, frame, () => {
    cases.forEach(({ onMatch, guard, body, fallsThrough }, index) => {
      const start = graph.newBlock();
      graph.jump(start);
      graph.enter(matches[index].to);
      if (onMatch) lowerValue(flow, onMatch);
      if (guard) {
        const failed = graph.newBlock();
        lowerCondition(flow, guard, { yes: start, no: failed, jumpsIf: true });
        if (graph.isReached(failed)) graph.detour(failed, true, () => dispatch(index + 1));
      }
      graph.enter(start);
      lowerStep(flow, body);
      if (!fallsThrough) graph.jump(end);
    });
  });
  graph.enter(end);
  return results;
}
