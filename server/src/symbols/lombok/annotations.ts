/** Tells Lombok's annotations from others of the same name, and reads their options. */
import type { Annotation, Import, Name } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";

export interface Annotated {
  name?: Name;
  annotations?: Annotation[];
}

export interface AnnotationFinder {
  /** The first of these Lombok annotations that is there. A nested one is named like `Builder.Default`. */
  find: (on: Annotated, ...names: string[]) => Annotation | undefined;
  /** Lombok honours other libraries' nullness annotations too, but not those of bean validation. */
  isNonNull: (on: Annotated) => boolean;
}

export function annotationFinder(imports: Import[]): AnnotationFinder {
  const hasWildcard = imports.some(({ name, onDemand }) => onDemand && /^lombok\b/.test(name));
  const qualified = ({ name }: Annotation): string => {
    const [first] = name.split(".");
    const single = imports.find((entry) => !entry.onDemand && entry.name.endsWith(`.${first}`));
    if (single) return single.name + name.slice(first.length);
    return hasWildcard && /^[A-Z]/.test(name) ? `lombok.${name}` : name;
  };
  const matches = (fullName: string, name: string): boolean =>
    fullName.startsWith("lombok.") && fullName.endsWith(`.${name}`);
  return {
    find: ({ annotations = [] }, ...names) =>
      names.map((name) => annotations.find((each) => matches(qualified(each), name))).find(Boolean),
    isNonNull: ({ annotations = [] }) =>
      annotations.some((each) => /\bNon[Nn]ull$|^org\.jetbrains\..*NotNull$/.test(qualified(each))),
  };
}

/** Splits at the commas that are in no bracket and no literal. */
function splitList(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^]/g)) {
    if (token === "(" || token === "{") depth++;
    if (token === ")" || token === "}") depth--;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.filter((part) => part !== "");
}

/** The elements of an array option, or a single value, as written. */
function elementsOf(annotation: Annotation | undefined, name: string): string[] | undefined {
  for (const argument of splitList(annotation?.arguments ?? "")) {
    const [, key = "value", value] = /^(?:(\w+)=)?(.*)$/s.exec(argument)!;
    // Before Java 8, a list of annotations had to be wrapped in `@__(…)`.
    if (key === name) return splitList(value.replace(/^@[_Xx]+\((.*)\)$/s, "$1").replace(/^\{(.*)\}$/s, "$1"));
  }
  return undefined;
}

/** The elements of an array option, or a single value, without quotes. */
export function options(annotation: Annotation | undefined, name: string): string[] | undefined {
  return elementsOf(annotation, name)?.map((element) => element.replaceAll('"', ""));
}

/** What `onMethod_` puts on the generated method. Lombok acts on those that are its own. */
export function methodAnnotations(annotation: Annotation | undefined): Annotation[] {
  const elements = elementsOf(annotation, "onMethod_") ?? elementsOf(annotation, "onMethod") ?? [];
  return elements.flatMap((element) => {
    const [, name, written = ""] = /^@([^(]+)(?:\((.*)\))?$/s.exec(element) ?? [];
    return name ? { name, arguments: written } : [];
  });
}

export function option(annotation: Annotation | undefined, name: string): string | undefined {
  return options(annotation, name)?.[0];
}

/** `usual` counts if the option is not given. */
export function isOn(annotation: Annotation | undefined, name: string, usual = false): boolean {
  const value = option(annotation, name);
  return value === undefined ? usual : value === "true";
}

const LEVELS = new Map([
  ["PUBLIC", Flag.public],
  ["PROTECTED", Flag.protected],
  ["PRIVATE", Flag.private],
  ["PACKAGE", 0],
  ["MODULE", 0],
]);

/** The flags of an `AccessLevel` option. Undefined for `NONE`. */
export function accessLevel(annotation: Annotation | undefined, name: string, usual = "PUBLIC"): number | undefined {
  return LEVELS.get((option(annotation, name) ?? usual).replace(/.*\./, ""));
}
