/** A final field can still be seen to change, by a thread that gets hold of the object before its constructor sets it. */
import { INERT_SUPERCLASSES } from "../jdk/classes";
import { type Field, type FlowEvent, isAccess } from "../flow/graph";
import type { RuleContext } from "./context";

/** Whether no code that is given `this` runs before the field is set. What `this` is stored in, only the text tells. */
export function isSetBeforeEscape(context: RuleContext, field: Field): boolean {
  const stores = context.usesOf(field).filter(({ event }) => event.kind === "put");
  const shapes = stores.at(0)?.method.unit.shapes;
  const shape = shapes?.get(field.classId);
  if (!shape || shape.unknownReason || !INERT_SUPERCLASSES.includes(shape.superclass)) return false;
  const isInner = (id: string): boolean => shapes!.get(id)?.fields.some(({ isHidden }) => isHidden) ?? false;
  const passesThis = (event: FlowEvent): boolean =>
    !isAccess(event) &&
    (event.creates ? isInner(event.creates) : event.name !== "<init>" && event.receiver.includes("this"));
  return stores.every(
    ({ method: { events, unknowns }, event }) =>
      unknowns.length === 0 && !events.slice(0, events.indexOf(event)).some(passesThis),
  );
}
