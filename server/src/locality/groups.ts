import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import type { Affinity, FieldReport } from "../protocol/report";
import type { Apart } from "../protocol/threads";

/** Splits a class's fields into communities of the affinity graph, hottest first. */
export function fieldGroups(fields: Pick<FieldReport, "name" | "hotness">[], affinity: Affinity[]): string[][] {
  if (affinity.length < 2) return affinity.map(({ a, b }) => [a, b]);
  // Fields go by number: graphology keeps keys in plain objects, and a field may be named `constructor`.
  const indexes = new Map(fields.map(({ name }, index) => [name, index]));
  const graph = new UndirectedGraph();
  for (const { a, b, weight } of affinity)
    graph.mergeEdge(indexes.get(a), indexes.get(b), { weight: weight / affinity[0].weight });
  const communities = louvain(graph, { randomWalk: false });
  const groups = new Map<number, string[]>();
  for (const { name } of fields.toSorted((a, b) => b.hotness - a.hotness)) {
    const community = communities[indexes.get(name)!] as number | undefined;
    if (community !== undefined) groups.set(community, [...(groups.get(community) ?? []), name]);
  }
  return [...groups.values()].filter(({ length }) => length > 1);
}

/** Forms a group anew, heaviest pair first, without ever joining two fields that pull apart. */
export function withoutRivals(group: string[], affinity: Affinity[], apart: Apart[]): string[][] {
  const holdsRivals = (names: string[]): boolean => apart.some(({ a, b }) => names.includes(a) && names.includes(b));
  if (!holdsRivals(group)) return [group];
  const parts = new Map(group.map((name) => [name, [name]]));
  for (const { a, b } of affinity) {
    const [first, second] = [parts.get(a), parts.get(b)];
    if (!first || !second || first === second) continue;
    const joined = group.filter((name) => first.includes(name) || second.includes(name));
    if (!holdsRivals(joined)) for (const name of joined) parts.set(name, joined);
  }
  return [...new Set(parts.values())];
}
