/** Chains and affinity graphs for Graphviz, each as a cluster. */
import { accessLabel, percent, stateName } from "./notation";
import type { ClassReport, MethodReport } from "../protocol/report";

export const DOT_START = "digraph oopredictor {\n  node [shape=box];\n";
export const DOT_END = "}\n";

/** Inside a quoted label, Graphviz gives meaning to backslashes, quotes and entities. */
function quoted(...lines: string[]): string {
  return `"${lines
    .map((line) =>
      line
        .replace(/\p{Cc}/gu, " ")
        .replace(/["\\]/g, "\\$&")
        .replaceAll("&", "&amp;"),
    )
    .join("\\n")}"`;
}

function cluster(id: string, label: string, statements: string[]): string {
  return `  subgraph cluster_${id} {\n${[`label=${quoted(label)}`, ...statements].map((each) => `    ${each};\n`).join("")}  }\n`;
}

export function chainCluster(method: MethodReport, id: string): string {
  const statements = method.states.flatMap(({ accesses, next }, from) => [
    accesses.length > 0
      ? `${id}_${from} [label=${quoted(...accesses.map(accessLabel))}]`
      : `${id}_${from} [label=${quoted(stateName(method, from))}, shape=oval]`,
    ...next.map(
      ({ to, p }) => `${id}_${from} -> ${id}_${to} [label=${quoted(percent(p))}, penwidth=${(0.5 + 2 * p).toFixed(1)}]`,
    ),
  ]);
  return cluster(id, method.label, statements);
}

export function affinityCluster({ label, fields, affinity }: ClassReport, id: string): string {
  const total = fields.reduce((sum, { hotness }) => sum + hotness, 0);
  const nodes = new Map(fields.map(({ name }, index) => [name, `${id}_${index}`]));
  const width = (weight: number): string => (0.5 + (4 * weight) / affinity[0].weight).toFixed(1);
  return cluster(id, `class ${label}`, [
    ...fields.map(
      ({ name, hotness }) => `${nodes.get(name)} [label=${quoted(name, percent(hotness / total))}, shape=oval]`,
    ),
    ...affinity.map(({ a, b, weight }) => `${nodes.get(a)} -> ${nodes.get(b)} [dir=none, penwidth=${width(weight)}]`),
  ]);
}
