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

/** The elements of an array option, or a single value, without quotes. */
export function options(annotation: Annotation | undefined, name: string): string[] | undefined {
  const key = name === "value" ? "^(?!\\w+=|$)|(?:^|,)value=" : `(?:^|,)${name}=`;
  const value = annotation && new RegExp(`(?:${key})(\\{[^}]*|[^,]*)`).exec(annotation.arguments)?.[1];
  if (value === undefined) return undefined;
  return value.split(/[{,]/).flatMap((element) => (element ? [element.replaceAll('"', "")] : []));
}

export function option(annotation: Annotation | undefined, name: string): string | undefined {
  return options(annotation, name)?.[0];
}

export function isOn(annotation: Annotation | undefined, name: string): boolean {
  return option(annotation, name) === "true";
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
