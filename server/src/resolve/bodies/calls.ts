/** Resolves method calls, and calls of `this(…)` and `super(…)`. */
import type { Call, ConstructorCall, Name } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { effects, NOTHING, THIS, type Value } from "../resolved";
import { hasFlag, type ClassSymbol, type MethodSymbol } from "../types/class-symbol";
import { asCandidate, classesOf, findMethods, type Candidate } from "../types/members";
import { fitsArity } from "../types/overloads";
import { resolveType } from "../types/scope";
import { elementType, UNKNOWN, type ClassType, type Type } from "../types/types";
import { enclosingInstance, type Env } from "./context";
import { capturedArguments, constructorsOf, outerArgument } from "./creation";
import { resolveExpression } from "./expressions";
import { invoke, prepareOperands, settled, type Operand } from "./invocation";
import { notFound, resolveQualifier, staticallyImported, unknownAccess } from "./names";

interface Callee {
  candidates: Candidate[];
  /** What is evaluated before the arguments, once the method is known. */
  receiver(method: MethodSymbol | undefined): Value;
  /** The type of the expression before the dot. */
  type?: Type;
}

export function prepareCall(call: Call, env: Env): Operand {
  const [callee, operands] = prepareOperands(call.args, env, () =>
    call.target ? qualified(call, env) : unqualified(call, env),
  );
  const typeArguments = call.typeArguments?.map((ref) => resolveType(ref, env.scope));
  const invocation = invoke(callee.candidates, operands, env, typeArguments);
  const receiver = callee.receiver(invocation.choice?.candidate.method);
  const valueOf = (args: Value[]): Value => ({ kind: "call", operands: [receiver, ...args], at: call.name });
  if (callee.type && call.name.text === "clone" && elementType(callee.type))
    return settled({ value: valueOf([]), type: callee.type });
  return {
    type: invocation.type,
    isPending: invocation.isPending,
    complete(target) {
      const { args, type } = invocation.complete(target);
      return { value: valueOf(args), type };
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

function qualified({ target, name, args }: Call, env: Env): Callee {
  const { value = NOTHING, type } = resolveQualifier(target!, env);
  const receiver = (method: MethodSymbol | undefined): Value =>
    method && hasFlag(method, Flag.static) ? effects(value) : value;
  return { candidates: methodsOf(type, name.text, args.length, env), receiver, type };
}

/** JLS 15.12.1: the innermost class that has any method of the name, and then the static imports. */
function unqualified({ name, args }: Call, env: Env): Callee {
  let missing: string | undefined;
  for (let level = env.scope; level.kind !== "unit"; level = level.parent) {
    if (level.kind !== "class") continue;
    const { symbol } = level;
    if (findMethods(symbol, name.text).length === 0) {
      missing ??= symbol.ancestry.missingSuperclass;
      continue;
    }
    const candidates = methodsOf(symbol.thisType, name.text, args.length, env);
    return { candidates, receiver: (method) => implicitReceiver(method, symbol, missing, name, env) };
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

export function resolveConstructorCall(call: Omit<ConstructorCall, "kind">, env: Env): Value {
  const own = env.method.owner.symbol;
  const type = call.keyword === "this" ? own.thisType : (own.superclass ?? UNKNOWN);
  const [written, operands] = prepareOperands(
    call.args,
    env,
    () => call.outer && resolveExpression(call.outer, env).value,
  );
  const candidates = type.kind === "class" ? constructorsOf(type, call.args.length, env) : [];
  const { args } = invoke(candidates, operands, env).complete(undefined);
  env.method.inPrologue = false;
  if (type.kind !== "class") return { kind: "call", operands: [THIS, ...args], at: call };
  const outer = written ?? outerArgument(type.symbol, env, call, true);
  return { kind: "call", operands: [THIS, outer, ...args, capturedArguments(type.symbol, env, call)], at: call };
}
