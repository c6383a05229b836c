/** Resolves statements, and rewrites for-each, resources and `synchronized` in simpler terms. */
import type { Expression, Loop, Statement, StatementOf, Try, Variable } from "../../syntax/ast";
import { convertConstant } from "../constants";
import {
  assign,
  type Catch,
  type Condition,
  evaluate,
  NOTHING,
  type Operand,
  sequence,
  SKIP,
  type Step,
  type Value,
} from "../resolved";
import { classesOf } from "../types/members";
import { resolveType } from "../types/scope";
import { elementType, erasedName, type Type, UNKNOWN } from "../types/types";
import { implicitCall } from "./calls";
import { canCompleteNormally, isBrokenOutOf } from "./completion";
import { ALWAYS, branchEnvs, resolveCondition } from "./conditions";
import {
  constantOf,
  describeElements,
  type Env,
  localValue,
  newVariable,
  type ResultSink,
  type Typed,
  UNTYPED,
  withVariables,
} from "./context";
import { countOf } from "./counted-loops";
import { resolveExpression, unify } from "./expressions";
import { resolveLocalClass } from "./local-classes";
import { describeOperand, typeWord } from "./operands";
import { resolveSwitchStatement } from "./switches";
import { converted } from "./unboxing";

/** A statement can declare names for those after it. */
interface Resolved {
  step: Step;
  env: Env;
}

export function resolveStatements(statements: Statement[], start: Env): { steps: Step[]; env: Env } {
  let env = start;
  const steps = statements.map((statement) => {
    const resolved = resolveDeclaring(statement, env);
    env = resolved.env;
    return resolved.step;
  });
  return { steps, env };
}

export function resolveStatement(statement: Statement, env: Env): Step {
  return resolveDeclaring(statement, env).step;
}

function resolveDeclaring(statement: Statement, env: Env): Resolved {
  const plain = (step: Step): Resolved => ({ step, env });
  switch (statement.kind) {
    case "variables":
      return declareVariables(statement.variables, env);
    case "localClass":
      return { step: SKIP, env: { ...env, scope: resolveLocalClass(statement.node, env).scope } };
    case "if":
      return ifStatement(statement, env);
    case "loop":
      return loop(statement, env);
    case "labeled": {
      const body = resolveDeclaring(statement.body, env);
      return { step: { kind: "labeled", label: statement.label, body: body.step }, env: body.env };
    }
    case "block":
      return plain(sequence(resolveStatements(statement.statements, env).steps));
    case "expression":
      return plain(evaluate(resolveExpression(statement.value, env).value));
    case "return":
      return plain({ kind: "return", value: statement.value ? result(statement.value, env.returns, env) : NOTHING });
    case "yield":
      // Outside a switch expression it is a call of a method named `yield`, from before Java 14.
      return plain({ kind: env.yields ? "yield" : "evaluate", value: result(statement.value, env.yields, env) });
    case "throw":
      return plain(throwStatement(statement.value, env));
    case "break":
    case "continue":
      return plain({ kind: statement.kind, label: statement.label });
    case "forEach":
      return plain(forEach(statement, env));
    case "switch":
      return plain(resolveSwitchStatement(statement, env));
    case "try":
      return plain(tryStatement(statement, env));
    case "synchronized": {
      const steps = [evaluate(resolveExpression(statement.lock, env).value), resolveStatement(statement.body, env)];
      return plain({ kind: "sequence", steps, synchronizedBody: statement.body });
    }
    case "assert": {
      const { condition } = resolveCondition(statement.condition, env);
      const message = statement.message ? resolveExpression(statement.message, env).value : NOTHING;
      return plain({ kind: "assert", at: statement, condition, message });
    }
  }
}

function result(expression: Expression, sink: ResultSink | undefined, env: Env): Value {
  const typed = resolveExpression(expression, env, sink?.target);
  sink?.types.push(typed.type);
  return converted(typed, sink?.target, expression, env);
}

/** Undefined where the initialiser decides: for `var`, and for Lombok's `val`. */
function declaredType({ type: ref }: Variable, env: Env): Type | undefined {
  const type = ref && resolveType(ref, env.scope);
  return type && erasedName(type) === "lombok.val"
    ? undefined
    : type?.kind === "unknown" && type.name === "val"
      ? undefined
      : type;
}

function declareVariables(variables: Variable[], start: Env): Resolved {
  let env = start;
  const steps = variables.map((declared): Step => {
    const type = declaredType(declared, env);
    const variable = newVariable(declared.name.text, type ?? UNKNOWN, env);
    env = withVariables(env, [variable]);
    if (!declared.initializer) return SKIP;
    const initial = resolveExpression(declared.initializer, env, type);
    variable.type = type ?? initial.type;
    variable.source = { ...describeOperand(declared.initializer, initial), source: undefined };
    const constant = declared.final ? constantOf(initial) : undefined;
    if (constant !== undefined) variable.constant = convertConstant(constant, variable.type);
    return evaluate(assign(localValue(variable), converted(initial, type, declared.initializer, env)));
  });
  return { step: sequence(steps), env };
}

function ifStatement(statement: StatementOf<"if">, env: Env): Resolved {
  const test = resolveCondition(statement.condition, env);
  const [whenTrue, whenFalse] = branchEnvs(test, env);
  const then = resolveStatement(statement.then, whenTrue);
  const otherwise = statement.else ? resolveStatement(statement.else, whenFalse) : SKIP;
  const step: Step = {
    kind: "if",
    keyword: statement,
    elseKeyword: statement.elseKeyword,
    condition: test.condition,
    then,
    else: otherwise,
  };
  if (test.whenTrue.length + test.whenFalse.length === 0) return { step, env };
  // JLS 6.3.2.2: after `if (!(o instanceof Node n)) return;`, `n` is in scope.
  const [thenEnds, elseEnds] = [
    canCompleteNormally(statement.then),
    !statement.else || canCompleteNormally(statement.else),
  ];
  return { step, env: thenEnds === elseEnds ? env : withVariables(env, thenEnds ? test.whenTrue : test.whenFalse) };
}

function loop(statement: Loop, outer: Env): Resolved {
  const { closingWhile } = statement;
  const { steps, env } = resolveStatements(statement.init, outer);
  const bodyOfDo = closingWhile && resolveStatement(statement.body, env);
  const test = statement.condition ? resolveCondition(statement.condition, env) : ALWAYS;
  const [inside] = branchEnvs(test, env);
  const body = bodyOfDo ?? resolveStatement(statement.body, inside);
  const update = sequence(resolveStatements(statement.update, inside).steps);
  const keywords = closingWhile ? [statement, closingWhile] : [statement];
  const count = countOf(statement, steps, test.condition, inside);
  steps.push({ kind: "loop", keywords, testFirst: !closingWhile, condition: test.condition, body, update, count });
  const introduces = test.whenFalse.length > 0 && !isBrokenOutOf(statement);
  return { step: sequence(steps), env: introduces ? withVariables(outer, test.whenFalse) : outer };
}

function forEach(statement: StatementOf<"forEach">, env: Env): Step {
  const { iterable: at, variable: declared } = statement;
  const iterable = resolveExpression(at, env);
  const element = elementType(iterable.type);
  const walked = element ? iterable : implicitCall(iterable, "iterator", at, env);
  const source = { value: localValue({ isParameter: false }), type: walked.type };
  const field = element && describeElements(env.method.owner.unit, iterable.type);
  const next: Typed = field
    ? { value: { kind: "element", array: source.value, index: NOTHING, field, at: declared.name }, type: element }
    : implicitCall(source, "next", at, env);
  const variable = newVariable(declared.name.text, declaredType(declared, env) ?? next.type, env);
  variable.source = { kind: "element", type: typeWord(variable.type) };
  const body = resolveStatement(statement.body, withVariables(env, [variable]));
  const left: Operand = { kind: "other", name: "forEach", type: "boolean", source: describeOperand(at, iterable) };
  const condition: Condition = {
    kind: "test",
    comparison: { operator: element ? "<" : "true", left },
    operands: element ? [] : [implicitCall(source, "hasNext", at, env).value],
    at,
  };
  const pass = sequence([
    evaluate(assign(localValue(variable), converted(next, variable.type, declared.name, env))),
    body,
  ]);
  return sequence([
    evaluate(assign(source.value, walked.value)),
    { kind: "loop", keywords: [statement], testFirst: true, condition, body: pass, update: SKIP },
  ]);
}

/** A type's name, then those of its supertypes. */
function lineage(type: Type, env: Env): string[] {
  const names = classesOf(type, env.scope.origin).flatMap(({ symbol }) => {
    symbol.origin.table.consult(symbol);
    return [...symbol.ancestry.types.keys()];
  });
  return [erasedName(type), ...names];
}

function throwStatement(expression: Expression, env: Env): Step {
  const { value, type } = resolveExpression(expression, env);
  return { kind: "throw", value, types: lineage(type, env), exact: expression.kind === "new" };
}

function tryStatement(statement: Try, env: Env): Step {
  const body = withResources(statement, 0, env);
  const catches = statement.catches.map((clause): Catch => {
    const types = clause.types.map((type) => resolveType(type, env.scope));
    const variable = newVariable(clause.name.text, unify(types, env.scope.origin), env);
    return {
      at: clause,
      types: types.map(erasedName),
      supertypes: types.flatMap((type) => lineage(type, env)),
      body: resolveStatement(clause.body, withVariables(env, [variable])),
    };
  });
  return { kind: "try", body, catches, finally: statement.finally && resolveStatement(statement.finally, env) };
}

/** JLS 14.20.3: each resource is closed by a `finally` of its own, inside the statement's catches. */
function withResources(statement: Try, index: number, outer: Env): Step {
  const resource = statement.resources.at(index);
  if (!resource) return resolveStatement(statement.body, outer);
  let env = outer;
  let open: Step;
  let held: Typed;
  if (resource.kind === "expression") {
    const { value, type } = resolveExpression(resource.value, env);
    held = { value: localValue({ isParameter: false }), type };
    open = evaluate(assign(held.value, value));
  } else {
    ({ step: open, env } = resolveDeclaring(resource, env));
    held =
      env.scope.kind === "variable"
        ? { value: localValue(env.scope.variable), type: env.scope.variable.type }
        : UNTYPED;
  }
  const close = evaluate(implicitCall(held, "close", resource, env).value);
  return sequence([open, { kind: "try", body: withResources(statement, index + 1, env), catches: [], finally: close }]);
}
