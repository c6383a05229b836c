/** One method as it runs inside the chain of another, with what its callers tell of its receiver and arguments. */
import type { AccessEvent, CallEvent, Callee, Constant, Origin } from "../../flow/graph";
import { isModelVariable } from "../../jdk/models";
import type { Call } from "../../protocol/report";
import type { FlowNode, MethodSummary } from "../../index/summary";
import type { Population } from "./dispatch";
import type { Fact } from "./facts";
import { isModel } from "./models";

export interface Frame {
  method: MethodSummary;
  /** With the branches that are decided cut to one side. */
  nodes: FlowNode[];
  /** What holds at each of its calls. */
  facts?: Map<CallEvent, Fact | undefined>;
  /** Its unlikely branches were cut too, to make it fit. */
  isCore?: true;
  /** A recursive call comes back to it. */
  isReentered?: true;
  /** The stores to models' variables. All frames of a chain share the list. */
  variables: { frame: Frame; store: AccessEvent; owner?: Known }[];
  /** It tells the frames of a chain apart. */
  serial: number;
  /** Absent from the method whose chain it is. */
  caller?: { frame: Frame; event: number };
  /** For a lambda: the frame that created it, whose `this` it shares. */
  creator?: Frame;
  /** It was reached through a method reference or a library, so its arguments are not the call's. */
  isIndirect: boolean;
  /** The classes that `this` may have, if its call has narrowed them. */
  population?: Population;
  depth: number;
  /** How often it is expected to run in one call of the outermost method. */
  runs: number;
  /** How often the chain holds it. Code between repeated tests is copied, with its calls. */
  copies: number;
  /** What becomes of each call, by its event. A call that is missing here accesses nothing that is shown. */
  outcomes: Map<number, Outcome[]>;
  /** In the outermost frame: the expected number of calls on library types that a class from the sources may receive. */
  libraryCalls?: number;
  /** In the outermost frame: about how many calls run code that is in no frame and no gap, such as a library's. */
  unseenCalls?: number;
  /** In the outermost frame: some of that code could not be resolved or read. */
  isIncomplete?: true;
}

export type Outcome = { p: number } & (
  | { kind: "follow"; frame: Frame }
  /** Recursion: back into a frame that is already running. */
  | { kind: "reenter"; frame: Frame }
  | { kind: "gap"; method?: MethodSummary; reason: NonNullable<Call["gap"]> }
);

export function rootFrame(method: MethodSummary, nodes: FlowNode[]): Frame {
  return {
    method,
    nodes,
    isIndirect: false,
    depth: 0,
    runs: 1,
    copies: 1,
    outcomes: new Map(),
    variables: [],
    serial: 0,
  };
}

export function callOf({ caller }: Frame): CallEvent | undefined {
  return caller?.frame.method.events[caller.event] as CallEvent | undefined;
}

/** Of a model's frame: the one that the sources called. */
export function outermostModel(frame: Frame): Frame {
  return isModel(frame.caller!.frame.method) ? outermostModel(frame.caller!.frame) : frame;
}

/** An origin, followed through parameters and results as far as the frames go. */
export type Known =
  | { kind: "this"; frame: Frame }
  /** A lambda's captured parameter has a negative index. */
  | { kind: "parameter"; frame: Frame; index: number }
  /** `event` is the call that returns it, if one does. */
  | { kind: "other"; frame: Frame; event?: number }
  | { kind: "loaded"; frame: Frame; event: number }
  | { kind: "new"; classId: string; frame: Frame; event: number }
  | { kind: "constant"; value: Constant }
  | { kind: "lambda"; method: MethodSummary; frame: Frame }
  | { kind: "reference"; callee: Callee };

/** `n = n.next()` leads from a call's result back to its receiver. */
const MAX_HOPS = 48;

export function trace(
  frame: Frame,
  origins: readonly Origin[],
  into: Known[] = [],
  budget = { hops: MAX_HOPS },
): Known[] {
  const other: Known = { kind: "other", frame };
  const call = callOf(frame);
  for (const origin of origins) {
    if (origin === "other" || budget.hops-- <= 0) into.push(other);
    else if (typeof origin === "number") traceResult(frame, origin, into, budget);
    else if (origin === "this") {
      if (frame.creator) trace(frame.creator, ["this"], into, budget);
      else if (!call) into.push({ kind: "this", frame });
      else if (call.creates) into.push({ kind: "new", classId: call.creates, ...frame.caller! });
      // `Box::area` is called on the first argument.
      else if (frame.isIndirect && call.args.length > frame.method.heading.parameters.length)
        trace(frame.caller!.frame, call.args[0], into, budget);
      else if (frame.isIndirect) into.push(other);
      else trace(frame.caller!.frame, call.receiver, into, budget);
    } else if ("parameter" in origin) {
      const given = frame.isIndirect || origin.parameter < 0 ? undefined : argumentAt(frame, call, origin.parameter);
      if (given) trace(frame.caller!.frame, given, into, budget);
      else into.push(call ? other : { kind: "parameter", frame, index: origin.parameter });
    } else if ("constant" in origin) into.push({ kind: "constant", value: origin.constant });
    else if ("reference" in origin) into.push({ kind: "reference", callee: origin.reference });
    else into.push({ kind: "lambda", method: frame.method.unit.methodAt(origin.lambda), frame });
  }
  return into;
}

function argumentAt({ method }: Frame, call: CallEvent | undefined, index: number): Origin[] | undefined {
  // The last parameter may be an array that varargs have filled.
  const { parameters } = method.heading;
  const mayBeSpread = index === parameters.length - 1 && parameters[index].endsWith("[]");
  return mayBeSpread ? call?.args[index]?.concat("other") : call?.args[index];
}

function traceResult(frame: Frame, index: number, into: Known[], budget: { hops: number }): void {
  const event = frame.method.events[index];
  if (event.kind === "get" && isModelVariable(event.field)) traceVariable(frame, event, into, budget);
  else if (event.kind === "get") into.push({ kind: "loaded", frame, event: index });
  else if (event.kind === "call" && event.creates)
    into.push({ kind: "new", classId: event.creates, frame, event: index });
  else {
    let followed = 0;
    for (const outcome of frame.outcomes.get(index) ?? []) {
      if (outcome.kind !== "follow") continue;
      trace(outcome.frame, outcome.frame.method.returns, into, budget);
      followed += outcome.p;
    }
    if (followed < 1 - 1e-9) into.push({ kind: "other", frame, event: index });
  }
}

function traceVariable(frame: Frame, { field, object }: AccessEvent, into: Known[], budget: { hops: number }): void {
  const owners = trace(frame, object, [], { hops: budget.hops });
  const isOwner = (known: Known): boolean =>
    known.kind === "new" &&
    owners.some((each) => each.kind === "new" && each.frame === known.frame && each.event === known.event);
  const stores = frame.variables.filter(
    (each) =>
      each.store.field.name === field.name &&
      isOwner((each.owner ??= trace(each.frame, each.store.object, [], { hops: budget.hops })[0])),
  );
  if (stores.length === 0) into.push({ kind: "other", frame });
  for (const each of stores) trace(each.frame, each.store.value!, into, budget);
}
