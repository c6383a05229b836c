/** Lowers statements. */
import type { Loop, Step, Throw, Try, Value } from "../resolve/resolved";
import { lowerChoice, lowerCondition } from "./conditions";
import { findFrame, type Frame, handlerFor, inFrame, leave, propagate } from "./jumps";
import { hintedProbability, type Lowering } from "./lowering";
import { constantOf, lowerValue } from "./values";

export function lowerStep(flow: Lowering, step: Step): void {
  const { graph } = flow;
  if (graph.current === undefined) return;
  switch (step.kind) {
    case "sequence":
      for (const each of step.steps) lowerStep(flow, each);
      return;
    case "evaluate":
      return void lowerValue(flow, step.value);
    case "return":
      flow.returned.push(...lowerValue(flow, step.value));
      if (graph.block) graph.block.ending = `return ${describeResult(step.value)}`;
      return leave(flow, undefined, graph.exit);
    case "yield": {
      const origins = lowerValue(flow, step.value);
      const frame = findFrame(flow, ({ kind }) => kind === "switchExpression");
      if (frame?.kind !== "switchExpression") return;
      frame.results.push(...origins);
      return leave(flow, frame, frame.end);
    }
    case "break":
    case "continue":
      return lowerJump(flow, step);
    case "throw":
      lowerValue(flow, step.value);
      return lowerThrow(flow, step);
    case "if": {
      const againstElse = hintedProbability(flow, step.elseKeyword);
      const hint = hintedProbability(flow, step.keyword) ?? (againstElse === undefined ? undefined : 1 - againstElse);
      return lowerChoice(
        flow,
        step.condition,
        hint,
        () => lowerStep(flow, step.then),
        () => lowerStep(flow, step.else),
      );
    }
    case "labeled": {
      const end = graph.newBlock();
      inFrame(flow, { kind: "label", label: step.label, end, outer: flow.frame }, () => lowerStep(flow, step.body));
      return graph.enter(end);
    }
    case "loop":
      return lowerLoop(flow, step);
    case "try":
      return lowerTry(flow, step);
    case "assert":
      return lowerAssert(flow, step);
  }
}

function describeResult(value: Value): string {
  const constant = constantOf(value);
  return constant === undefined || typeof constant === "number" ? value.kind : String(constant);
}

/** A jump with no target is no Java, and is passed over. */
function lowerJump(flow: Lowering, { kind, label }: Step & { kind: "break" | "continue" }): void {
  const frame = findFrame(flow, (each) => {
    if (each.kind === "loop") return label === undefined || (kind === "continue" && each.labels.includes(label));
    return (
      kind === "break" && (each.kind === "label" ? each.label === label : each.kind === "switch" && label === undefined)
    );
  });
  if (frame && "end" in frame)
    leave(flow, frame, kind === "continue" && frame.kind === "loop" ? frame.next : frame.end);
}

function lowerThrow(flow: Lowering, thrown: Pick<Throw, "types" | "exact">): void {
  const { graph } = flow;
  if (graph.current === undefined) return;
  graph.blocks[graph.current].ending = "throw";
  propagate(flow, thrown);
}

const ASSERTION_ERROR = { types: ["java.lang.AssertionError", "java.lang.Error"], exact: true };

function lowerAssert(flow: Lowering, { at, condition, message }: Step & { kind: "assert" }): void {
  const { graph } = flow;
  flow.isPlain = false;
  const [enabled, failed, end] = [graph.newBlock(), graph.newBlock(), graph.newBlock()];
  graph.branch(
    [
      { to: enabled, kind: "assertion" },
      { to: end, kind: "normal" },
    ],
    flow.describe("condition", at),
  );
  graph.enter(enabled);
  lowerCondition(flow, condition, { yes: end, no: failed, jumpsIf: true });
  graph.enter(failed);
  lowerValue(flow, message);
  lowerThrow(flow, ASSERTION_ERROR);
  graph.enter(end);
}

function lowerLoop(flow: Lowering, { keywords, testFirst, condition, body, update, count }: Loop): void {
  const { graph } = flow;
  const labels: string[] = [];
  for (let outer = flow.frame; outer?.kind === "label"; outer = outer.outer) labels.push(outer.label);
  // The header stays empty: it marks where each pass begins.
  const header = graph.continueInNewBlock();
  const [start, next, end] = [graph.newBlock(), graph.newBlock(), graph.newBlock()];
  const hint = keywords.map((keyword) => flow.hints.get(keyword.start)).find(Boolean);
  const stay = keywords.map((keyword) => hintedProbability(flow, keyword)).find(Boolean);
  // With no condition to put it on, the chance of going round again says how many trips there are.
  const impliedTrips = stay !== undefined && condition.kind === "fixed" ? 1 / (1 - stay) : undefined;
  graph.blocks[header].loop = { trips: hint?.kind === "trips" ? hint.count : impliedTrips, body: start };
  const tested = graph.blocks[graph.continueInNewBlock()];
  flow.origins.newVersions();

  if (testFirst) lowerCondition(flow, condition, { yes: start, no: end, jumpsIf: false, hint: stay, kind: "loop" });
  const storesBefore = count ? flow.origins.storesTo(count.counter) : 0;
  graph.enter(start);
  const frame: Frame = { kind: "loop", labels, end, next, wasLeft: false, outer: flow.frame };
  inFrame(flow, frame, () => lowerStep(flow, body));
  graph.enter(next);
  lowerStep(flow, update);
  if (count && tested.test && flow.origins.storesTo(count.counter) === storesBefore + 1)
    tested.test.trips = count.trips;
  if (testFirst) graph.jump(header);
  else lowerCondition(flow, condition, { yes: header, no: end, jumpsIf: true, hint: stay, kind: "loop" });

  if (!graph.isReached(end) && !frame.wasLeft && graph.isReached(next))
    graph.addEdge(header, { to: handlerFor(flow, flow.frame) ?? graph.exit, kind: "escape" });
  graph.enter(end);
}

function lowerTry(flow: Lowering, { body, catches, finally: finalizer }: Try): void {
  const { graph } = flow;
  const outer = flow.frame;
  flow.isPlain = false;
  flow.origins.newVersions();
  const start = graph.continueInNewBlock();
  const end = graph.newBlock();
  graph.continueInNewBlock();
  const finallyFrame = finalizer && ({ kind: "finally", step: finalizer, copies: new Map(), outer } satisfies Frame);
  const clauses = catches.map((clause) => ({ clause, block: graph.newBlock() }));
  const catchFrame: Frame | undefined =
    clauses.length > 0 ? { kind: "catch", clauses, outer: finallyFrame ?? outer } : undefined;
  const lowerPart = (frame: Frame | undefined, part: Step): void =>
    inFrame(flow, frame ?? outer, () => {
      lowerStep(flow, part);
      leave(flow, outer, end);
    });
  // Code with no call can still throw, so a handler that nothing has reached gets one edge, from the start.
  const reachFromStart = (frame: Frame): void =>
    graph.addEdge(start, { to: handlerFor(flow, frame)!, kind: "exception" });

  lowerPart(catchFrame ?? finallyFrame, body);
  if (catchFrame && clauses.some(({ block }) => !graph.isReached(block))) reachFromStart(catchFrame);
  for (const { clause, block } of clauses) {
    graph.enter(block);
    lowerPart(finallyFrame, clause.body);
  }
  if (finallyFrame?.copies.size === 0) reachFromStart(finallyFrame);
  graph.enter(end);
}
