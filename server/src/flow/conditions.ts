/** Lowers conditions, each with a true and a false exit. */
import type { Condition, Local, Value } from "../resolve/resolved";
import type { Branch, Test } from "./graph";
import { noteGuard, versionOf } from "./guards";
import { hintedProbability, type Lowering } from "./lowering";
import { constantOf, lowerValue } from "./values";

export interface Exits {
  yes: number;
  no: number;
  /** The outcome whose code does not come next. */
  jumpsIf: boolean;
  /** The probability of `yes`, from a hint. */
  hint?: number;
  kind?: Branch["kind"];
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
  lowerCondition(flow, condition, { yes, no, jumpsIf: false, hint });
  graph.enter(yes);
  then();
  graph.jump(end);
  graph.enter(no);
  otherwise();
  graph.enter(end);
}

export function lowerCondition(flow: Lowering, condition: Condition, exits: Exits): void {
  const { graph } = flow;
  const { yes, no, jumpsIf, hint, kind } = exits;
  switch (condition.kind) {
    case "fixed":
      return graph.jump(condition.value ? yes : no);
    case "not":
      return lowerCondition(flow, condition.operand, {
        yes: no,
        no: yes,
        jumpsIf: !jumpsIf,
        hint: hint && 1 - hint,
        kind,
      });
    case "and":
    case "or": {
      // A hint is about the whole condition, so its two sides share it equally.
      const right = graph.newBlock();
      const isAnd = condition.kind === "and";
      const share = hint && (isAnd ? Math.sqrt(hint) : 1 - Math.sqrt(1 - hint));
      lowerCondition(flow, condition.left, {
        yes: isAnd ? right : yes,
        no: isAnd ? no : right,
        jumpsIf: !isAnd,
        hint: share,
        kind,
      });
      graph.enter(right);
      return lowerCondition(flow, condition.right, { ...exits, hint: share });
    }
    case "choose": {
      const then = (): void => lowerCondition(flow, condition.then, { ...exits, jumpsIf: false });
      const otherwise = (): void => lowerCondition(flow, condition.else, exits);
      return lowerChoice(flow, condition.condition, hintedProbability(flow, condition.question), then, otherwise);
    }
    case "test":
      return lowerTest(flow, condition, exits);
  }
}

function lowerTest(flow: Lowering, condition: Condition & { kind: "test" }, exits: Exits): void {
  const { graph } = flow;
  const { yes, no, jumpsIf, hint, kind = "condition" } = exits;
  const { comparison, operands, onTrue, at } = condition;
  const evaluated = operands.map((operand) => {
    return { origins: flow.origins.originsOf(lowerValue(flow, operand)), version: versionOf(flow, operand) };
  });
  const { block } = graph;
  if (!block) return;
  const { operator, left, right } = comparison;
  block.test = {
    operator,
    left,
    right,
    jumpsIf,
    subject: subjectOf(flow, operands),
    guard: undefined,
    trips: undefined,
  };
  noteGuard(flow, block.test, condition, evaluated);
  const matched = onTrue ? graph.newBlock() : yes;
  graph.branch(
    [
      { to: matched, kind: "normal", hint },
      { to: no, kind: "normal", hint: hint && 1 - hint },
    ],
    flow.describe(kind, at),
  );
  if (!onTrue) return;
  flow.isPlain = false;
  graph.enter(matched);
  lowerValue(flow, onTrue);
  graph.jump(yes);
}

export function localName({ localNames }: Lowering, local: Local): string {
  if (!localNames.has(local)) localNames.set(local, `#${localNames.size}`);
  return localNames.get(local)!;
}

function subjectOf(flow: Lowering, operands: Value[]): Test["subject"] {
  const reads: string[] = [];
  const spell = (value: Value): string | undefined => {
    if (value.kind === "this") return "this";
    if (value.kind === "unbox") return spell(value.object);
    if (value.kind === "assign" && value.target.kind === "local") return spell(value.target);
    if (value.kind !== "local" && value.kind !== "field")
      return constantOf(value) === undefined ? undefined : String(constantOf(value));
    const name = value.kind === "local" ? localName(flow, value.local) : value.field.name;
    reads.push(name);
    const object = value.kind === "local" ? "" : spell(value.object);
    return object === undefined ? undefined : `${object}.${name}`;
  };
  const texts = operands.map(spell);
  return reads.length > 0 && !texts.includes(undefined) ? { text: texts.join(" "), reads } : undefined;
}
