import type { ConstantValue } from "../../symbols/declarations";
import { Flag } from "../../syntax/flags";
import { parseConstant } from "../../syntax/parse";
import { convertConstant } from "../constants";
import { hasFlag, type FieldSymbol } from "../types/class-symbol";
import { constantOf } from "./context";
import { resolveExpression } from "./expressions";
import { classContext, memberEnv, unitContext } from "./new-contexts";

/** The value of a constant variable (JLS 4.12.4), whose reads javac replaces. */
export function fieldConstant(field: FieldSymbol): ConstantValue | undefined {
  const { constant, constantSource } = field.declaration;
  if (constantSource === undefined) return constant;
  const { table } = field.owner.origin;
  if (!field.constant) {
    // An initialiser that leads back to its own field is no constant.
    field.constant = { value: undefined, sources: [] };
    const { result, consulted } = table.track(() => evaluate(field, constantSource));
    field.constant = { value: result, sources: consulted };
  }
  for (const source of field.constant.sources) table.consulted.add(source);
  return field.constant.value;
}

function evaluate(field: FieldSymbol, source: string): ConstantValue | undefined {
  const expression = parseConstant(source);
  if (!expression) return undefined;
  const owner = classContext(field.owner, unitContext(field.owner.origin.unit?.declarations.imports ?? []));
  const value = constantOf(resolveExpression(expression, memberEnv(owner, { isStatic: hasFlag(field, Flag.static) })));
  return value === undefined ? undefined : convertConstant(value, field.type);
}
