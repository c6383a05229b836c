/** Resolves boolean expressions and patterns, with the variables that each outcome brings into scope (JLS 6.3.1). */
import type { Expression, ExpressionOf, Pattern } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { writtenName } from "../../syntax/type-ref";
import { assign, type Comparison, type Condition, effects, type Operand, type Value } from "../resolved";
import { Inference, withOpenArguments } from "../types/inference";
import { resolveType } from "../types/scope";
import { asSuper } from "../types/subtyping";
import { type ClassType, isRaw, PRIMITIVE, type Type } from "../types/types";
import { implicitCall } from "./calls";
import { constantOf, type Env, localValue, type LocalVariable, newVariable, withVariables } from "./context";
import { resolveExpression } from "./expressions";
import { describeOperand } from "./operands";
import { unboxed } from "./unboxing";

export interface Test {
  condition: Condition;
  /** Its value, if it is a constant expression. */
  constant?: boolean;
  whenTrue: readonly LocalVariable[];
  whenFalse: readonly LocalVariable[];
}

const NONE: readonly LocalVariable[] = [];

export const ALWAYS: Test = {
  condition: { kind: "fixed", value: true },
  constant: true,
  whenTrue: NONE,
  whenFalse: NONE,
};

export function resolveCondition(expression: Expression, env: Env): Test {
  if (expression.kind === "unary" && expression.operator === "!")
    return negate(resolveCondition(expression.operand, env));
  if (expression.kind === "binary" && (expression.operator === "&&" || expression.operator === "||")) {
    return shortCircuit(expression, env);
  }
  if (expression.kind === "instanceof") {
    const operand = resolveExpression(expression.operand, env);
    const subject = localValue({ isParameter: false });
    const { onMatch, variables } = resolvePattern(expression.pattern, subject, operand.type, env);
    const left = describeOperand(expression.operand, operand);
    const right: Operand = { kind: "other", type: expression.pattern.type ? writtenName(expression.pattern.type) : "" };
    const comparison: Comparison = { operator: "instanceof", left, right };
    const onTrue = variables.length > 0 || expression.pattern.kind === "recordPattern" ? onMatch : undefined;
    const operands = [onTrue ? assign(subject, operand.value) : operand.value];
    const wanted = expression.pattern.type && resolveType(expression.pattern.type, env.scope);
    const classId = wanted?.kind === "class" ? wanted.symbol.id : undefined;
    const condition: Condition = { kind: "test", comparison, operands, at: expression, onTrue, classId };
    return { condition, whenTrue: variables, whenFalse: NONE };
  }
  const outcome = comparisonWithNull(expression);
  if (outcome !== undefined) return { condition: { kind: "fixed", value: outcome }, whenTrue: NONE, whenFalse: NONE };
  const typed = resolveExpression(expression, env);
  const constant = constantOf(typed);
  const condition = asCondition(typed.value, expression);
  if (condition.kind === "test" && condition.operands[0] === typed.value)
    condition.operands[0] = unboxed(typed, expression, env);
  return { condition, constant: typeof constant === "boolean" ? constant : undefined, whenTrue: NONE, whenFalse: NONE };
}

/** `"" != null` is no constant expression, but javac emits no test for it. JavaCC writes it before each `return`. */
function comparisonWithNull(expression: Expression): boolean | undefined {
  if (expression.kind !== "binary" || !["==", "!="].includes(expression.operator)) return undefined;
  const { left, right, operator } = expression;
  if (left.kind !== "literal" || right.kind !== "literal" || ![left.type, right.type].includes("null"))
    return undefined;
  return (left.type === right.type) === (operator === "==");
}

function asCondition(value: Value, expression: Expression): Condition {
  if (value.kind === "constant") return { kind: "fixed", value: value.value === true };
  if (value.kind === "condition") return value.condition;
  if (value.kind !== "conditional" || expression.kind !== "conditional") {
    const left = describeOperand(expression, { value, type: PRIMITIVE.boolean });
    return { kind: "test", comparison: { operator: "true", left }, operands: [value], at: expression };
  }
  const [then, otherwise] = [asCondition(value.then, expression.then), asCondition(value.else, expression.else)];
  return { kind: "choose", condition: value.condition, question: value.question, then, else: otherwise };
}

function negate({ condition, constant, whenTrue, whenFalse }: Test): Test {
  return {
    condition:
      condition.kind === "fixed" ? { kind: "fixed", value: !condition.value } : { kind: "not", operand: condition },
    constant: constant === undefined ? undefined : !constant,
    whenTrue: whenFalse,
    whenFalse: whenTrue,
  };
}

function shortCircuit(expression: ExpressionOf<"binary">, env: Env): Test {
  const isAnd = expression.operator === "&&";
  const left = resolveCondition(expression.left, env);
  const right = resolveCondition(expression.right, branchEnvs(left, env)[isAnd ? 0 : 1]);
  let condition: Condition = { kind: isAnd ? "and" : "or", left: left.condition, right: right.condition };
  if (left.condition.kind === "fixed") condition = left.condition.value === isAnd ? right.condition : left.condition;
  const isConstant = left.constant !== undefined && right.constant !== undefined;
  return {
    condition,
    constant: isConstant ? (left.constant === isAnd ? right.constant : left.constant) : undefined,
    whenTrue: isAnd ? [...left.whenTrue, ...right.whenTrue] : NONE,
    whenFalse: isAnd ? NONE : [...left.whenFalse, ...right.whenFalse],
  };
}

/** Where the code stands that runs when a test is true, and when it is false. */
export function branchEnvs({ condition, whenTrue, whenFalse }: Test, env: Env): [Env, Env] {
  const side = (outcome: boolean, variables: readonly LocalVariable[]): Env =>
    withVariables(condition.kind === "fixed" && condition.value !== outcome ? { ...env, dead: true } : env, variables);
  return [side(true, whenTrue), side(false, whenFalse)];
}

export function resolvePattern(
  pattern: Pattern,
  subject: Value,
  subjectType: Type,
  env: Env,
): { onMatch: Value; variables: LocalVariable[] } {
  const written = pattern.type ? resolveType(pattern.type, env.scope) : subjectType;
  if (pattern.kind === "typePattern") {
    if (!pattern.name) return { onMatch: subject, variables: [] };
    const variable = newVariable(pattern.name.text, written, env);
    return { onMatch: assign(localValue(variable), subject), variables: [variable] };
  }
  const type = written.kind === "class" && isRaw(written) ? inferRecord(written, subjectType) : written;
  const names = type.kind === "class" ? componentNames(type) : [];
  const record = localValue({ isParameter: false });
  const components = pattern.components.map((each, index) => {
    const component = implicitCall({ value: record, type }, names[index] ?? "", pattern, env);
    return resolvePattern(each, component.value, component.type, env);
  });
  return {
    onMatch: effects(assign(record, subject), ...components.map(({ onMatch }) => onMatch)),
    variables: components.flatMap(({ variables }) => variables),
  };
}

function componentNames({ symbol }: ClassType): string[] {
  return symbol.declaration.fields.filter(({ flags }) => !(flags & Flag.static)).map(({ name }) => name);
}

/** JLS 18.5.5: `Box(var item)` takes its type arguments from the value that it is matched against. */
function inferRecord(raw: ClassType, subject: Type): ClassType {
  const { type: record, variables } = withOpenArguments(raw);
  const inference = new Inference(variables, raw.symbol.origin);
  const seenAs = subject.kind === "class" && asSuper(record, subject.symbol.name);
  if (seenAs) inference.same(seenAs, subject);
  return inference.apply(record) as ClassType;
}
