/** Recognises `for (int i = 0; i < 8; i++)` and its kin. */
import type { Expression, Loop } from "../../syntax/ast";
import type { Condition, Loop as ResolvedLoop, Step, Value } from "../resolved";
import { constantOf, type Env } from "./context";
import { resolveExpression } from "./expressions";

function numberOf(value: Value | undefined): number | undefined {
  const constant = value?.kind === "constant" ? value.value : undefined;
  return typeof constant === "number" || typeof constant === "bigint" ? Number(constant) : undefined;
}

function strideOf(update: Expression, name: string | undefined, env: Env): number | undefined {
  const isCounter = (target: Expression): boolean => target.kind === "name" && target.name.text === name;
  if (update.kind === "increment") return isCounter(update.operand) ? update.step : undefined;
  if (update.kind !== "assign" || !isCounter(update.target)) return undefined;
  // Anything else may declare a class, and must not be resolved twice.
  const isSimple = update.value.kind === "literal" || update.value.kind === "name";
  const amount = isSimple ? Number(constantOf(resolveExpression(update.value, env))) : NaN;
  return { "+=": amount, "-=": -amount }[update.operator];
}

function assignmentsIn(step: Step): (Value & { kind: "assign" })[] {
  if (step.kind === "sequence") return step.steps.flatMap(assignmentsIn);
  return step.kind === "evaluate" && step.value.kind === "assign" ? [step.value] : [];
}

export function countOf({ update }: Loop, init: Step[], condition: Condition, env: Env): ResolvedLoop["count"] {
  if (condition.kind !== "test" || condition.operands[0]?.kind !== "local") return undefined;
  const [{ local: counter }, limit] = [condition.operands[0], numberOf(condition.operands[1])];
  const first = init.flatMap(assignmentsIn).find(({ target }) => target.kind === "local" && target.local === counter);
  const start = numberOf(first?.value);
  if (start === undefined || limit === undefined) return undefined;
  const [stride] = update.flatMap(
    (each) => (each.kind === "expression" && strideOf(each.value, counter.name, env)) || [],
  );
  const { operator } = condition.comparison;
  const steps = (limit - start) / stride;
  const headsForLimit = operator === "!=" ? Number.isInteger(steps) : operator.startsWith(stride > 0 ? "<" : ">");
  const trips = operator === "<=" || operator === ">=" ? Math.floor(steps) + 1 : Math.ceil(steps);
  return headsForLimit && trips >= 1 ? { counter, trips } : undefined;
}
