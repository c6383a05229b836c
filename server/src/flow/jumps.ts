/** Ways out of statements: `break`, `continue`, `yield`, `return` and exceptions, with a copy of `finally` for each. */
import type { Catch, Step, Throw } from "../resolve/resolved";
import type { Edge } from "./graph";
import type { Lowering } from "./lowering";
import type { Source } from "./origins";
import { lowerStep } from "./steps";

/** The statements around the current one, innermost first. */
export type Frame = { outer: Frame | undefined } & (
  | { kind: "loop"; labels: string[]; end: number; next: number; wasLeft: boolean }
  | { kind: "switch"; end: number }
  | { kind: "switchExpression"; end: number; results: Source[] }
  | { kind: "label"; label: string; end: number }
  | { kind: "catch"; clauses: { clause: Catch; block: number }[]; dispatch?: number }
  | { kind: "finally"; step: Step; copies: Map<number | string, number> }
);

type FinallyFrame = Frame & { kind: "finally" };

export function inFrame(flow: Lowering, frame: Frame | undefined, emit: () => void): void {
  const resume = flow.frame;
  flow.frame = frame;
  emit();
  flow.frame = resume;
}

export function findFrame(flow: Lowering, isWanted: (frame: Frame) => boolean): Frame | undefined {
  let frame = flow.frame;
  while (frame && !isWanted(frame)) frame = frame.outer;
  return frame;
}

/** The copy of a `finally` for one way out: a block, or a kind of exception. A shared copy would invent paths. */
function finallyCopy(flow: Lowering, frame: FinallyFrame, wayOut: number | string, thenEmit: () => void): number {
  let copy = frame.copies.get(wayOut);
  if (copy === undefined) {
    frame.copies.set(wayOut, (copy = flow.graph.newBlock()));
    flow.graph.detour(copy, typeof wayOut === "string", () =>
      inFrame(flow, frame.outer, () => {
        lowerStep(flow, frame.step);
        thenEmit();
      }),
    );
  }
  return copy;
}

/** Jumps to a block that belongs to the frame `stop`, through each `finally` on the way. */
export function leave(flow: Lowering, stop: Frame | undefined, to: number): void {
  if (flow.graph.current === undefined) return;
  for (let frame = flow.frame; frame && frame !== stop; frame = frame.outer) {
    if (frame.kind === "loop") frame.wasLeft = true;
    if (frame.kind === "finally") return flow.graph.jump(finallyCopy(flow, frame, to, () => leave(flow, stop, to)));
  }
  flow.graph.jump(to);
}

const THROWABLE = "java.lang.Throwable";

/** Where an exception of unknown type goes, if the method has any handler for it. */
export function handlerFor(flow: Lowering, from: Frame | undefined): number | undefined {
  const { graph } = flow;
  let frame = from;
  while (frame && frame.kind !== "catch" && frame.kind !== "finally") frame = frame.outer;
  if (!frame) return undefined;
  const { outer } = frame;
  if (frame.kind === "finally") {
    return finallyCopy(flow, frame, "exception", () => {
      if (graph.current !== undefined) graph.jump(handlerFor(flow, outer) ?? graph.abort);
    });
  }
  if (frame.dispatch === undefined) {
    const edges = frame.clauses.map(({ block }): Edge => ({ to: block, kind: "normal" }));
    const onward = frame.clauses.some(({ clause }) => clause.types.includes(THROWABLE))
      ? undefined
      : handlerFor(flow, outer);
    if (onward !== undefined) edges.push({ to: onward, kind: "exception" });
    const branch = flow.describe("exception", frame.clauses[0].clause.at);
    graph.detour((frame.dispatch = graph.newBlock()), true, () => graph.branch(edges, branch));
  }
  return frame.dispatch;
}

/** Follows a `throw` to the clauses that can catch it. */
export function propagate(flow: Lowering, thrown: Pick<Throw, "types" | "exact">): void {
  const { graph } = flow;
  for (let frame = flow.frame; frame && graph.current !== undefined; frame = frame.outer) {
    if (frame.kind === "loop") frame.wasLeft = true;
    if (frame.kind === "finally") {
      // With no catch further out, every exception takes the same way.
      const isCaughtLater = findFrame({ ...flow, frame }, ({ kind }) => kind === "catch") !== undefined;
      if (!isCaughtLater) {
        for (let outer = frame.outer; outer; outer = outer.outer) if (outer.kind === "loop") outer.wasLeft = true;
        return graph.jump(handlerFor(flow, frame)!);
      }
      return graph.jump(finallyCopy(flow, frame, `${thrown.types[0]} ${thrown.exact}`, () => propagate(flow, thrown)));
    }
    if (frame.kind !== "catch") continue;
    const sure = frame.clauses.findIndex(({ clause }) =>
      clause.types.some((type) => thrown.types.includes(type) || type === THROWABLE),
    );
    const possible = frame.clauses.filter(
      ({ clause }, index) =>
        index === sure || (!thrown.exact && (sure < 0 || index < sure) && clause.supertypes.includes(thrown.types[0])),
    );
    if (possible.length === 0) continue;
    const targets = possible.map(({ block }) => block);
    const onward = sure < 0 ? graph.newBlock() : undefined;
    if (onward !== undefined) targets.push(onward);
    graph.branch(
      targets.map((to) => ({ to, kind: "normal" })),
      flow.describe("exception", possible[0].clause.at),
    );
    if (onward !== undefined) graph.enter(onward);
  }
  graph.jump(graph.abort);
}
