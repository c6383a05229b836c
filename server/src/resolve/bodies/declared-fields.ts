/** What later stages know of a field's declaration. */
import { BOXED_NUMBERS } from "../../jdk/classes";
import { HOLDS_MANY, MAP } from "../../jdk/collections";
import type { ClassNode, FieldNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { typeText } from "../../syntax/type-text";
import type { ResolvedField } from "../resolved";
import type { ClassSymbol } from "../types/class-symbol";
import { erasedName, type Type, UNKNOWN } from "../types/types";

const VISIBLE = Flag.public | Flag.protected;

export function declaredField(
  { name, flags, type: ref }: FieldNode,
  owner: ClassNode,
  symbol: ClassSymbol,
): ResolvedField {
  const type = symbol.field(name.text)?.type ?? UNKNOWN;
  const isExported = (flags & VISIBLE) !== 0 && (owner.flags & VISIBLE) !== 0;
  const contents = { elements: elementsOf(type), written: typeText(ref), boxes: boxesIn([type]) };
  return { name: name.text, type: erasedName(type), nameRange: name, isExported, ...contents };
}

function boxesIn(types: Type[]): string[][] {
  const parts = types.flatMap((type) => {
    if (type.kind === "array") return type.element;
    return type.kind === "class" && isOneOf(type, HOLDS_MANY) ? type.args : [];
  });
  const [own, deeper] = [
    parts.map(erasedName).filter((name) => BOXED_NUMBERS.has(name)),
    parts.length > 0 ? boxesIn(parts) : [],
  ];
  return own.length + deeper.length > 0 ? [own, ...deeper] : [];
}

function elementsOf(type: Type): string[] {
  const held = (each: Type): string[] => {
    if (each.kind === "wildcard") return each.upper ? held(each.upper) : [];
    return [...(each.kind === "class" && each.symbol.origin.unit ? [each.symbol.id] : []), ...elementsOf(each)];
  };
  if (type.kind === "array") return held(type.element);
  if (type.kind !== "class" || type.args.length === 0) return [];
  // A map by name, class or address mostly has an entry for each table, route or peer. Records are kept by number.
  const isRegistry = isOneOf(type, [MAP]) && !isOneOf(type.args[0], ["java.lang.Number"]);
  return isOneOf(type, HOLDS_MANY) && !isRegistry ? type.args.flatMap(held) : [];
}

function isOneOf(type: Type, names: string[]): boolean {
  return type.kind === "class" && names.some((name) => type.symbol.ancestry.types.has(name));
}
