/** How Lombok derives the names of methods from those of fields. */
import type { Annotation } from "../../syntax/ast";
import { isOn, options } from "./annotations";
import type { Property, Target } from "./target";

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `getSize` from `get` and `size`. By the JavaBeans rule, `xAxis` gives `getxAxis`. */
export function withVerb({ config }: Target, verb: string, name: string): string {
  const staysLower = config["accessors.capitalization"] === "beanspec" && /^.\p{Lu}/u.test(name);
  return verb + (staysLower ? name : capitalized(name));
}

/** The `@Accessors` of the field, of its class and of those around that, in the order in which they count. */
function accessorsOf({ node, find, outerAnnotations }: Target, property: Property): Annotation[] {
  const outer = outerAnnotations.map((annotation) => ({ annotations: [annotation] }));
  return [property, node, ...outer].flatMap((annotated) => find(annotated, "Accessors") ?? []);
}

/** Undefined if neither an annotation nor the configuration sets it. */
export function accessorFlag(
  target: Target,
  property: Property,
  name: "chain" | "fluent" | "makeFinal",
): boolean | undefined {
  const annotation = accessorsOf(target, property).find((each) => options(each, name));
  return annotation ? isOn(annotation, name) : target.config[`accessors.${name}`];
}

/** Undefined if prefixes are given and the name has none of them. */
function withoutPrefix({ config }: Target, { name: { text } }: Property, accessors: Annotation[]): string | undefined {
  const prefixes = accessors.map((each) => options(each, "prefix")).find(Boolean) ?? config["accessors.prefix"] ?? [];
  // `m` is a prefix of `mSize`, but not of `mode`.
  const endsWord = (prefix: string): boolean => !/\p{L}$/u.test(prefix) || !/^\p{Ll}/u.test(text.slice(prefix.length));
  const prefix = prefixes.find((each) => text.startsWith(each) && text !== each && endsWord(each));
  if (prefix) return text.charAt(prefix.length).toLowerCase() + text.slice(prefix.length + 1);
  return prefixes.length === 0 || prefix === "" ? text : undefined;
}

/** What a builder calls a field. Here Lombok asks only the nearest class that has an `@Accessors`. */
export function propertyName(target: Target, field: Property): string {
  const nearest = accessorsOf(target, field).slice(0, target.find(field, "Accessors") ? 2 : 1);
  return withoutPrefix(target, field, nearest) ?? field.name.text;
}

/** The name that Lombok generates, then the others that it takes for the same accessor. */
export function accessorNames(target: Target, property: Property, verb: "get" | "set" | "with"): string[] {
  const base = withoutPrefix(target, property, accessorsOf(target, property));
  if (base === undefined) return [];
  if (verb !== "with" && accessorFlag(target, property, "fluent")) return [base];
  const isBoolean = property.type.kind === "primitive" && property.type.name === "boolean";
  if (!isBoolean || target.config["getter.noIsPrefix"]) return [withVerb(target, verb, base)];
  const verbs = verb === "get" ? ["is", verb] : [verb];
  return [base.replace(/^is(?=\P{Ll})/u, ""), base].flatMap((stem) =>
    verbs.map((each) => withVerb(target, each, stem)),
  );
}

/** `RED_COUNT` from `redCount`. */
export function constantName(name: string): string {
  return name.replace(/(?<=.)\p{Lu}/gu, "_$&").toUpperCase();
}

/** The first that matches applies. */
const SINGULAR_ENDINGS: [RegExp, string][] = [
  [/(child)ren$/i, "$1"],
  [/(m)ice$/i, "$1ouse"],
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
