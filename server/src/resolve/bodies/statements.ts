/** Resolves statements, and rewrites for-each, resources and `synchronized` in simpler terms. */
import type { Expression, Loop, Statement, StatementOf, Try, Variable } from "../../syntax/ast";
import { convertConstant } from "../constants";
import { assign, evaluate, NOTHING, sequence, SKIP, type Catch, type Step, type Value } from "../resolved";
import { classesOf } from "../types/members";
import { resolveType } from "../types/scope";
import { asSuper } from "../types/subtyping";
import { knownType } from "../types/symbol-table";
import { capture, elementType, erasedName, OBJECT, UNKNOWN, type Type } from "../types/types";
import { resolveLocalClass } from "./classes";
import { canCompleteNormally, isBrokenOutOf } from "./completion";
import { ALWAYS, branchEnvs, resolveCondition } from "./conditions";
import { constantOf, localValue, newVariable, withVariables, type Env, type ResultSink } from "./context";
import { resolveExpression, unify } from "./expressions";
import { resolveSwitchStatement } from "./switches";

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
    case "synchronized":
      return plain(
        sequence([evaluate(resolveExpression(statement.lock, env).value), resolveStatement(statement.body, env)]),
      );
    case "assert": {
      const { condition } = resolveCondition(statement.condition, env);
      const message = statement.message ? resolveExpression(statement.message, env).value : NOTHING;
      return plain({ kind: "assert", at: statement, condition, message });
    }
  }
}

function result(expression: Expression, sink: ResultSink | undefined, env: Env): Value {
  const { value, type } = resolveExpression(expression, env, sink?.target);
  sink?.types.push(type);
  return value;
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
    const constant = declared.final ? constantOf(initial) : undefined;
    if (constant !== undefined) variable.constant = convertConstant(constant, variable.type);
    return evaluate(assign(localValue(variable), initial.value));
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
  steps.push({ kind: "loop", keywords, testFirst: !closingWhile, condition: test.condition, body, update });
  const introduces = test.whenFalse.length > 0 && !isBrokenOutOf(statement);
  return { step: sequence(steps), env: introduces ? withVariables(outer, test.whenFalse) : outer };
}

function iteratedType(type: Type, env: Env): Type {
  const [iterable] = classesOf(type, env.scope.origin).flatMap(
    (each) => asSuper(capture(each), "java.lang.Iterable") ?? [],
  );
  return iterable ? (iterable.args[0] ?? knownType(OBJECT, env.scope.origin)) : UNKNOWN;
}

function forEach(statement: StatementOf<"forEach">, env: Env): Step {
  const { iterable: at, variable: declared } = statement;
  const iterable = resolveExpression(at, env);
  const element = elementType(iterable.type);
  const variable = newVariable(
    declared.name.text,
    declaredType(declared, env) ?? element ?? iteratedType(iterable.type, env),
    env,
  );
  const source = localValue({ isParameter: false });
  const call = (receiver: Value): Value => ({ kind: "call", operands: [receiver], at });
  const next: Value = element ? { kind: "element", array: source, index: NOTHING } : call(source);
  const body = resolveStatement(statement.body, withVariables(env, [variable]));
  return sequence([
    evaluate(assign(source, element ? iterable.value : call(iterable.value))),
    {
      kind: "loop",
      keywords: [statement],
      testFirst: true,
      condition: { kind: "test", value: element ? NOTHING : call(source), at },
      body: sequence([evaluate(assign(localValue(variable), next)), body]),
      update: SKIP,
    },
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
  const resources = resolveStatements(statement.resources, env);
  // JLS 14.20.3: each resource is closed by a `finally` of its own, inside the statement's catches.
  const body = resources.steps.reduceRight(
    (inner: Step, open, index): Step =>
      sequence([
        open,
        {
          kind: "try",
          body: inner,
          catches: [],
          finally: evaluate({ kind: "call", operands: [], at: statement.resources[index] }),
        },
      ]),
    resolveStatement(statement.body, resources.env),
  );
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
