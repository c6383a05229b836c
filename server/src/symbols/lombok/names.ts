/** How Lombok derives the names of methods from those of fields. */
import type { Annotation } from "../../syntax/ast";
import { isOn, options } from "./annotations";
import type { Property, Target } from "./target";

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The `@Accessors` that sets an option: the field's wins over the class's. */
export function accessorsWith(name: string, { node, find }: Target, property: Property): Annotation | undefined {
  return [find(property, "Accessors"), find(node, "Accessors")].find((each) => options(each, name));
}

/** Undefined if prefixes are given and the name has none of them. */
export function withoutPrefix(target: Target, property: Property): string | undefined {
  const { text } = property.name;
  const prefixes = options(accessorsWith("prefix", target, property), "prefix") ?? [];
  // `m` is a prefix of `mSize`, but not of `mode`.
  const endsWord = (prefix: string): boolean => !/\p{L}$/u.test(prefix) || !/^\p{Ll}/u.test(text.slice(prefix.length));
  const prefix = prefixes.find((each) => text.startsWith(each) && text !== each && endsWord(each));
  if (prefix) return text.charAt(prefix.length).toLowerCase() + text.slice(prefix.length + 1);
  return prefixes.length === 0 || prefix === "" ? text : undefined;
}

/** The name that Lombok generates, then the others that it takes for the same accessor. */
export function accessorNames(target: Target, property: Property, verb: "get" | "set" | "with"): string[] {
  const base = withoutPrefix(target, property);
  if (base === undefined) return [];
  if (verb !== "with" && isOn(accessorsWith("fluent", target, property), "fluent")) return [base];
  const isBoolean = property.type.kind === "primitive" && property.type.name === "boolean";
  if (!isBoolean) return [verb + capitalized(base)];
  const verbs = verb === "get" ? ["is", verb] : [verb];
  return [base.replace(/^is(?=\P{Ll})/u, ""), base].flatMap((stem) => verbs.map((each) => each + capitalized(stem)));
}

/** The first that matches applies. */
const SINGULAR_ENDINGS: [RegExp, string][] = [
  [/(child)ren$/i, "$1"],
  [/(m)en$/i, "$1an"],
  [/(ind|vert)ices$/i, "$1ex"],
  [/(matr)ices$/i, "$1ix"],
  [/(analy|diagno|progno|synop|the|cri)ses$/i, "$1sis"],
  [/(movie|zombie|shoe|move|save|hive|tive)s$/i, "$1"],
  [/(status|alias|bus|ss|ch|sh|x|o)es$/i, "$1"],
  [/ies$/, "y"],
  [/(l|r|lea)ves$/i, "$1f"],
  [/ves$/, "fe"],
];

export function singularOf(plural: string): string {
  const [ending, replacement] = SINGULAR_ENDINGS.find(([pattern]) => pattern.test(plural)) ?? [/s$/, ""];
  return plural.replace(ending, replacement);
}
