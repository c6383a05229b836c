/** `@SuppressWarnings("oopredictor:RULE")` on a declaration silences a rule inside it. */
import type { RuleName } from "../protocol/findings";
import type { Position } from "../protocol/report";
import type { Annotation } from "../syntax/ast";
import type { ParsedFile } from "../syntax/parse";
import { nodesAt } from "./tree";

/** Saves parsing a file that suppresses nothing. */
export function maySuppress(text: string): boolean {
  return /"(oopredictor|all")/.test(text);
}

export function isSuppressed({ unit, lines }: ParsedFile, rule: RuleName, position: Position): boolean {
  const keys = [`"oopredictor:${rule}"`, '"oopredictor"', '"all"'];
  const silences = (annotation: Annotation): boolean =>
    /^(java\.lang\.)?SuppressWarnings$/.test(annotation.name) && keys.some((key) => annotation.arguments.includes(key));
  return nodesAt(unit, lines.offset(position)).some(
    (node) => "annotations" in node && (node.annotations as Annotation[]).some(silences),
  );
}
