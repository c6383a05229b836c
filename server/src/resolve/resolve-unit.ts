/** The entry to `resolve/`: gives every name in a file its meaning. */
import type { Release } from "../protocol/jvm";
import { qualify } from "../symbols/from-source";
import type { CompilationUnit } from "../syntax/ast";
import { resolveClass } from "./bodies/classes";
import type { UnitContext } from "./bodies/context";
import { classContext, unitContext } from "./bodies/new-contexts";
import type { MethodMemory } from "./bodies/reuse";
import type { ResolvedUnit } from "./resolved";
import { shapesOf } from "./shapes";
import type { SourceUnit, SymbolTable } from "./types/symbol-table";

/** `tree` is the completed tree that `source` was declared from. */
export function resolveUnit(
  tree: CompilationUnit,
  source: SourceUnit,
  table: SymbolTable,
  release: Release,
  memory?: MethodMemory,
): ResolvedUnit {
  const unit = { ...unitContext(tree.imports, release), memory };
  const { classes } = table.symbolsOf(source);
  for (const node of tree.classes) {
    const symbol = classes.get(qualify(tree.package, node.name.text))!;
    resolveClass(node, classContext(symbol, unit), { dead: false, stale: false });
  }
  unit.output.classes.sort((a, b) => a.range.start - b.range.start);
  unit.output.methods.sort((a, b) => a.ranges[0].start - b.ranges[0].start);
  const resolved = { ...unit.output, shapes: shapesOf(unit) };
  if (memory) clear(unit);
  return resolved;
}

/** A remembered method keeps its context through its locals. If that kept other methods, each edit would stay for good. */
function clear(unit: UnitContext): void {
  for (const context of unit.classes.values()) context.lambdas = [];
  Object.assign(unit, unitContext([]));
}
