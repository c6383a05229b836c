import type { Finding, Location } from "../protocol/findings";
import { chainText, percent, summaryLines } from "../protocol/notation";
import type { ClassReport } from "../protocol/report";
import { methodsOf, type BatchResult } from "../workspace/batch";
import type { Selection } from "./select";
import { plain, shortPath } from "./terminal";

const MOST_LISTED = 6;

function paragraph(lines: string[]): string {
  return `${lines.map(plain).join("\n").trimEnd()}\n\n`;
}

/** A selected method gets its whole chain, and a selected class all its fields and pairs. */
export function* formatText(result: BatchResult, selection: Selection): Generator<string> {
  let skipped = 0;
  for (const method of methodsOf(result)) {
    if (selection.method !== undefined) yield paragraph(chainText(method).split("\n"));
    else if (method.states.length > 2 || method.unresolved > 0) yield paragraph(summaryLines(method));
    else skipped++;
  }
  for (const each of selection.method === undefined ? result.classes : []) {
    const isUsed = each.fields.some(({ hotness }) => hotness > 0);
    if (isUsed) yield paragraph(classLines(each, selection.class === undefined ? MOST_LISTED : Infinity));
  }
  if (skipped > 0)
    yield `// ${skipped} more ${skipped === 1 ? "method has" : "methods have"} no access to show\n${result.findings.length > 0 ? "\n" : ""}`;
  for (const finding of result.findings) yield paragraph(findingLines(finding));
}

function findingLines(finding: Finding): string[] {
  const place = ({ file, line, column }: Location): string => `${shortPath(file)}:${line}:${column}`;
  return [
    `${place(finding)}: ${finding.rule}: ${finding.message}`,
    ...finding.evidence.map((each) => `      ${place(each)}: ${each.message}`),
  ];
}

function classLines({ label, fields, affinity }: ClassReport, most: number): string[] {
  const shares = (items: [string, number][]): string => {
    const total = items.reduce((sum, [, weight]) => sum + weight, 0);
    const shown = items.sort((a, b) => b[1] - a[1]).slice(0, most);
    return (
      shown.map(([name, weight]) => `${name} ${percent(weight / total)}`).join(", ") +
      (items.length > most ? ", …" : "")
    );
  };
  return [
    `class ${label}`,
    `      hot fields: ${shares(fields.map(({ name, hotness }) => [name, hotness]))}`,
    ...(affinity.length > 0
      ? [`   used together: ${shares(affinity.map(({ a, b, weight }) => [`${a} + ${b}`, weight]))}`]
      : []),
  ];
}
