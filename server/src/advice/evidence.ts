/** Evidence that several rules give. */
import type { MethodSummary } from "../predict/summary";
import type { Evidence } from "../protocol/findings";
import { percent } from "../protocol/notation";
import type { Span } from "../protocol/report";
import { locate } from "./rule";
import { heatOf, type Use } from "./subject";

const MOST_METHODS = 3;

export function evidenceAt({ method, event }: Pick<Use<Span>, "method" | "event">, message: string): Evidence {
  return { ...locate(method.heading.file, event), message };
}

/** The methods that make most of some accesses. `what` names those: "the hops". */
export function hotMethods(uses: Use[], what: string): Evidence[] {
  const byMethod = new Map<MethodSummary, Use[]>();
  for (const use of uses) if (!byMethod.get(use.method)?.push(use)) byMethod.set(use.method, [use]);
  const total = heatOf(uses);
  return [...byMethod.values()]
    .map((own) => ({ first: own[0], share: heatOf(own) / total }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_METHODS)
    .map(({ first, share }) => evidenceAt(first, `${first.method.heading.label} makes ${percent(share)} of ${what}`));
}
