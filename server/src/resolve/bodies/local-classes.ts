/** Names and declares a class that stands in code. */
import { declareClass } from "../../symbols/from-source";
import { withImplicitMembers } from "../../symbols/implicit";
import { type Annotation, type ClassNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { type ClassSymbol } from "../types/class-symbol";
import type { Scope } from "../types/scope";
import { declareSymbols } from "../types/symbol-table";
import { resolveClass } from "./classes";
import { type ClassContext, type Env } from "./context";
import { type AnonymousOrigin } from "./methods";
import { classContext } from "./new-contexts";

/** Those of a class and of the classes around it. */
function annotationsFrom(context: ClassContext | undefined): Annotation[] {
  return context ? [...(context.annotations ?? []), ...annotationsFrom(context.enclosing)] : [];
}

/** Resolves a local or anonymous class. The scope that it returns has the class's name in it. */
export function resolveLocalClass(
  written: ClassNode,
  env: Env,
  anonymous?: AnonymousOrigin,
): { symbol: ClassSymbol; scope: Scope } {
  const { owner, isStatic, inPrologue, stale } = env.method;
  const { unit } = owner;
  const config = env.scope.origin.unit?.options.lombok ?? {};
  const node = withImplicitMembers(written, {
    imports: unit.imports,
    config,
    outerAnnotations: annotationsFrom(owner),
  });
  let number = 1;
  const nameWith = (count: number): string => `${owner.symbol.name}$${count}${node.name.text}`;
  while (unit.takenNames.has(nameWith(number))) number++;
  const name = nameWith(number);
  unit.takenNames.add(name);

  const scope: Scope & { kind: "type" } = {
    kind: "type",
    name: node.name.text,
    type: { kind: "unknown" },
    parent: env.scope,
    origin: env.scope.origin,
  };
  const symbol = declareSymbols(declareClass(node, name), scope, anonymous?.base).get(name)!;
  scope.type = symbol.rawType;
  const hasInstance = !isStatic && !(node.flags & Flag.static);
  const context = classContext(
    symbol,
    unit,
    owner,
    !hasInstance ? undefined : inPrologue ? owner.outerInstance : owner,
  );
  unit.localClasses.set(symbol, context);
  resolveClass(node, context, { dead: env.dead, stale, anonymous });
  return { symbol, scope };
}
