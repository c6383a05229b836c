/** Recognises a static field that is set to a `VarHandle`, a field updater or an `Unsafe` offset. */
import { makesHandle } from "../../jdk/atomics";
import type { Field, Value } from "../../resolve/resolved";
import type { Handle } from "./terms";

function leavesOf(value: Value): Value[] {
  if (value.kind === "call") return [value.receiver, ...value.args].flatMap(leavesOf);
  return value.kind === "other" && value.parts.length > 0 ? value.parts.flatMap(leavesOf) : [value];
}

/** Every such call names the field by a string. A class before that declares it; with none, the holder's class does. */
export function handleIn(holder: Field, value: Value): Handle | undefined {
  if (value.kind !== "call") return undefined;
  if (!makesHandle(value.name, holder.type)) return undefined;
  let classId: string | undefined;
  for (const leaf of leavesOf(value)) {
    if (leaf.kind === "other") classId ??= leaf.classLiteral;
    else if (leaf.kind === "constant" && typeof leaf.value === "string")
      return { holder, classId: classId ?? holder.classId, name: leaf.value };
  }
  return undefined;
}
