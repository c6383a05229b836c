/** Names that are as short as they can be, and still tell their things apart. */
import { group } from "d3-array";
import type { MethodHeading } from "../protocol/report";
import { withOuterName } from "./notation";

type Namer<Item> = (item: Item) => string;

/** Each item gets the first of its names that no other has, or else its last. */
export function distinctNames<Item>(items: Item[], [name, ...finer]: Namer<Item>[]): Map<Item, string> {
  return new Map(
    [...group(items, name)].flatMap(([text, alike]) =>
      alike.length > 1 && finer.length > 0
        ? [...distinctNames(alike, finer)]
        : alike.map((item): [Item, string] => [item, text]),
    ),
  );
}

type Overload = Pick<MethodHeading, "label" | "parameters" | "line">;

/** Overloads may differ only in where their parameters' types are declared, and lambdas only in their lines. */
export function distinctLabels<Method extends Overload>(methods: Method[]): Map<Method, string> {
  const withTypes =
    (nameOf: Namer<string>): Namer<Overload> =>
    ({ label, parameters }) =>
      label.replace(/\(.*\)$/, () => `(${parameters.map(nameOf).join(", ")})`);
  return distinctNames<Method>(methods, [
    ({ label }) => label,
    withTypes((type) => withOuterName(type)),
    withTypes((type) => type),
    ({ label, line }) => `${label}, line ${line}`,
  ]);
}
