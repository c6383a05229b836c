/** The loads of a box's value that the language implies. */
import type { Range } from "../../syntax/ast";
import type { Value } from "../resolved";
import { unbox } from "../types/subtyping";
import { erase, type Type } from "../types/types";
import { describeField, type Env, type Typed } from "./context";

/** For a place that wants a primitive. */
export function unboxed({ value, type }: Typed, at: Range, env: Env): Value {
  const [box, primitive] = type.kind === "primitive" ? [] : [erase(type), unbox(type)];
  if (box?.kind !== "class" || !primitive) return value;
  return {
    kind: "unbox",
    object: value,
    field: describeField(env.method.owner.unit, box.symbol, "value", primitive),
    at,
  };
}

export function converted(typed: Typed, target: Type | undefined, at: Range, env: Env): Value {
  return target?.kind === "primitive" && target.name !== "void" ? unboxed(typed, at, env) : typed.value;
}
