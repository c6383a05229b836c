/** Lowers calls, with the exceptions that they may throw and the accesses that handles make for them. */
import { HANDLE_METHODS, HANDLE_TYPES } from "../jdk/atomics";
import type { CallValue, Field, Value } from "../resolve/resolved";
import type { Range } from "../syntax/ast";
import { lowerCallbacks } from "./callbacks";
import type { CallEvent } from "./graph";
import { noteVersions, versionOf } from "./guards";
import { handlerFor } from "./jumps";
import type { Lowering } from "./lowering";
import { OTHER, type Source } from "./origins";
import { emitAccess, lowerReceiver, lowerValue } from "./values";

export function lowerCall(flow: Lowering, call: CallValue): readonly Source[] {
  const { graph, origins } = flow;
  const { name, callee, isImplicit, creates, argTypes, at } = call;
  const versions: (number | undefined)[] = [];
  const [receiver, ...args] = [call.receiver, ...call.args].map((value, index) => {
    const sources = (index === 0 ? lowerReceiver : lowerValue)(flow, value);
    versions.push(versionOf(flow, value));
    return sources;
  });
  if (call.extra) lowerValue(flow, call.extra);
  if (graph.current === undefined) return OTHER;
  const loaded = lowerHandled(flow, call, args);
  const { line, column, length } = flow.lines.span(at);
  const event: CallEvent = {
    kind: "call",
    name,
    callee,
    isImplicit,
    receiver: origins.originsOf(receiver),
    args: args.map((arg) => origins.originsOf(arg)),
    argTypes,
    versions: undefined,
    creates,
    line,
    column,
    length,
  };
  const index = graph.emit(event);
  noteVersions(flow, event, versions);
  if (callee?.inLibrary && call.runsFunctions && call.runsFunctions !== "later") lowerCallbacks(flow, call, receiver);
  mayThrow(flow, at);
  return loaded ?? [index];
}

/** A `VarHandle` or an updater is the receiver. `Unsafe` takes an offset after the object. */
function targetOf({ handles }: Lowering, { callee, name, receiver, args, elements }: CallValue): Field | undefined {
  if (!callee || args.length === 0 || !HANDLE_METHODS.accesses.test(name) || !HANDLE_TYPES.test(callee.classId))
    return undefined;
  const fieldIn = (value: Value | undefined): Field | undefined =>
    value?.kind === "static"
      ? handles.findLast(({ holder }) => holder.name === value.field.name && holder.classId === value.field.classId)
          ?.field
      : undefined;
  return fieldIn(receiver) ?? fieldIn(args[1]) ?? (args.length > 1 ? elements : undefined);
}

/** Returns the value that the call gives, if that is the location's. */
function lowerHandled(flow: Lowering, call: CallValue, args: (readonly Source[])[]): readonly Source[] | undefined {
  const { name, at } = call;
  const field = targetOf(flow, call);
  if (!field) return undefined;
  const location = { field, at, isIndirect: true as const };
  const loaded = HANDLE_METHODS.onlyWrites.test(name) ? undefined : emitAccess(flow, location, args[0]);
  if (!HANDLE_METHODS.onlyReads.test(name)) emitAccess(flow, location, args[0], args.at(-1));
  return HANDLE_METHODS.givesValue.test(name) ? loaded : undefined;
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
