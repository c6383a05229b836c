/** The contexts in which a file, a class and a member start. */
import { LATEST_RELEASE } from "../../protocol/jvm";
import { type Import } from "../../syntax/ast";
import { type ClassSymbol } from "../types/class-symbol";
import { type ClassContext, type Env, type Marks, type MethodContext, type UnitContext } from "./context";

export function noMarks(): Marks {
  return { fieldOwners: new Set(), readingOuter: new Set(), needingOuter: new Set() };
}

export function unitContext(imports: Import[], release = LATEST_RELEASE): UnitContext {
  return {
    imports,
    release,
    classes: new Map(),
    marks: noMarks(),
    output: { classes: [], methods: [] },
    takenNames: new Set(),
    fields: new Map(),
    callees: new Map(),
    localClasses: new Map(),
  };
}

export function classContext(
  symbol: ClassSymbol,
  unit: UnitContext,
  enclosing?: ClassContext,
  outerInstance?: ClassContext,
): ClassContext {
  const { simpleName } = symbol.declaration;
  const suffix = simpleName === "" ? symbol.name.slice(symbol.name.lastIndexOf("$")) : `.${simpleName}`;
  const label = enclosing ? enclosing.label + suffix : simpleName;
  return {
    unit,
    symbol,
    label,
    enclosing,
    outerInstance,
    captures: new Map(),
    whenComplete: [],
    lambdas: [],
  };
}

export function memberEnv(
  owner: ClassContext,
  method: Partial<MethodContext>,
  scope = owner.symbol.scope,
  dead = false,
): Env {
  const defaults = {
    name: "",
    label: owner.label,
    isStatic: false,
    isConstructor: false,
    inPrologue: false,
    stale: false,
  };
  return { scope, method: { ...defaults, ...method, owner }, dead };
}
