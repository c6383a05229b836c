import { type Finding, type Location, RECORD_COMMAND } from "../protocol/findings";
import type { FieldHeap } from "../protocol/heap";
import type { CopyNode, Slot } from "../protocol/memory";
import {
  allocationLine,
  classHeapLine,
  classSizes,
  distanceFigures,
  fieldFacts,
  ownedFigures,
  size,
  sizeCounts,
} from "../present/heap-wording";
import { copyFigures, copyShare, layoutLine } from "../present/memory-wording";
import { folded, percent, shortClassName } from "../present/notation";
import type { ClassReport } from "../protocol/report";
import { isShared } from "../present/thread-wording";
import { counted } from "../present/wording";
import { paragraph } from "../present/methods";
import type { Output, Pieces } from "./output";
import { shortPath } from "./terminal";

const MAX_LISTED = 6;

/** A selected method gets its whole chain, and a selected class all its fields, pairs and bytes. */
export async function* formatText(output: Output): Pieces {
  const isOneMethod = output.method !== undefined;
  const classes = isOneMethod ? [] : output.classes();
  let skipped = 0;
  for await (const { bytes, omitted } of output.methods(isOneMethod ? "chains" : "text")) {
    skipped += omitted;
    yield bytes;
  }
  for (const report of await classes) {
    const each = output.copyOrder ? report : { ...report, copyOrder: undefined };
    const isUsed = each.fields.some(({ hotness }) => hotness > 0) || (each.heap?.objects ?? 0) > 0;
    if (output.class !== undefined)
      yield paragraph([...classLines(each, Infinity), ...heapLines(each), ...memoryLines(each)]);
    else if (isUsed) yield paragraph(classLines(each, MAX_LISTED));
  }
  const result = await output.advice;
  if (skipped > 0) yield paragraph([`// ${counted(skipped, "more method has", "more methods have")} no known access`]);
  for (const finding of result.findings)
    yield paragraph(
      findingLines(finding, finding.baseline === "unchanged" ? `in the baseline (${finding.rule})` : finding.rule),
    );
  if (result.leads.length > 0) yield paragraph(leadsHeading(result.leads.length));
  for (const lead of result.leads) yield paragraph(findingLines(lead, `lead (${lead.rule})`));
}

function leadsHeading(count: number): string[] {
  return [
    `// ${counted(count, "lead")}. A lead pays only if there are many objects or entries, which the sources can't tell. To count them:`,
    `//   ${RECORD_COMMAND}      with the command that runs your program`,
    "// and analyse again with --profile oopredict.recording",
  ];
}

export function findingLines(finding: Finding, kind: string): string[] {
  const place = ({ file, line, column }: Location): string => `${shortPath(file)}:${line}:${column}`;
  return [
    `${place(finding)}: ${kind}: ${finding.message}`,
    ...finding.evidence.map((each) => `      ${place(each)}: ${each.message}`),
    ...changeLines(finding),
  ];
}

export function changeLines({ fix, sketch, obstacle }: Finding): string[] {
  const lines = fix ? [`Quick fix: ${fix.title}. "oopredict fix" shows it.`] : obstacle ? [`By hand: ${obstacle}`] : [];
  return [...lines, ...(sketch?.split("\n") ?? []).map((line) => `    ${line}`)].map((line) => `      ${line}`);
}

function classLines(report: ClassReport, most: number): string[] {
  const { label, fields, affinity, hotFields, copyOrder, heap, allocation, apart = [] } = report;
  const some = (items: string[]): string => items.slice(0, most).join(", ") + (items.length > most ? ", …" : "");
  const shares = (items: [string, number][]): string => {
    const total = items.reduce((sum, [, weight]) => sum + weight, 0);
    return some(items.sort((a, b) => b[1] - a[1]).map(([name, weight]) => `${name} ${percent(weight / total)}`));
  };
  const facts = {
    "hot fields":
      fields.some(({ hotness }) => hotness > 0) && shares(fields.map(({ name, hotness }) => [name, hotness])),
    "used together": shares(affinity.map(({ a, b, weight }) => [`${a} + ${b}`, weight])),
    shared: some(fields.filter(({ sharing }) => isShared(sharing)).map(({ name }) => name)),
    "keep apart": apart.length > 0 && `${some(apart.map(({ a, b }) => `${a} and ${b}`))} (busy in different threads)`,
    layout: layoutLine(report),
    heap: heap ? classHeapLine(heap) : allocation && allocationLine(allocation),
    owned: heap && some(heap.parts.map(({ field, bytes }) => `${field} ${size(bytes)}`)),
    "copied with it": copyOrder && `${hotFields.join(", ")}; ${copyFigures(copyOrder)}`,
  };
  return [`class ${label}`, ...factLines(facts)];
}

/** What each field owns, then all that the heap tells of the fields that the class declares. */
function heapLines({ name, heap, fields }: ClassReport): string[] {
  if (!heap) return [];
  const fieldLines = (label: string, figures: FieldHeap): string[] => {
    const facts = {
      "made of": classSizes(figures.owned, MAX_LISTED),
      holds: fieldFacts(figures, 0).join(", "),
      sizes: figures.holders > 1 && figures.contents && sizeCounts(figures.contents),
      lies: distanceFigures(figures),
    };
    return ["", `    ${label}: ${ownedFigures(figures, heap.heapBytes)}`, ...factLines(facts)];
  };
  const measured = [
    ...fields.flatMap((field) => (field.heap ? { name: field.name, heap: field.heap } : [])),
    ...heap.statics.flatMap((field) => (field.heap.ownedBytes > 0 ? { ...field, name: `static ${field.name}` } : [])),
  ];
  return [
    ...measured
      .sort((a, b) => b.heap.ownedBytes - a.heap.ownedBytes)
      .flatMap((each) => fieldLines(each.name, each.heap)),
    ...heap.parts
      .filter((part) => part.class !== name)
      .flatMap(({ class: declarer, field, bytes, owned }) => [
        "",
        `    ${shortClassName(declarer)}.${field}, inherited: Owns ${size(bytes)}`,
        ...factLines({ "made of": classSizes(owned, MAX_LISTED) }),
      ]),
  ];
}

function factLines(facts: Record<string, string | false | undefined>): string[] {
  return Object.entries(facts).flatMap(([name, text]) =>
    text ? folded(`${name.padStart(16)}: ${text}`, " ".repeat(18)) : [],
  );
}

function memoryLines({ name, layout, copyOrder }: ClassReport): string[] {
  const slotLine = (slot: Slot): string => {
    const owner = slot.class === name ? "" : `${shortClassName(slot.class ?? "")}.`;
    const text = slot.kind === "field" ? `${shortClassName(slot.type!)} ${owner}${slot.name}` : `(${slot.kind})`;
    return `${String(slot.offset).padStart(10)}${String(slot.size).padStart(6)}  ${text}`;
  };
  return [
    ...(layout ? ["", "    offset  size", ...layout.slots.map(slotLine)] : []),
    ...(copyOrder ? ["", `    ${shortClassName(name)}`, ...treeLines(copyOrder.tree, "    ")] : []),
  ];
}

function treeLines(nodes: CopyNode[], indent: string): string[] {
  return nodes.flatMap((node, index) => {
    const { field, class: target, children } = node;
    const [twig, below] = index === nodes.length - 1 ? ["└ ", "  "] : ["├ ", "│ "];
    return [
      `${indent}${twig}${field} → ${shortClassName(target)}: ${copyShare(node)}`,
      ...treeLines(children, indent + below),
    ];
  });
}
