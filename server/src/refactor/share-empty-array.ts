/** Stores one constant in place of each new array of length 0. */
import type { Fix } from "../protocol/findings";
import type { Expression, ExpressionOf } from "../syntax/ast";
import { typeText } from "../syntax/type-text";
import { type FieldCode, isNull, placeText } from "./field-code";
import { Blocked } from "./sources";
import { textOf, Writer } from "./writer";

export function constantName(name: string): string {
  return name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, "_").toUpperCase();
}

/** `new T[0]`, `{}`, or `new T[n]` for a variable. */
function maybeEmpty(value: Expression): ExpressionOf<"newArray"> | undefined {
  if (value.kind === "cast") return maybeEmpty(value.operand);
  if (value.kind !== "newArray" || value.elements.length > 0 || value.sizes.length > 1) return undefined;
  const [length] = value.sizes;
  return !length || length.kind === "name" || (length.kind === "literal" && length.value === 0) ? value : undefined;
}

export function shareEmptyArray(code: FieldCode): Fix {
  const { home, owner, field, name } = code;
  code.requireAllUsesKnown();
  code.requireRoomForConstant();
  for (const read of code.reads) {
    const [parent] = read.around;
    const isCompared =
      parent.kind === "binary" && /^[=!]=$/.test(parent.operator) && ![parent.left, parent.right].some(isNull);
    if (isCompared || ["synchronized", "variables", "conditional"].includes(parent.kind))
      throw new Blocked(`The code at ${placeText(read)} may tell one empty array from another`);
  }
  const arrays = code.stores.flatMap(({ source, value }) => (source === home ? (maybeEmpty(value) ?? []) : []));
  const types = new Set(arrays.map(({ type }) => typeText(type ?? field.type)));
  if (types.size !== 1) throw new Blocked(`The empty arrays of ${name} are made by other code`);

  const writer = new Writer(home);
  const constant = writer.freshName(`NO_${constantName(name)}`, []);
  for (const array of arrays) {
    const [length] = array.sizes;
    const isVariable = length?.kind === "name";
    writer.replace(
      home,
      array,
      isVariable ? `(${textOf(home, length)} == 0 ? ${constant} : ${textOf(home, array)})` : constant,
    );
  }
  writer.addMembers(owner, "first", [[`private static final ${[...types][0]} ${constant} = {};`]]);
  return writer.fix(`Share one empty array for ${name}`);
}
