/** The named strings of a build: `gradle.properties`, `ext` and plain variables. */
import { getProperties } from "properties-file";
import { textOrEmpty } from "../../host/files";
import { path } from "../../host/paths";
import { interpolate } from "../maven/interpolate";
import { flatten, namedStrings, type Statement, stringsIn } from "./script";

export type Variables = Map<string, string>;

export function readProperties(folder: string): [string, string][] {
  return Object.entries(getProperties(textOrEmpty(path.join(folder, "gradle.properties"))));
}

/** The version of a plugin counts too, under the plugin's id. */
export function assignmentsIn(script: Statement[]): [string, string][] {
  return flatten(script, ({ text }) => text !== "dependencies").flatMap(({ text }): [string, string][] => {
    if (!/^((\w+\.)*set\(|id\b.*\bversion\b)/.test(text)) return namedStrings(text);
    const [name, value] = stringsIn(text);
    return value === undefined ? [] : [[name, value]];
  });
}

/** The value of `x`, `rootProject.ext.x`, `versions.x` or `property("x")`. Scopes are not told apart. */
export function valueOf(expression: string, variables: Variables): string | undefined {
  const name = expression.trim().replace(/\.get\(\)$/, "");
  return variables.get(name) ?? variables.get(stringsIn(name)[0] ?? name.slice(name.lastIndexOf(".") + 1));
}

/** Fills in `$name` and `${expression}`. What is unknown keeps its `$`. */
export function expand(text: string, variables: Variables): string {
  const withBraces = (part: string): string => part.replace(/\$(\w+(?:\.\w+)*)/g, "$${$1}");
  return interpolate(withBraces(text), (expression) => {
    const value = valueOf(expression, variables);
    return value && withBraces(value);
  });
}
