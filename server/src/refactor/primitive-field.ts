/** Declares a box that is never null as its primitive. The rule has shown that each read unboxes it. */
import type { Fix } from "../protocol/findings";
import { type FieldCode, placeText } from "./field-code";
import { Blocked } from "./sources";
import { Writer } from "./writer";

export function primitiveField(code: FieldCode, primitive: string): Fix {
  code.requireAllUsesKnown();
  // The type of `count++` would change too, and with it the overload that it is passed to.
  const used = code.stores.find(
    ({ assignment }) => assignment && assignment.around[1].kind !== "expression",
  )?.assignment;
  if (used) throw new Blocked(`The code at ${placeText(used)} uses the value that it assigns`);
  const writer = new Writer(code.home);
  writer.replace(code.home, code.declaration.type, primitive);
  return writer.fix(`Declare ${code.name} as ${primitive}`);
}
