/** Evidence that several rules give. */
import { group } from "d3-array";
import type { Field } from "../flow/graph";
import type { Evidence } from "../protocol/findings";
import { percent } from "../present/notation";
import type { Span } from "../protocol/report";
import { locate } from "./rule";
import { heatOf, type RuleContext, type Use } from "./context";

const MAX_METHODS = 3;
const MIN_SHARE = 0.01;

export function evidenceAt({ method, event }: Pick<Use<Span>, "method" | "event">, message: string): Evidence {
  return { ...locate(method.heading.file, event), message };
}

/** `predicate` follows the field's name. A field that has no place in the sources gives none. */
export function evidenceOnField(
  context: RuleContext,
  field: Pick<Field, "classId" | "name">,
  predicate: string,
): Evidence[] {
  const [owner, span] = [context.classes.get(field.classId), context.declarationOf(field)?.nameSpan];
  return owner && span ? [{ ...locate(owner.file, span), message: `${owner.label}.${field.name} ${predicate}` }] : [];
}

/** The methods that make most of some accesses. `what` names those: "the hops". */
export function hotMethods(uses: Pick<Use<Span>, "method" | "event" | "heat">[], what: string): Evidence[] {
  const byMethod = group(uses, ({ method }) => method);
  const total = heatOf(uses) || 1;
  return [...byMethod.values()]
    .map((own) => ({ first: own[0], share: heatOf(own) / total }))
    .sort((a, b) => b.share - a.share)
    .filter(({ share }, rank) => rank === 0 || share >= MIN_SHARE)
    .slice(0, MAX_METHODS)
    .map(({ first, share }) => evidenceAt(first, `${first.method.heading.label} makes ${percent(share)} of ${what}`));
}
