import { environment } from "../../host/system";

/** Ends properties that refer to each other in a circle, or that double at every step. */
const MAX_SUBSTITUTIONS = 100;

/** Replaces each `${name}`, also in the values put in. One that has no value stays as it is. */
export function interpolate(text: string, valueOf: (name: string) => string | undefined): string {
  let left = MAX_SUBSTITUTIONS;
  const expand = (part: string): string =>
    part.replace(/\$\{([^{}]+)\}/g, (reference, name: string) => {
      const value = name.startsWith("env.") ? environment[name.slice("env.".length)] : valueOf(name);
      return value === undefined || left-- <= 0 ? reference : expand(value);
    });
  return text.includes("${") ? expand(text) : text;
}
