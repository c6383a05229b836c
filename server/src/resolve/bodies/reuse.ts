/** In an open document, a method whose tree is unchanged is not resolved again. */
import type { MethodNode } from "../../syntax/ast";
import type { ResolvedMethod } from "../resolved";
import type { SourceUnit } from "../types/symbol-table";
import type { ClassContext, Marks } from "./context";
import { type Placement, resolveMethod } from "./methods";
import { noMarks } from "./new-contexts";

/** A method, with all that resolving it did beside. */
interface Remembered {
  method: ResolvedMethod;
  /** Each with its name before it is numbered. */
  lambdas: [ResolvedMethod, string][];
  marks: Marks;
  consulted: Set<SourceUnit>;
}

/** By the tree of the body. It holds only while no declaration changes. */
export type MethodMemory = WeakMap<object, Remembered>;

function isInCode(context: ClassContext | undefined): boolean {
  return !!context && (context.unit.localClasses.has(context.symbol) || isInCode(context.enclosing));
}

/** A class in code has a new symbol each time, and its name depends on those before it. */
export function resolveOrReuse(node: MethodNode, context: ClassContext, placement: Placement): ResolvedMethod {
  const { unit, symbol } = context;
  if (!unit.memory || placement.stale || isInCode(context)) return resolveMethod(node, context, placement);
  let known = unit.memory.get(node.body!);
  if (known) {
    const nameRange = known.method.nameRange && node.name;
    Object.assign(known.method, { ranges: [node], nameRange, isReused: true });
    for (const [lambda, name] of known.lambdas) context.lambdas.push(Object.assign(lambda, { name, isReused: true }));
  } else {
    const localClasses = unit.localClasses.size;
    known = remember(node, context, placement);
    if (unit.localClasses.size === localClasses) unit.memory.set(node.body!, known);
  }
  for (const mark of Object.keys(known.marks) as (keyof Marks)[])
    for (const each of known.marks[mark]) unit.marks[mark].add(each);
  for (const each of known.consulted) symbol.origin.table.consulted.add(each);
  return known.method;
}

function remember(node: MethodNode, context: ClassContext, placement: Placement): Remembered {
  const { unit, symbol, lambdas } = context;
  const [outer, earlier, marks] = [unit.marks, lambdas.length, noMarks()];
  unit.marks = marks;
  const { result: method, consulted } = symbol.origin.table.track(() => resolveMethod(node, context, placement));
  unit.marks = outer;
  return { method, lambdas: lambdas.slice(earlier).map((lambda) => [lambda, lambda.name]), marks, consulted };
}
