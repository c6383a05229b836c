/** Lowers expressions. Conditions are lowered with a true and a false exit. */
import type { Condition, FieldValue, Value } from "../resolve/resolved";
import type { Range } from "../syntax/ast";
import type { Branch, FlowAccess } from "./graph";
import { handlerFor } from "./jumps";
import { hintedProbability, type Lowering } from "./lowering";
import { NO_ORIGINS, type Origin } from "./origins";
import { lowerSwitch } from "./switches";

const THIS_ORIGIN: readonly Origin[] = ["this"];

/** Emits the evaluation of a value, and tells where its result may come from. */
export function lowerValue(flow: Lowering, value: Value): readonly Origin[] {
  const { graph } = flow;
  if (graph.current === undefined) return NO_ORIGINS;
  switch (value.kind) {
    case "constant":
      return NO_ORIGINS;
    case "this":
      return THIS_ORIGIN;
    case "local":
      return [flow.origins.read(value.local, graph.current)];
    case "field":
      return emitAccess(flow, "get", value, lowerValue(flow, value.object));
    case "element": {
      const array = lowerValue(flow, value.array);
      lowerValue(flow, value.index);
      return array;
    }
    case "other":
      for (const part of value.parts) lowerValue(flow, part);
      return NO_ORIGINS;
    case "unknown":
      lowerValue(flow, value.object);
      flow.unknowns.set(value, { ...flow.lines.span(value.at), name: value.name, reason: value.reason });
      return NO_ORIGINS;
    case "assign":
      return lowerAssignment(flow, value);
    case "call":
      for (const operand of value.operands) lowerValue(flow, operand);
      mayThrow(flow, value.at);
      return NO_ORIGINS;
    case "condition": {
      const end = graph.newBlock();
      lowerCondition(flow, value.condition, { yes: end, no: end });
      graph.enter(end);
      return NO_ORIGINS;
    }
    case "conditional": {
      const origins: Origin[] = [];
      const side = (result: Value) => (): void => void origins.push(...lowerValue(flow, result));
      lowerChoice(flow, value.condition, hintedProbability(flow, value.question), side(value.then), side(value.else));
      return origins;
    }
    case "switch":
      return lowerSwitch(flow, value);
  }
}

function emitAccess(
  flow: Lowering,
  op: "get" | "put",
  { field, at }: FieldValue,
  object: readonly Origin[],
): readonly Origin[] {
  const { current, blocks } = flow.graph;
  if (current === undefined) return NO_ORIGINS;
  const { line, column, length } = flow.lines.span(at);
  const access: FlowAccess = {
    access: { op, class: field.class, field: field.name, type: field.type, line, column, length, through: "this" },
    isReference: field.isReference,
    declaredIn: field.file,
    loadedBy: [],
  };
  blocks[current].accesses.push(access);
  if (object !== THIS_ORIGIN) flow.origins.noteObject(access, object);
  return field.isReference ? [access] : NO_ORIGINS;
}

function lowerAssignment(flow: Lowering, { target, reads, value }: Value & { kind: "assign" }): readonly Origin[] {
  const object = lowerValue(flow, target.kind === "field" ? target.object : target);
  if (target.kind === "field") for (let count = 0; count < reads; count++) emitAccess(flow, "get", target, object);
  const assigned = lowerValue(flow, value);
  const result = reads === 0 ? assigned : NO_ORIGINS;
  const { current } = flow.graph;
  if (target.kind === "field") emitAccess(flow, "put", target, object);
  else if (target.kind === "local" && current !== undefined) flow.origins.store(target.local, current, result);
  return result;
}

/** Exception edges are sparse: they leave only calls, and only inside a `try`. */
function mayThrow(flow: Lowering, at: Range): void {
  const { graph } = flow;
  const handler = graph.current === undefined ? undefined : handlerFor(flow, flow.frame);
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

/** An `if` or a `?:`. */
export function lowerChoice(
  flow: Lowering,
  condition: Condition,
  hint: number | undefined,
  then: () => void,
  otherwise: () => void,
): void {
  const { graph } = flow;
  const [yes, no, end] = [graph.newBlock(), graph.newBlock(), graph.newBlock()];
  lowerCondition(flow, condition, { yes, no, hint });
  graph.enter(yes);
  then();
  graph.jump(end);
  graph.enter(no);
  otherwise();
  graph.enter(end);
}

export interface Exits {
  yes: number;
  no: number;
  /** The probability of `yes`, from a hint. */
  hint?: number;
  kind?: Branch["kind"];
}

export function lowerCondition(flow: Lowering, condition: Condition, exits: Exits): void {
  const { graph } = flow;
  const { yes, no, hint, kind = "condition" } = exits;
  const against = hint === undefined ? undefined : 1 - hint;
  switch (condition.kind) {
    case "fixed":
      return graph.jump(condition.value ? yes : no);
    case "not":
      return lowerCondition(flow, condition.operand, { yes: no, no: yes, hint: against, kind });
    case "and":
    case "or": {
      // A hint is about the whole condition, so its two sides share it equally.
      const right = graph.newBlock();
      const isAnd = condition.kind === "and";
      const share = hint === undefined ? undefined : isAnd ? Math.sqrt(hint) : 1 - Math.sqrt(1 - hint);
      lowerCondition(flow, condition.left, { yes: isAnd ? right : yes, no: isAnd ? no : right, hint: share, kind });
      graph.enter(right);
      return lowerCondition(flow, condition.right, { yes, no, hint: share, kind });
    }
    case "choose": {
      const side = (result: Condition) => (): void => lowerCondition(flow, result, exits);
      return lowerChoice(
        flow,
        condition.condition,
        hintedProbability(flow, condition.question),
        side(condition.then),
        side(condition.else),
      );
    }
    case "test": {
      lowerValue(flow, condition.value);
      const matched = condition.onTrue ? graph.newBlock() : yes;
      graph.branch(
        [
          { to: matched, kind: "normal", hint },
          { to: no, kind: "normal", hint: against },
        ],
        flow.describe(kind, condition.at),
      );
      if (!condition.onTrue) return;
      graph.enter(matched);
      lowerValue(flow, condition.onTrue);
      return graph.jump(yes);
    }
  }
}
