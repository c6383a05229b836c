/** Lowers calls, with the exceptions that they may throw and the functions that a library calls back. */
import type { CallValue, Value } from "../resolve/resolved";
import type { Range } from "../syntax/ast";
import { handlerFor } from "./jumps";
import type { Lowering } from "./lowering";
import { OTHER, type Source } from "./origins";
import { functionOf, lowerReceiver, lowerValue } from "./values";

export function lowerCall(flow: Lowering, call: CallValue): readonly Source[] {
  const { graph, origins } = flow;
  const { name, callee, isImplicit, creates, at } = call;
  const receiver = origins.originsOf(lowerReceiver(flow, call.receiver));
  const args = call.args.map((arg) => origins.originsOf(lowerValue(flow, arg)));
  if (call.extra) lowerValue(flow, call.extra);
  if (graph.current === undefined) return OTHER;
  const { line, column, length } = flow.lines.span(at);
  const event = graph.emit({ kind: "call", name, callee, isImplicit, receiver, args, creates, line, column, length });
  if (callee?.inLibrary && call.runsFunctions && call.runsFunctions !== "later") lowerCallbacks(flow, call);
  mayThrow(flow, at);
  return [event];
}

/** The functions that a call is given, after those that the stream it is called on has gathered. */
function functionsOf(flow: Lowering, { receiver, args, name }: CallValue): Source[] {
  const gathered = (value: Value): Source[] =>
    value.kind === "call" && value.runsFunctions === "later" ? functionsOf(flow, value) : [];
  const given = (arg: Value): Source | Source[] =>
    arg.kind === "local" && name.startsWith("forEach")
      ? flow.origins.read(arg.local, flow.graph.current!)
      : (functionOf(flow, arg) ?? gathered(arg));
  return [...gathered(receiver), ...args.flatMap(given)];
}

function lowerCallbacks(flow: Lowering, call: CallValue): void {
  const { graph } = flow;
  const functions = functionsOf(flow, call);
  if (functions.length === 0) return;
  const emitAll = (): void => {
    for (const each of functions) {
      graph.emit({
        kind: "callback",
        name: call.name,
        receiver: flow.origins.originsOf([each]),
        args: [],
        ...flow.lines.span(call.at),
      });
    }
  };
  if (call.runsFunctions === "once") return emitAll();
  const repeats = call.runsFunctions === "repeatedly";
  const header = graph.continueInNewBlock();
  const [body, end] = [graph.newBlock(), graph.newBlock()];
  if (repeats) graph.blocks[header].loop = { body };
  graph.branch(
    [
      { to: body, kind: "normal" },
      { to: end, kind: "normal" },
    ],
    flow.describe(repeats ? "loop" : "condition", call.at),
  );
  graph.enter(body);
  emitAll();
  graph.jump(repeats ? header : end);
  graph.enter(end);
}

/** Exception edges are sparse: they leave only calls, and only inside a `try`. */
function mayThrow(flow: Lowering, at: Range): void {
  const { graph } = flow;
  const handler = handlerFor(flow, flow.frame);
  if (handler === undefined) return;
  const next = graph.newBlock();
  graph.branch(
    [
      { to: next, kind: "normal" },
      { to: handler, kind: "exception" },
    ],
    flow.describe("exception", at),
  );
  graph.enter(next);
}
