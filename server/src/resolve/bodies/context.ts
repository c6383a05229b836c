/** Where a piece of code stands: its scope, method and class, and how it reaches outer instances and captured locals. */
import type { Created } from "../../protocol/shape";
import { LATEST_RELEASE, type Release } from "../../protocol/jvm";
import type { ConstantValue } from "../../symbols/declarations";
import type { Annotation, Import, Range } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import {
  type Callee,
  ELEMENT,
  type Field,
  type Local,
  NOTHING,
  type ResolvedMethod,
  type ResolvedUnit,
  THIS,
  type Value,
} from "../resolved";
import { type ClassSymbol, hasFlag } from "../types/class-symbol";
import type { MethodMemory } from "./reuse";
import type { Scope } from "../types/scope";
import { elementType, erasedName, type Type, UNKNOWN } from "../types/types";

export interface LocalVariable extends Local {
  name: string;
  type: Type;
  owner: ClassContext;
  constant?: ConstantValue;
}

/** Each captured local with the offset of its first use, by which javac orders them. */
export type Captures = Map<LocalVariable, number>;

export function inOrder(captures: Captures): LocalVariable[] {
  return [...captures].sort((a, b) => a[1] - b[1]).map(([variable]) => variable);
}

/** What resolving a body tells of classes. A body that is reused tells it again, so no other state may hold it. */
export interface Marks {
  /** They declare an instance field that is accessed. */
  fieldOwners: Set<ClassSymbol>;
  /** They read their outer instance outside their constructors. */
  readingOuter: Set<ClassSymbol>;
  /** They use it anywhere in their text, and so can't be static. */
  needingOuter: Set<ClassSymbol>;
}

export interface UnitContext {
  fields: Map<string, Field>;
  callees: Map<string, Callee>;
  imports: Import[];
  /** The JDK that it runs on, whose classes it extends. */
  release: Release;
  output: Omit<ResolvedUnit, "shapes">;
  /** Those that javac emits. */
  classes: Map<ClassSymbol, ClassContext>;
  marks: Marks;
  /** Absent from a file that is resolved only once. */
  memory?: MethodMemory;
  /** The names that local and anonymous classes have taken. */
  takenNames: Set<string>;
  localClasses: Map<ClassSymbol, ClassContext>;
}

export interface ClassContext {
  unit: UnitContext;
  symbol: ClassSymbol;
  label: string;
  annotations?: Annotation[];
  /** The class whose text holds this one. */
  enclosing?: ClassContext;
  /** The class that its `this$n` points to. */
  outerInstance?: ClassContext;
  /** The locals that it keeps in `val$` fields. */
  captures: Captures;
  /** Work that needs all its captures. Absent once it is complete. */
  whenComplete?: (() => void)[];
  lambdas: ResolvedMethod[];
  /** What its constructors always create, by field name. */
  allocations?: Map<string, Created<ClassSymbol>[]>;
}

export interface MethodContext {
  owner: ClassContext;
  /** What its lambdas are named after. */
  name: string;
  label: string;
  isStatic: boolean;
  /** A constructor has the outer instance and the captured locals as parameters. */
  isConstructor: boolean;
  /** Before `super(…)` or `this(…)` has returned. */
  inPrologue: boolean;
  stale: boolean;
}

/** Where `return` or `yield` sends a value. */
export interface ResultSink {
  target: Type | undefined;
  types: Type[];
}

export interface Env {
  scope: Scope;
  method: MethodContext;
  returns?: ResultSink;
  yields?: ResultSink;
  /** In a lambda: the locals from outside its class that it uses. They are read when it is created. */
  lambdaCaptures?: Captures;
  /** Under a constant false condition, for which javac emits nothing. */
  dead: boolean;
}

/** A resolved expression. */
export interface Typed {
  value: Value;
  type: Type;
}

export const UNTYPED: Typed = { value: NOTHING, type: UNKNOWN };

export function constantOf({ value }: Typed): ConstantValue | undefined {
  return value.kind === "constant" ? value.value : undefined;
}

export function newVariable(name: string, type: Type, env: Env, isParameter = false): LocalVariable {
  return { name, type, owner: env.method.owner, isParameter };
}

export function withVariables(env: Env, variables: readonly LocalVariable[]): Env {
  if (variables.length === 0) return env;
  let { scope } = env;
  for (const variable of variables) scope = { kind: "variable", variable, parent: scope, origin: scope.origin };
  return { ...env, scope };
}

export function localValue(local: Local): Value {
  return { kind: "local", local };
}

export function describeField({ fields, marks }: UnitContext, owner: ClassSymbol, name: string, type: Type): Field {
  const key = `${owner.id} ${name}`;
  if (!fields.has(key)) {
    const declared = owner.field(name);
    const isStatic = !!declared && hasFlag(declared, Flag.static);
    fields.set(key, {
      class: owner.name,
      classId: owner.id,
      name,
      type: erasedName(type),
      isReference: type.kind !== "primitive",
      isFinal: !declared || hasFlag(declared, Flag.final),
      isVolatile: !!declared && hasFlag(declared, Flag.volatile),
      isStatic,
    });
  }
  const field = fields.get(key)!;
  if (!field.isStatic) marks.fieldOwners.add(owner);
  return field;
}

export function describeElements({ fields }: UnitContext, array: Type): Field {
  const element = elementType(array) ?? UNKNOWN;
  const [type, isReference] = [erasedName(element), element.kind !== "primitive"];
  const name = `${type}[]`;
  const flags = { isReference, isFinal: false, isVolatile: false, isStatic: false };
  if (!fields.has(name)) fields.set(name, { class: name, classId: name, name: ELEMENT, type, ...flags });
  return fields.get(name)!;
}

export function outerInstanceField({ unit, symbol, outerInstance }: ClassContext): Field {
  let level = 0;
  for (let outer = outerInstance!.outerInstance; outer; outer = outer.outerInstance) level++;
  return describeField(unit, symbol, `this$${level}`, outerInstance!.symbol.rawType);
}

export function captureField({ unit, symbol }: ClassContext, variable: LocalVariable): Field {
  return describeField(unit, symbol, `val$${variable.name}`, variable.type);
}

const HIDDEN_PARAMETER = localValue({ isParameter: true });

/** The nearest instance, from `start` outwards, whose class passes a test. Each step out reads a `this$n`. */
export function enclosingInstance(
  env: Env,
  isWanted: (symbol: ClassSymbol) => boolean,
  at: Range,
  skipOwn = false,
): Value {
  const { owner, isConstructor } = env.method;
  const path: ClassContext[] = [];
  let level: ClassContext | undefined = owner;
  for (; level && (!isWanted(level.symbol) || (skipOwn && level === owner)); level = level.outerInstance)
    path.push(level);
  if (!level) return NOTHING;
  const { marks } = owner.unit;
  return path.reduce((object: Value, inner): Value => {
    marks.needingOuter.add(inner.symbol);
    if (inner === owner && isConstructor) return HIDDEN_PARAMETER;
    if (!env.dead) marks.readingOuter.add(inner.symbol);
    return { kind: "field", object, field: outerInstanceField(inner), at };
  }, THIS);
}

export function readVariable(variable: LocalVariable, env: Env, at: Range): Value {
  capture(variable, env.method.owner, at.start);
  return loadVariable(variable, env, at, at.start);
}

function noteUse(captures: Captures, variable: LocalVariable, order: number): void {
  captures.set(variable, Math.min(order, captures.get(variable) ?? order));
}

/** Up to javac 23, whatever the target, a class reaches through its outer instance for a local that the class around it captures. */
function holderOf(variable: LocalVariable, user: ClassContext): ClassContext {
  const { symbol, enclosing, outerInstance } = user;
  const compiler = symbol.origin.unit?.options.compiler ?? LATEST_RELEASE;
  const reachesOut = compiler <= 23 && outerInstance && enclosing !== variable.owner;
  return reachesOut ? holderOf(variable, outerInstance) : user;
}

/** Gives a local to the classes from `user` outwards, but not to those that are `known` or hold its text. */
export function capture(variable: LocalVariable, user: ClassContext, order: number, known?: ClassContext): void {
  if (variable.constant !== undefined) return;
  const ends = new Set<unknown>([variable.owner]);
  for (let level = known; level; level = level.enclosing) ends.add(level);
  for (let level: ClassContext | undefined = user; level && !ends.has(level); level = level.enclosing)
    if (holderOf(variable, level) === level) noteUse(level.captures, variable, order);
}

/** For a local that has been captured where it must be. */
export function loadVariable(variable: LocalVariable, env: Env, at: Range, order: number): Value {
  if (variable.constant !== undefined) return { kind: "constant", value: variable.constant };
  const { owner, isConstructor } = env.method;
  if (variable.owner === owner) return localValue(variable);
  if (env.lambdaCaptures) noteUse(env.lambdaCaptures, variable, order);
  const holder = holderOf(variable, owner);
  if (env.lambdaCaptures || (isConstructor && holder === owner)) return HIDDEN_PARAMETER;
  const object = enclosingInstance(env, (symbol) => symbol === holder.symbol, at);
  return { kind: "field", object, field: captureField(holder, variable), at };
}
