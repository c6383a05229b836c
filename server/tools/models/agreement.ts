/** Judges a chain by the accesses that the real classes made. */
import type { Access, MethodReport } from "../../src/protocol/report";
import { isReferenceType } from "../../src/protocol/shape";
import { accessKey } from "../../src/verify/steps";

/** Its key is as a chain's: `get java.util.HashMap.table`. One through a handle or native code may be any access. */
export type RealAccess = { key: string; type: string; isStatic: boolean } | "hidden";

/** Models leave out views and iterators, which the JIT keeps in registers. */
const VIEW_OR_ITERATOR = /\.(entrySet|keySet|navigableKeySet|values)$|(Itr|Traverser)\./;
/** In this share of calls or more, an access is usual. */
const USUAL = 0.5;

/** The order of the primitive fields around them differs from one JDK to the next. */
const isOrdered = ({ kind, type }: Access): boolean => kind === "element" || isReferenceType(type);

/** The chain's way from entry to exit that has most kinds of the real accesses, in their order, and no others. */
function bestPath({ states, entry, exit }: MethodReport, real: RealAccess[]): Set<string> | undefined {
  const known = new Map<string, Set<string> | undefined>();
  const from = (state: number, start: number): Set<string> | undefined => {
    const place = `${state} ${start}`;
    if (known.has(place)) return known.get(place);
    known.set(place, undefined);
    const keys = states[state].accesses.filter(isOrdered).map(accessKey);
    let at = start;
    for (const key of keys) {
      at = real.findIndex((access, index) => index >= at && (access === "hidden" || access.key === key)) + 1;
      if (at === 0) return undefined;
    }
    const onward = state === exit ? [new Set<string>()] : states[state].next.flatMap(({ to }) => from(to, at) ?? []);
    known.set(place, onward.map((rest) => new Set([...keys, ...rest])).sort((a, b) => b.size - a.size)[0]);
    return known.get(place);
  };
  return from(entry, 0);
}

/** The references that it loads from objects that were there before. What it first writes, it has made itself. */
function loadsIn(real: RealAccess[]): string[] {
  const seen = new Set<string>();
  return real.flatMap((access) => {
    if (access === "hidden") return [];
    const [op, location] = access.key.split(" ");
    const isFirst = !seen.has(location) && seen.add(location);
    const counts = op === "get" && !access.isStatic && isReferenceType(access.type) && !VIEW_OR_ITERATOR.test(location);
    return isFirst && counts ? access.key : [];
  });
}

function usualAccesses({ states }: MethodReport): string[] {
  const visits = new Map<string, number>();
  for (const state of states)
    for (const key of state.accesses.map(accessKey)) visits.set(key, (visits.get(key) ?? 0) + state.visits);
  return [...visits].filter(([, count]) => count > USUAL).map(([key]) => key);
}

/** `variants` are the runs of the same call on other data, such as with a key that is absent. */
export function disagreements(chain: MethodReport, real: RealAccess[], variants: RealAccess[]): string[] {
  // A compare-and-set or a copy is a read and a write.
  const path = bestPath(
    chain,
    real.flatMap((access): RealAccess[] => (access === "hidden" ? [access, access] : [access])),
  );
  if (!path) return ["no path has only real accesses, in their order"];
  const all = [...real, ...variants];
  const made = new Set(all.map((access) => (access === "hidden" ? access : access.key)));
  const hidden = 2 * all.filter((access) => access === "hidden").length;
  const extra = usualAccesses(chain).filter((key) => !made.has(key));
  return [
    ...loadsIn(real).flatMap((key) => (path.has(key) ? [] : `missing ${key}`)),
    ...(extra.length > hidden ? extra.map((key) => `extra ${key}`) : []),
  ];
}
