/** Resolves method calls, and calls of `this(…)` and `super(…)`. */
import type { Call, ConstructorCall, Name, Range } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { effects, NOTHING, THIS, type Value } from "../resolved";
import { type ClassSymbol, hasFlag, type MethodSymbol } from "../types/class-symbol";
import { asCandidate, type Candidate, classesOf, findMethods } from "../types/members";
import { fitsArity } from "../types/overloads";
import { resolveType } from "../types/scope";
import { type ClassType, elementType, type Type, UNKNOWN } from "../types/types";
import { calleeOn, directCallee, functionRunsOf } from "./callees";
import { enclosingInstance, type Env, type Typed } from "./context";
import { capturedArguments, constructorsOf, outerArgument } from "./creation";
import { resolveExpression } from "./expressions";
import { type Arguments, invoke, type Operand, prepareOperands, settled } from "./invocation";
import { notFound, resolveQualifier, staticallyImported, unknownAccess } from "./names";

interface Lookup {
  candidates: Candidate[];
  /** What is evaluated before the arguments, once the method is known. */
  receiver(method: MethodSymbol | undefined): Value;
  /** The type that the method was looked up in. */
  type?: Type;
}

export function prepareCall(call: Call, env: Env): Operand {
  const [lookup, operands] = prepareOperands(call.args, env, () =>
    call.target ? qualified(call, env) : unqualified(call, env),
  );
  const typeArguments = call.typeArguments?.map((ref) => resolveType(ref, env.scope));
  const invocation = invoke(lookup.candidates, operands, env, typeArguments);
  const method = invocation.choice?.candidate.method;
  const receiver = lookup.receiver(method);
  const callee = call.target?.kind === "super" ? directCallee(method, env) : calleeOn(lookup.type, method, env);
  const runsFunctions = method && functionRunsOf(method);
  const { name } = call;
  const valueOf = ({ args, argTypes, elements }: Arguments): Value => ({
    kind: "call",
    callee,
    name: name.text,
    receiver,
    args,
    argTypes,
    elements,
    runsFunctions,
    at: name,
  });
  if (lookup.type && name.text === "clone" && elementType(lookup.type))
    return settled({ value: valueOf({ args: [] }), type: lookup.type });
  return {
    type: invocation.type,
    isPending: invocation.isPending,
    complete(target) {
      const completed = invocation.complete(target);
      return { value: valueOf(completed), type: completed.type };
    },
  };
}

function topLevelOf(symbol: ClassSymbol): ClassSymbol {
  let top = symbol;
  for (let level = symbol.scope; level.kind !== "unit"; level = level.parent)
    if (level.kind === "class") top = level.symbol;
  return top;
}

/** Those that fit the number of arguments and that the caller may use. */
export function usable(methods: readonly MethodSymbol[], arity: number, env: Env): MethodSymbol[] {
  const fitting = methods.filter((method) => fitsArity(method, arity));
  if (fitting.length < 2) return fitting;
  const caller = env.method.owner.symbol;
  return fitting.filter((method) => {
    if (hasFlag(method, Flag.public | Flag.protected)) return true;
    return hasFlag(method, Flag.private)
      ? topLevelOf(method.owner) === topLevelOf(caller)
      : method.owner.package === caller.package;
  });
}

export function methodsOf(type: Type, name: string, arity: number, env: Env): Candidate[] {
  const from = (owner: ClassType): Candidate[] =>
    usable(findMethods(owner.symbol, name), arity, env).map((method) => asCandidate(method, owner));
  return type.kind === "class" ? from(type) : classesOf(type, env.scope.origin).flatMap(from);
}

function qualified({ target, name, args }: Call, env: Env): Lookup {
  const { value = NOTHING, type } = resolveQualifier(target!, env);
  const receiver = (method: MethodSymbol | undefined): Value =>
    method && hasFlag(method, Flag.static) ? effects(value) : value;
  return { candidates: methodsOf(type, name.text, args.length, env), receiver, type };
}

/** JLS 15.12.1: the innermost class that has any method of the name, and then the static imports. */
function unqualified({ name, args }: Call, env: Env): Lookup {
  let missing: string | undefined;
  for (let level = env.scope; level.kind !== "unit"; level = level.parent) {
    if (level.kind !== "class") continue;
    const { symbol } = level;
    if (findMethods(symbol, name.text).length === 0) {
      missing ??= symbol.ancestry.missingSuperclass;
      continue;
    }
    const candidates = methodsOf(symbol.thisType, name.text, args.length, env);
    return {
      candidates,
      receiver: (method) => implicitReceiver(method, symbol, missing, name, env),
      type: symbol.thisType,
    };
  }
  const imported = staticallyImported(name.text, env).flatMap((owner) =>
    methodsOf(owner.rawType, name.text, args.length, env),
  );
  const candidates = imported.filter(({ method }) => hasFlag(method, Flag.static));
  return { candidates, receiver: () => (candidates.length > 0 ? NOTHING : inheritedByOuter(name, env)) };
}

function implicitReceiver(
  method: MethodSymbol | undefined,
  owner: ClassSymbol,
  missing: string | undefined,
  name: Name,
  env: Env,
): Value {
  if (method && hasFlag(method, Flag.static)) return NOTHING;
  if (missing) return unknownAccess(NOTHING, name, `${notFound(missing)}, and may declare this method`).value;
  return enclosingInstance(env, (each) => each === owner, name);
}

/** A method that was not found may belong to an outer class's missing superclass, and be reached through `this$0`. */
function inheritedByOuter(name: Name, env: Env): Value {
  for (let outer = env.method.owner.outerInstance; outer; outer = outer.outerInstance) {
    const missing = outer.symbol.ancestry.missingSuperclass;
    if (missing) return unknownAccess(NOTHING, name, `${notFound(missing)}, and may declare this method`).value;
  }
  return THIS;
}

/** `chosen` is for an anonymous class, whose `new` has chosen the superclass's constructor. */
export function resolveConstructorCall(
  call: Omit<ConstructorCall, "kind">,
  env: Env,
  chosen?: { constructor: MethodSymbol | undefined; hasOuter: boolean },
): Value {
  const own = env.method.owner.symbol;
  const type = call.keyword === "this" ? own.thisType : (own.superclass ?? UNKNOWN);
  const [written, operands] = prepareOperands(
    call.args,
    env,
    () => call.outer && resolveExpression(call.outer, env).value,
  );
  const candidates = type.kind === "class" ? constructorsOf(type, call.args.length, env) : [];
  const invocation = invoke(candidates, operands, env);
  const { args, argTypes } = invocation.complete(undefined);
  env.method.inPrologue = false;
  const symbol = type.kind === "class" ? type.symbol : undefined;
  const outer = written ?? (symbol && !chosen?.hasOuter ? outerArgument(symbol, env, call, true) : NOTHING);
  const callee = directCallee(chosen ? chosen.constructor : invocation.choice?.candidate.method, env);
  const extra = symbol && capturedArguments(symbol, env, call);
  return effects(outer, {
    kind: "call",
    callee,
    name: "<init>",
    isImplicit: true,
    receiver: THIS,
    args,
    argTypes,
    extra,
    at: call,
  });
}

/** A call that the language makes, such as `iterator()` in a for-each. */
export function implicitCall({ value, type }: Typed, name: string, at: Range, env: Env): Typed {
  const [candidate] = methodsOf(type, name, 0, env) as (Candidate | undefined)[];
  const callee = calleeOn(type, candidate?.method, env);
  return {
    value: { kind: "call", callee, name, isImplicit: true, receiver: value, args: [], at },
    type: candidate?.result ?? UNKNOWN,
  };
}
