/** Resolves `new`, with the arguments that javac adds: the outer instance and the captured locals. */
import type { New, Range } from "../../syntax/ast";
import { effects, NOTHING, type Value } from "../resolved";
import type { ClassSymbol } from "../types/class-symbol";
import { Inference, withOpenArguments } from "../types/inference";
import { asCandidate, asDiamondCandidate, type Candidate, classesOf } from "../types/members";
import { findMemberClass, resolveType } from "../types/scope";
import { asSuper } from "../types/subtyping";
import { type ClassType, type Type, UNKNOWN } from "../types/types";
import { directCallee } from "./callees";
import { usable } from "./calls";
import { capture, enclosingInstance, type Env, inOrder, loadVariable, type Typed } from "./context";
import { resolveExpression } from "./expressions";
import { invoke, type Operand, prepareOperands, settled } from "./invocation";
import { resolveLocalClass } from "./local-classes";

export function constructorsOf(type: ClassType, arity: number, env: Env, diamond = false): Candidate[] {
  type.symbol.origin.table.consult(type.symbol);
  return usable(type.symbol.methods.get("<init>") ?? [], arity, env).map((constructor) =>
    diamond ? asDiamondCandidate(constructor, type) : { ...asCandidate(constructor, type), result: type },
  );
}

export function prepareCreation(creation: New, env: Env): Operand {
  const outer = creation.outer && resolveExpression(creation.outer, env);
  const written = outer ? memberType(outer.type, creation, env) : resolveType(creation.type, env.scope);
  const diamond = creation.type.args?.length === 0;
  const [, operands] = prepareOperands(creation.args, env, () => undefined);
  const candidates = written.kind === "class" ? constructorsOf(written, operands.length, env, diamond) : [];
  const invocation = invoke(candidates, operands, env);

  const complete = (target: Type | undefined): Typed => {
    const { args, argTypes, type: inferred } = invocation.complete(target);
    const type = !diamond ? written : inferred.kind === "class" ? inferred : fromTarget(written, target);
    const constructor = invocation.choice?.candidate.method;
    const origin = { base: type, hasOuter: outer !== undefined, constructor };
    const anonymous = creation.body && resolveLocalClass(creation.body, env, origin).symbol;
    const created = anonymous ?? (type.kind === "class" ? type.symbol : undefined);
    const at = creation.typeRange;
    const implicitOuter = created && (anonymous || !outer) ? outerArgument(created, env, at, false) : NOTHING;
    const value: Value = {
      kind: "call",
      callee: directCallee(anonymous ? anonymous.methods.get("<init>")?.[0] : constructor, env),
      name: "<init>",
      receiver: effects(implicitOuter, outer?.value ?? NOTHING),
      args,
      argTypes,
      extra: created && capturedArguments(created, env, at),
      creates: created?.id,
      at,
    };
    return { value, type: anonymous?.thisType ?? type };
  };
  if (!diamond) return settled(complete(undefined));
  return {
    type: invocation.type.kind === "class" ? invocation.type : withOpenArguments(written).type,
    isPending: true,
    complete,
  };
}

/** In `outer.new Inner()`, the name is looked up in the type of `outer`. */
function memberType(outerType: Type, { type }: New, env: Env): Type {
  for (const owner of classesOf(outerType, env.scope.origin)) {
    const symbol = findMemberClass(owner.symbol, type.name);
    const args = type.args?.map((arg) => resolveType(arg, env.scope)) ?? [];
    if (symbol) return { kind: "class", symbol, args, outer: symbol.outer && asSuper(owner, symbol.outer.name) };
  }
  return UNKNOWN;
}

/** An interface has no constructor, so `new Comparator<>() {…}` learns only from its context. */
function fromTarget(raw: Type, target: Type | undefined): Type {
  if (raw.kind !== "class") return raw;
  const { type, variables } = withOpenArguments(raw);
  const inference = new Inference(variables, raw.symbol.origin);
  if (target) inference.assignable(type, target);
  return inference.apply(type);
}

/** The outer instance for a new object of some class or, with `forSuper`, for the object under construction. */
export function outerArgument(created: ClassSymbol, env: Env, at: Range, forSuper: boolean): Value {
  const local = env.method.owner.unit.localClasses.get(created);
  if (local)
    return local.outerInstance ? enclosingInstance(env, (each) => each === local.outerInstance!.symbol, at) : NOTHING;
  if (!created.isInnerMember) return NOTHING;
  return enclosingInstance(env, (each) => each.ancestry.types.has(created.outer!.name), at, forSuper);
}

export function capturedArguments(created: ClassSymbol, env: Env, at: Range): Value {
  const local = env.method.owner.unit.localClasses.get(created);
  if (!local) return NOTHING;
  const parts: Value[] = [];
  const load = (): void => {
    inOrder(local.captures).forEach((variable, index) => {
      // Through a `new`, javac takes them up last first.
      const order = at.start - 1 + 1 / (index + 2);
      capture(variable, env.method.owner, order, local);
      parts.push(loadVariable(variable, env, at, order));
    });
  };
  // A class can create itself before its last capture has been seen.
  if (local.whenComplete) local.whenComplete.push(load);
  else load();
  return { kind: "other", parts };
}
