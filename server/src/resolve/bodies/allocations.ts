/** What every constructor of a class stores in its fields with a `new` that no condition guards. */
import { SET_MAPS, SIZED_AT_ONCE } from "../../jdk/collection-fields";
import type { Created } from "../../protocol/shape";
import type { ClassNode, Expression, MethodNode, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import type { ClassSymbol } from "../types/class-symbol";
import { resolveErased } from "../types/scope";
import { erasedName, OBJECT, type Type } from "../types/types";
import { fieldConstant } from "./field-constants";

type Stores = Map<string, Created<ClassSymbol>[]>;

/** A length that is not plainly a constant counts as 0, so that the size stays a lower bound. */
function lengthOf(size: Expression | undefined, owner: ClassSymbol, locals: string[]): number {
  if (size?.kind === "binary" && ["*", "+", "<<"].includes(size.operator)) {
    const [left, right] = [size.left, size.right].map((each) => lengthOf(each, owner, locals));
    return size.operator === "*" ? left * right : size.operator === "+" ? left + right : left * 2 ** (right & 31);
  }
  const field = size?.kind === "name" && !locals.includes(size.name.text) ? owner.field(size.name.text) : undefined;
  const value = size?.kind === "literal" ? size.value : field && fieldConstant(field);
  return typeof value === "number" ? Math.max(0, value) : 0;
}

function createdBy(value: Expression, stored: Type, owner: ClassSymbol, locals: string[]): Created<ClassSymbol>[] {
  if (value.kind === "newArray") {
    const length = value.sizes.length > 0 ? lengthOf(value.sizes[0], owner, locals) : value.elements.length;
    return stored.kind === "array" ? [{ element: erasedName(stored.element), length }] : [];
  }
  if (value.kind === "cast") return createdBy(value.operand, stored, owner, locals);
  const type = value.kind === "new" ? resolveErased(value.type, owner.scope) : undefined;
  if (value.kind !== "new" || type?.kind !== "class") return [];
  const { name } = type.symbol;
  const { table, root } = owner.origin;
  const map = SET_MAPS.has(name) ? table.byBinaryName(SET_MAPS.get(name)!, root) : undefined;
  const length = SIZED_AT_ONCE.test(name) ? lengthOf(value.args.at(0), owner, locals) : 0;
  return [
    { class: type.symbol },
    ...(map ? [{ class: map }] : []),
    ...(length > 0 ? [{ element: OBJECT, length }] : []),
  ];
}

function mayReturn(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return false;
  const { kind } = node as { kind?: string };
  return kind === "return" || (kind !== "lambda" && !("members" in node) && Object.values(node).some(mayReturn));
}

function storesOf(statements: Statement[], owner: ClassSymbol, parameters: string[]): Stores {
  const stores: Stores = new Map();
  const locals = [...parameters];
  for (const statement of statements) {
    if (statement.kind === "variables") locals.push(...statement.variables.map(({ name }) => name.text));
    else if (statement.kind !== "expression" && mayReturn(statement)) break;
    if (statement.kind !== "expression" || statement.value.kind !== "assign") continue;
    const { target, value } = statement.value;
    const isField =
      (target.kind === "name" && !locals.includes(target.name.text)) ||
      (target.kind === "select" && target.target.kind === "this" && !target.target.qualifier);
    const field = isField ? owner.field(target.name.text) : undefined;
    if (isField && field) stores.set(target.name.text, createdBy(value, field.type, owner, locals));
  }
  return stores;
}

function callsThis({ body }: MethodNode): boolean {
  return body!.statements.some(
    (each) => each.kind === "expression" && each.value.kind === "constructorCall" && each.value.keyword === "this",
  );
}

/** Where the constructors differ, what all of them create. */
function common(all: Created<ClassSymbol>[][]): Created<ClassSymbol>[] {
  return all[0].flatMap((first, at): Created<ClassSymbol>[] => {
    const others = all.map((each) => each.at(at));
    if ("class" in first)
      return others.every((each) => each && "class" in each && each.class === first.class) ? [first] : [];
    const length = Math.min(...others.map((each) => (each && "length" in each ? each.length : -1)));
    return length < 0 ? [] : [{ ...first, length }];
  });
}

export function allocationsOf({ members }: ClassNode, owner: ClassSymbol): Stores {
  const initial: Stores = new Map();
  const constructors: Stores[] = [];
  for (const member of members) {
    if (member.flags & Flag.static) continue;
    if (member.kind === "field" && member.initializer) {
      const field = owner.field(member.name.text);
      if (field) initial.set(member.name.text, createdBy(member.initializer, field.type, owner, []));
    } else if (member.kind === "initializer" && member.body) {
      for (const [name, created] of storesOf(member.body.statements, owner, [])) initial.set(name, created);
    } else if (member.kind === "constructor" && member.body && !callsThis(member)) {
      constructors.push(
        storesOf(
          member.body.statements,
          owner,
          member.parameters.map(({ name }) => name.text),
        ),
      );
    }
  }
  const outcomes =
    constructors.length > 0 ? constructors.map((own): Stores => new Map([...initial, ...own])) : [initial];
  const always = [...outcomes[0].keys()].map(
    (name) => [name, common(outcomes.map((each) => each.get(name) ?? []))] as const,
  );
  return new Map(always.filter(([, created]) => created.length > 0));
}
