/** Writes a type as Java source. */
import type { MethodNode } from "./ast";
import type { TypeRef } from "./type-ref";

/** Nothing if one of the method's type parameters hides a part of it. */
export function typeTextIn({ typeParameters }: MethodNode, type: TypeRef): string | undefined {
  const text = typeText(type);
  return typeParameters.some(({ name }) => text.split(/[^\p{L}\p{N}_$]+/u).includes(name)) ? undefined : text;
}

export function typeText(type: TypeRef): string {
  switch (type.kind) {
    case "array":
      return `${typeText(type.element)}[]`;
    case "wildcard":
      return type.extends
        ? `? extends ${typeText(type.extends)}`
        : type.super
          ? `? super ${typeText(type.super)}`
          : "?";
    case "named": {
      const qualifier = type.qualifier ? `${typeText(type.qualifier)}.` : "";
      return qualifier + type.name + (type.args?.length ? `<${type.args.map(typeText).join(", ")}>` : "");
    }
    default:
      return type.name;
  }
}
