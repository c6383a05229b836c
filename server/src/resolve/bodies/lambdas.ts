/** Resolves lambdas, each into a method of its own, and method references. */
import type { Expression, Lambda, MethodReference, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { effects, NOTHING, type ResolvedMethod, type Step } from "../resolved";
import { hasFlag, MethodSymbol } from "../types/class-symbol";
import { type Candidate, classesOf, findMethods, functionType } from "../types/members";
import type { FunctionShape } from "../types/overloads";
import { resolveType } from "../types/scope";
import { asSuper, isSubtype } from "../types/subtyping";
import { erasedName, isRaw, PRIMITIVE, type Type, UNKNOWN } from "../types/types";
import { calleeOn, directCallee } from "./callees";
import { methodsOf } from "./calls";
import { canCompleteNormally, containsStatement } from "./completion";
import {
  type Captures,
  type Env,
  inOrder,
  newVariable,
  loadVariable,
  type ResultSink,
  type Typed,
  withVariables,
} from "./context";
import { constructorsOf } from "./creation";
import { resolveExpression } from "./expressions";
import { invoke, type Operand, settled } from "./invocation";
import { type Meaning, resolveQualifier } from "./names";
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
  const lambdaCaptures: Captures = new Map();
  const inner = withVariables({ ...env, returns, yields: undefined, lambdaCaptures }, parameters);
  let body: Step;
  if (lambda.body.kind === "block") body = resolveStatement(lambda.body, inner);
  else {
    const { value, type } = resolveExpression(lambda.body, inner, returns.target);
    returns.types.push(type);
    body = { kind: "return", value };
  }
  const { owner, name, label, stale, isStatic } = env.method;
  const interfaces = classesOf(target, env.scope.origin).flatMap(({ symbol }) => [...symbol.ancestry.types.values()]);
  const method: ResolvedMethod = {
    class: owner.symbol.name,
    classId: owner.symbol.id,
    name,
    parameters: parameters.map(({ type }) => erasedName(type)),
    label: `lambda in ${label}`,
    kind: "lambda",
    nameRange: lambda.arrow,
    ranges: [lambda],
    stale,
    isStatic,
    isPrivate: true,
    parameterLocals: parameters,
    implements: wanted && {
      method: wanted.method.declaration.name,
      classIds: interfaces.filter(({ symbol }) => symbol.isInterface).map(({ symbol }) => symbol.id),
    },
    body,
  };
  if (!env.dead) owner.lambdas.push(method);
  const captures = inOrder(lambdaCaptures).map((each) =>
    loadVariable(each, env, lambda.arrow, lambdaCaptures.get(each)!),
  );
  return { value: { kind: "lambda", method, captures: effects(...captures) }, type: target, results: returns.types };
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
  const { type, method } = wanted
    ? referencedMethod(name.text, qualifier, wanted, env)
    : { type: UNKNOWN, method: undefined };
  const callee = name.text === "new" ? directCallee(method, env) : calleeOn(qualifier.type, method, env);
  return { value: { kind: "reference", callee, receiver: qualifier.value ?? NOTHING }, type: target, results: [type] };
}

/** The method that a reference means, and the type that it returns. */
interface Referenced {
  method: MethodSymbol | undefined;
  type: Type;
}

function referencedMethod(name: string, { value, type }: Meaning, wanted: Candidate, env: Env): Referenced {
  const { parameters } = wanted;
  const call = (candidates: Candidate[], args: readonly Type[]): Referenced => {
    const invocation = invoke(
      candidates,
      args.map((each) => ({ ...settled({ value: NOTHING, type: each }), at: { start: 0, end: 0 } })),
      env,
    );
    return { method: invocation.choice?.candidate.method, type: invocation.complete(wanted.result).type };
  };
  if (name === "new") {
    if (type.kind !== "class") return { method: undefined, type };
    const created = call(constructorsOf(type, parameters.length, env, isRaw(type)), parameters);
    return isRaw(type) ? created : { ...created, type };
  }
  if (value) return call(methodsOf(type, name, parameters.length, env), parameters);

  const [first, ...rest] = parameters;
  const statics = methodsOf(type, name, parameters.length, env).filter(({ method }) => hasFlag(method, Flag.static));
  if (!first || !isSubtype(first, type)) return call(statics, parameters);
  const receiver = (type.kind === "class" && isRaw(type) && asSuper(first, type.symbol.name)) || type;
  const unbound = methodsOf(receiver, name, rest.length, env).filter(({ method }) => !hasFlag(method, Flag.static));
  return unbound.length > 0 ? call(unbound, rest) : call(statics, parameters);
}
