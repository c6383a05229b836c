/** Resolves lambdas, each into a method of its own, and method references. */
import type { Expression, Lambda, MethodReference, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { effects, evaluate, NOTHING, type Step } from "../resolved";
import { hasFlag } from "../types/class-symbol";
import { classesOf, findMethods, functionType, type Candidate } from "../types/members";
import type { FunctionShape } from "../types/overloads";
import { resolveType } from "../types/scope";
import { asSuper, isSubtype } from "../types/subtyping";
import { erasedName, isRaw, PRIMITIVE, UNKNOWN, type Type } from "../types/types";
import { methodsOf } from "./calls";
import { canCompleteNormally, containsStatement } from "./completion";
import { newVariable, withVariables, type Env, type ResultSink, type Typed } from "./context";
import { constructorsOf } from "./creation";
import { resolveExpression } from "./expressions";
import { invoke, settled, type Operand } from "./invocation";
import { resolveQualifier, type Meaning } from "./names";
import { resolveStatement } from "./statements";

type ResolvedFunction = Typed & { results: Type[] };

const STATEMENT_EXPRESSIONS = new Set(["call", "new", "assign", "increment"]);

export function functionShape(expression: Expression): FunctionShape | undefined {
  if (expression.kind === "methodReference") return { kind: "function", fitsVoid: true, fitsValue: true };
  if (expression.kind !== "lambda") return undefined;
  const { parameters, body } = expression;
  const arity = parameters.length;
  if (body.kind !== "block")
    return { kind: "function", arity, fitsVoid: STATEMENT_EXPRESSIONS.has(body.kind), fitsValue: true };
  const returns = (withValue: boolean): boolean =>
    containsStatement(body, (each: Statement) => each.kind === "return" && (each.value !== undefined) === withValue);
  return {
    kind: "function",
    arity,
    fitsVoid: !returns(true),
    fitsValue: !returns(false) && !canCompleteNormally(body),
  };
}

export function prepareFunction(expression: Lambda | MethodReference, env: Env): Operand {
  const type = functionShape(expression)!;
  if (expression.kind === "lambda") {
    return {
      type,
      isPending: true,
      parameterTypes: () => expression.parameters.map((each) => each.type && resolveType(each.type, env.scope)),
      complete: (target) => resolveLambda(expression, env, target),
    };
  }
  const qualifier = resolveQualifier(expression.target, env);
  return {
    type,
    isPending: true,
    parameterTypes: (arity) => exactParameters(expression, qualifier, arity, env),
    complete: (target) => applyReference(expression, qualifier, env, target),
  };
}

export function resolveLambda(lambda: Lambda, env: Env, target: Type = UNKNOWN): ResolvedFunction {
  const wanted = functionType(target);
  const parameters = lambda.parameters.map(({ name, type }, index) => {
    const inferred = wanted?.parameters[index] ?? (target.kind === "unknown" ? target : UNKNOWN);
    return newVariable(name.text, type ? resolveType(type, env.scope) : inferred, env, true);
  });
  const returns: ResultSink = { target: wanted?.result === PRIMITIVE.void ? undefined : wanted?.result, types: [] };
  const inner = withVariables({ ...env, returns, yields: undefined }, parameters);
  let body: Step;
  if (lambda.body.kind === "block") body = resolveStatement(lambda.body, inner);
  else {
    const { value, type } = resolveExpression(lambda.body, inner, returns.target);
    returns.types.push(type);
    body = evaluate(value);
  }
  const { owner, name, label, stale } = env.method;
  if (!env.dead) {
    owner.lambdas.push({
      class: owner.symbol.name,
      name,
      parameters: parameters.map(({ type }) => erasedName(type)),
      label: `lambda in ${label}`,
      kind: "lambda",
      nameRange: lambda.arrow,
      ranges: [lambda],
      stale,
      body,
    });
  }
  return { value: NOTHING, type: target, results: returns.types };
}

export function resolveMethodReference(reference: MethodReference, env: Env, target: Type | undefined): Typed {
  return applyReference(reference, resolveQualifier(reference.target, env), env, target);
}

/** JLS 15.13.1: a reference to a method that has no overloads says what its parameters are. */
function exactParameters(
  { name }: MethodReference,
  { value, type }: Meaning,
  arity: number,
  env: Env,
): (Type | undefined)[] {
  const [owner] = classesOf(type, env.scope.origin);
  const methods = !owner
    ? []
    : name.text === "new"
      ? (owner.symbol.methods.get("<init>") ?? [])
      : findMethods(owner.symbol, name.text);
  if (methods.length !== 1) return [];
  const parameters = methods[0].signature.parameters.map((each) =>
    each.kind === "class" && each.args.length === 0 ? each : undefined,
  );
  const takesReceiver = !value && parameters.length === arity - 1;
  return takesReceiver ? [isRaw(owner) ? undefined : type, ...parameters] : parameters;
}

function applyReference(
  { name }: MethodReference,
  qualifier: Meaning,
  env: Env,
  target: Type = UNKNOWN,
): ResolvedFunction {
  const wanted = functionType(target);
  const result = wanted && referenceResult(name.text, qualifier, wanted, env);
  return { value: effects(qualifier.value ?? NOTHING), type: target, results: [result ?? UNKNOWN] };
}

function referenceResult(
  name: string,
  { value, type }: Meaning,
  wanted: { parameters: readonly Type[]; result: Type },
  env: Env,
): Type {
  const { parameters } = wanted;
  const call = (candidates: Candidate[], args: readonly Type[]): Type =>
    invoke(
      candidates,
      args.map((each) => settled({ value: NOTHING, type: each })),
      env,
    ).complete(wanted.result).type;
  if (name === "new") {
    return type.kind === "class" && isRaw(type)
      ? call(constructorsOf(type, parameters.length, env, true), parameters)
      : type;
  }
  if (value) return call(methodsOf(type, name, parameters.length, env), parameters);

  const [first, ...rest] = parameters;
  const statics = methodsOf(type, name, parameters.length, env).filter(({ method }) => hasFlag(method, Flag.static));
  if (!first || !isSubtype(first, type)) return call(statics, parameters);
  const receiver = (type.kind === "class" && isRaw(type) && asSuper(first, type.symbol.name)) || type;
  const unbound = methodsOf(receiver, name, rest.length, env).filter(({ method }) => !hasFlag(method, Flag.static));
  return unbound.length > 0 ? call(unbound, rest) : call(statics, parameters);
}
