/** Describes what a test looks at. */
import type { Expression } from "../../syntax/ast";
import type { Operand } from "../resolved";
import { erase, type Type } from "../types/types";
import type { Typed } from "./context";

export function typeWord(type: Type): string {
  const erased = erase(type);
  if (erased.kind === "class")
    return erased.symbol.declaration.kind === "enum" ? "enum" : erased.symbol.declaration.simpleName;
  return erased.kind === "primitive" ? erased.name : erased.kind;
}

export function describeOperand(expression: Expression, { value, type }: Typed): Operand {
  const operand = (kind: Operand["kind"], name?: string): Operand => ({ kind, name, type: typeWord(type) });
  const name = "name" in expression ? expression.name.text : undefined;
  if (value.kind === "constant") return { ...operand("constant", name), constant: value.value };
  if (value.kind === "null" || value.kind === "this" || value.kind === "element") return operand(value.kind);
  if (value.kind === "local") {
    return { ...operand(value.local.isParameter ? "parameter" : "local", name), source: value.local.source };
  }
  switch (expression.kind) {
    case "name":
    case "select":
      return operand(value.kind === "field" ? "field" : name === "length" ? "length" : "static", name);
    case "call":
      return operand("call", name);
    case "new":
    case "newArray":
      return operand("other", "new");
    case "cast":
      return describeOperand(expression.operand, { value, type });
    case "assign":
      if (value.kind !== "assign" || expression.operator !== "=") return operand("arithmetic", "+=");
      return describeOperand(expression.value, { value: value.value, type });
    case "binary":
    case "unary":
      return operand("arithmetic", expression.operator);
    case "increment":
      return operand("arithmetic", "++");
    default:
      return operand("other");
  }
}
