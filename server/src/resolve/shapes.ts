/** Describes the classes whose layouts a file's results need: its own, those that it reaches into, and their superclasses. */
import { CONTENDED, type Contention, type FieldDeclaration, type Storage } from "../symbols/declarations";
import type { ClassShape, ShapeField } from "../protocol/shape";
import { Flag } from "../syntax/flags";
import { captureField, type ClassContext, inOrder, outerInstanceField, type UnitContext } from "./bodies/context";
import { notFound } from "./bodies/names";
import type { Field } from "./resolved";
import type { ClassSymbol } from "./types/class-symbol";
import { resolveErased } from "./types/scope";
import { erase, erasedName, OBJECT, type Type } from "./types/types";

/** From target 18 on, javac leaves out a `this$n` that only constructors need, unless the class is serializable. */
function alwaysKeepsOuter(symbol: ClassSymbol, { release }: UnitContext): boolean {
  return (symbol.origin.unit?.options.target ?? release) < 18 || symbol.ancestry.types.has("java.io.Serializable");
}

function capturesOf(context: ClassContext): ReturnType<typeof inOrder> {
  return context.unit.localClasses.has(context.symbol) ? inOrder(context.captures) : [];
}

function keepsOuter({ outerInstance, symbol, unit }: ClassContext): boolean {
  return outerInstance !== undefined && (unit.marks.readingOuter.has(symbol) || alwaysKeepsOuter(symbol, unit));
}

/** A supertype that was not found may make it serializable, or give an outer class a member that it uses. */
function mayKeepOuter({ symbol, outerInstance }: ClassContext): boolean {
  for (let outer = outerInstance; outer; outer = outer.outerInstance)
    if (symbol.ancestry.lacksAny || outer.symbol.ancestry.missingSuperclass) return true;
  return false;
}

/** The fields that javac adds, in the order in which it declares them and constructors store them. */
export function hiddenFields(context: ClassContext): Field[] {
  const captures = capturesOf(context).map((variable) => captureField(context, variable));
  return keepsOuter(context) ? [...captures, outerInstanceField(context)] : captures;
}

/** By class id. */
export function shapesOf(unit: UnitContext): Map<string, ClassShape> {
  const wanted = new Set([...unit.classes.keys(), ...unit.marks.fieldOwners]);
  const shapes = new Map<string, ClassShape>();
  // The loop also visits what it adds.
  for (const symbol of wanted) {
    const context = unit.classes.get(symbol);
    const earlier = symbol.declaration.earlier?.[unit.release];
    const storage = earlier ?? symbol.declaration;
    const base = earlier
      ? earlier.superclass && resolveErased(earlier.superclass, symbol.scope)
      : symbol.erasedSupers.at(0);
    const declared = instanceFields(storage, symbol);
    const shape = declaredShape(symbol, storage, declared, base);
    if (context) addOwnHiddenFields(shape, context);
    else if (symbol.origin.unit && symbol.isInnerMember) addOuterInstance(shape, symbol, unit);
    for (const field of shape.fields) {
      const created = context?.allocations?.get(field.name);
      if (created) field.created = created.map((each) => ("class" in each ? { class: each.class.id } : each));
      for (const each of created ?? []) if ("class" in each) wanted.add(each.class);
    }
    shapes.set(symbol.id, shape);
    symbol.origin.table.consult(symbol);
    const held = context ? declared.map(({ type }) => type) : [];
    for (const type of [base, ...held]) if (type?.kind === "class") wanted.add(type.symbol);
  }
  return shapes;
}

interface InstanceField {
  declaration: FieldDeclaration;
  type: Type;
}

function instanceFields({ fields }: Storage, { scope }: ClassSymbol): InstanceField[] {
  return fields
    .filter(({ flags }) => !(flags & Flag.static))
    .map((declaration) => ({ declaration, type: erase(resolveErased(declaration.type, scope)) }));
}

function declaredShape(
  symbol: ClassSymbol,
  storage: Storage,
  declared: InstanceField[],
  base: Type | undefined,
): ClassShape {
  const fields = declared.map(({ declaration: { name, flags, contended }, type }) => {
    const field = typedField(name, type);
    if (flags & Flag.final) field.isFinal = true;
    if (flags & Flag.volatile) field.isVolatile = true;
    if (flags & Flag.synthetic) field.isHidden = true;
    if (isContended(contended, symbol)) field.contended = contended.group;
    return field;
  });
  const { id, name, declaration } = symbol;
  const shape: ClassShape = { id, name, fields };
  if (symbol.isInterface) shape.isInterface = true;
  if (declaration.flags & Flag.abstract) shape.isAbstract = true;
  if (isContended(storage.contended, symbol)) shape.contended = true;
  if (storage.fields.some(({ flags, contended }) => flags & Flag.static && isContended(contended, symbol)))
    shape.hasContendedStatic = true;
  if (base?.kind === "class") {
    // An anonymous class's base may be an interface.
    if (!base.symbol.isInterface && base.symbol.name !== OBJECT) shape.superclass = base.symbol.id;
  } else if (base)
    shape.unknownReason = notFound((base.kind === "unknown" && base.name) || `the superclass of ${name}`);
  return shape;
}

function typedField(name: string, type: Type): ShapeField {
  const erased = erase(type);
  const field = { name, type: erasedName(erased) };
  return erased.kind === "class" ? { ...field, typeId: erased.symbol.id } : field;
}

function hiddenField(name: string, type: Type): ShapeField {
  return { ...typedField(name, type), isFinal: true, isHidden: true };
}

/** The annotation's class is internal to the JDK, so it is told by its name and the imports. */
function isContended(contention: Contention | undefined, { origin }: ClassSymbol): contention is Contention {
  if (!contention) return false;
  const { annotation } = contention;
  const imports = origin.unit?.declarations.imports ?? [];
  const single = imports.find(({ name, onDemand }) => !onDemand && name.endsWith(`.${annotation}`));
  if (single) return single.name === CONTENDED;
  return annotation === CONTENDED || imports.some(({ name }) => `${name}.${annotation}` === CONTENDED);
}

function addOwnHiddenFields(shape: ClassShape, context: ClassContext): void {
  const { outerInstance } = context;
  for (const variable of capturesOf(context))
    shape.fields.push(hiddenField(captureField(context, variable).name, variable.type));
  if (keepsOuter(context)) {
    shape.fields.push(hiddenField(outerInstanceField(context).name, outerInstance!.symbol.rawType));
  } else if (mayKeepOuter(context)) {
    shape.unknownReason ??= `whether ${context.label} keeps its outer instance depends on a type that was not found`;
  }
}

/** For an inner class of another file, whose bodies are not at hand. */
function addOuterInstance(shape: ClassShape, symbol: ClassSymbol, unit: UnitContext): void {
  if (!alwaysKeepsOuter(symbol, unit)) {
    shape.unknownReason ??= `${symbol.name} may keep its outer instance, and its file has not been analysed`;
    return;
  }
  let level = 0;
  for (let outer = symbol.outer!; outer.isInnerMember; outer = outer.outer!) level++;
  shape.fields.push(hiddenField(`this$${level}`, symbol.outer!.rawType));
}
