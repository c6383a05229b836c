/** Lowers expressions. */
import type { FieldValue, Value } from "../resolve/resolved";
import { lowerCall } from "./calls";
import { localName, lowerChoice, lowerCondition } from "./conditions";
import type { AccessEvent, Constant, Origin } from "./graph";
import { hintedProbability, type Lowering } from "./lowering";
import { OTHER, type Source } from "./origins";
import { lowerSwitch } from "./switches";

const THIS: readonly Source[] = ["this"];

export function constantOf(value: Value): Constant | undefined {
  if (value.kind === "null") return null;
  if (value.kind !== "constant" || typeof value.value === "string") return undefined;
  return typeof value.value === "bigint" ? Number(value.value) : value.value;
}

export function functionOf(flow: Lowering, value: Value): Origin | undefined {
  if (value.kind === "reference") return value.callee && { reference: value.callee };
  const lambda = value.kind === "lambda" ? flow.methodIndexes.get(value.method) : undefined;
  return lambda === undefined ? undefined : { lambda };
}

/** Emits the evaluation of a value, and tells where its result may come from. */
export function lowerValue(flow: Lowering, value: Value): readonly Source[] {
  const { graph } = flow;
  if (graph.current === undefined) return OTHER;
  switch (value.kind) {
    case "constant":
    case "null": {
      const constant = constantOf(value);
      return constant === undefined ? OTHER : [{ constant }];
    }
    case "this":
      return THIS;
    case "local":
      return [flow.origins.read(value.local, graph.current)];
    case "lambda":
    case "reference":
      lowerValue(flow, value.kind === "lambda" ? value.captures : value.receiver);
      return [functionOf(flow, value) ?? "other"];
    case "field":
    case "static":
    case "element":
      return emitAccess(flow, value, lowerHolder(flow, value));
    case "unbox":
      return emitAccess(flow, { ...value, isIndirect: true }, lowerValue(flow, value.object));
    case "other":
      for (const part of value.parts) lowerValue(flow, part);
      return OTHER;
    case "unknown":
      lowerValue(flow, value.object);
      flow.unknowns.set(value, { ...flow.lines.span(value.at), name: value.name, reason: value.reason });
      return OTHER;
    case "assign":
      return lowerAssignment(flow, value);
    case "call":
      return lowerCall(flow, value);
    case "condition": {
      const end = graph.newBlock();
      lowerCondition(flow, value.condition, { yes: end, no: end, jumpsIf: false });
      graph.enter(end);
      return OTHER;
    }
    case "conditional": {
      const sources: Source[] = [];
      const side = (result: Value) => (): void => {
        if (graph.current !== undefined) sources.push(...lowerValue(flow, result));
      };
      lowerChoice(flow, value.condition, hintedProbability(flow, value.question), side(value.then), side(value.else));
      return sources;
    }
    case "switch":
      return lowerSwitch(flow, value);
  }
}

/** Lowers the object whose field or method is used. */
export function lowerReceiver(flow: Lowering, value: Value): readonly Source[] {
  const sources = lowerValue(flow, value);
  if (value.kind === "field") mark(flow, sources, "isDereferenced");
  return sources;
}

function mark(flow: Lowering, [access]: readonly Source[], flag: "isDereferenced" | "storesNewObject"): void {
  if (typeof access === "number") (flow.graph.events[access] as AccessEvent)[flag] = true;
}

/** A write has a `stored` value. */
export function emitAccess(
  flow: Lowering,
  { field, at, isIndirect }: Pick<FieldValue, "field" | "at"> & Pick<AccessEvent, "isIndirect">,
  object: readonly Source[],
  stored?: readonly Source[],
): readonly Source[] {
  const { graph, origins } = flow;
  if (graph.current === undefined) return OTHER;
  const { line, column, length } = flow.lines.span(at);
  const value = stored && origins.originsOf(stored);
  const kind = stored ? "put" : "get";
  return [graph.emit({ kind, field, object: origins.originsOf(object), isIndirect, value, line, column, length })];
}

type Location = Value & { kind: "field" | "static" | "element" };

function isLocation(value: Value): value is Location {
  return value.kind === "field" || value.kind === "static" || value.kind === "element";
}

/** Evaluates all that comes before the access, and gives the object that holds the location. */
function lowerHolder(flow: Lowering, location: Location): readonly Source[] {
  if (location.kind === "field") return lowerReceiver(flow, location.object);
  const holder = lowerValue(flow, location.kind === "element" ? location.array : location.object);
  if (location.kind !== "element") return [];
  lowerValue(flow, location.index);
  return holder;
}

function lowerAssignment(flow: Lowering, { target, reads, value }: Value & { kind: "assign" }): readonly Source[] {
  const object = isLocation(target) ? lowerHolder(flow, target) : lowerValue(flow, target);
  if (isLocation(target)) for (let count = 0; count < reads; count++) emitAccess(flow, target, object);
  const assigned = lowerValue(flow, value);
  const result = reads === 0 ? assigned : OTHER;
  const { current, block } = flow.graph;
  if (isLocation(target)) {
    const write = emitAccess(flow, target, object, result);
    if (value.kind === "call" && value.creates) mark(flow, write, "storesNewObject");
  } else if (target.kind === "local" && block) {
    flow.origins.store(target.local, current!, result);
    (block.assigns ??= []).push(localName(flow, target.local));
  }
  return result;
}
