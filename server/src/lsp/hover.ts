import type { Hover, MarkupContent } from "vscode-languageserver";
import { HOW_TO_SETTLE } from "../protocol/findings";
import { classAt, methodAt } from "../protocol/lookup";
import type { LayoutOutcome } from "../protocol/memory";
import { allocationLine, classHeapLine, fieldHeapLine, primitiveLine } from "../present/heap-wording";
import { layoutLine, placeLine } from "../present/memory-wording";
import { COMMANDS, RECORD_RUN_COMMAND } from "../protocol/messages";
import { percent } from "../present/notation";
import { spanHolds } from "../protocol/positions";
import type { ClassOutline, ClassReport, FieldReport, Span } from "../protocol/report";
import { isReferenceType } from "../protocol/shape";
import { rivalsOf, sharingLine } from "../present/thread-wording";
import * as wording from "../present/wording";
import type { DeclaredClass } from "../service/class-reports";
import type { ClassView, Service } from "../service/service";
import { readableChains } from "../present/chain-lines";
import { conditionAt } from "./conditions";
import { rangeOf } from "./convert";
import { type HoverContext, inOneLine, MAX_LISTED, type Paragraphs } from "./hover-parts";
import { describeFollowers, describeMethod, describeUnknown } from "./method-hover";

/** Unlike the panel, a hover is not redrawn when newer figures arrive. */
const FIGURES_WAIT_MS = 5_000;

/** A lead is no diagnostic, so it is told here, whatever else the place has to say. */
export async function hoverAt(service: Service, file: string, context: HoverContext): Promise<Hover | undefined> {
  const { markup, place } = context;
  const own = await figuresAt(service, file, context);
  const leads = service.leads().filter((lead) => lead.file === file && spanHolds(lead, place.position));
  if (leads.length === 0) return own;
  const texts = leads.map(({ rule, message }) => markup.text(`Lead (${rule}): ${message} ${HOW_TO_SETTLE}`));
  const record = markup.commandLink("Record a run", RECORD_RUN_COMMAND, place);
  const value = [own?.contents.value, ...texts, record].filter(Boolean).join("\n\n");
  return { range: own?.range ?? rangeOf(leads[0]), contents: { kind: markup.kind, value } };
}

type MarkupHover = Hover & { contents: MarkupContent };

async function figuresAt(service: Service, file: string, context: HoverContext): Promise<MarkupHover | undefined> {
  const {
    place: { position },
    shown,
  } = context;
  const outline = await service.outline(file);
  if (!outline) return undefined;
  const hover = (span: Span, paragraphs: Paragraphs): MarkupHover => ({
    range: rangeOf(span),
    contents: { kind: context.markup.kind, value: paragraphs.filter(Boolean).join("\n\n") },
  });

  const method = await service.method(file, (each) =>
    each.methods.find(({ nameSpan }) => spanHolds(nameSpan, position)),
  );
  if (method?.nameSpan) {
    if (!shown.method) return undefined;
    const lines = await readableChains(method, () => service.foldedPaths(file, position));
    return hover(method.nameSpan, describeMethod(method, lines, context));
  }

  for (const owner of outline.classes) {
    if (shown.class && spanHolds(owner.nameSpan, position)) {
      const declared = await service.declared(file, owner.name);
      const lines = [describeLayout(owner, declared?.outcome, context), describeMemory(declared, context)];
      if (lines.some(Boolean)) return hover(owner.nameSpan, lines);
    }
    const declared = owner.fields.find(({ nameSpan }) => spanHolds(nameSpan, position));
    if (!declared?.nameSpan) continue;
    if (!shown.field) return undefined;
    const view = await service.classView(file, owner.name, FIGURES_WAIT_MS);
    const field = view?.report.fields.find(({ name }) => name === declared.name);
    return view && field && hover(declared.nameSpan, describeField(field, view, context));
  }

  const owner = shown.field && service.hasHeap ? classAt(outline, position) : undefined;
  const heap = owner && (await service.declared(file, owner.name))?.memory?.heap;
  const staticField = heap?.statics.find(({ nameSpan }) => spanHolds(nameSpan, position));
  if (heap && staticField)
    return hover(staticField.nameSpan!, [context.markup.text(fieldHeapLine(staticField.heap, heap.heapBytes))]);

  const around = await service.method(file, (each) => methodAt(each, position), false);
  const unknown = around?.unknowns.find((span) => spanHolds(span, position));
  if (unknown && shown.access)
    return hover(unknown, [`Left out of the access chain: ${describeUnknown(unknown, context.markup)}`]);

  // The spans of a stale method may not fit its text.
  const tested = around && !around.stale && conditionAt(around.conditions, context.lineText, position);
  if (tested && shown.condition) {
    const { text, p, reason } = tested.condition;
    const odds = context.markup.text(`is true ${percent(p)} of the time, ${reason}.`);
    return hover(tested.sign, [`${context.markup.code(text)} ${odds}`]);
  }

  const followers = shown.access ? await service.followers(file, position) : undefined;
  return followers && hover(followers.access, describeFollowers(followers, context));
}

function describeLayout(
  { label }: ClassOutline,
  outcome: LayoutOutcome | undefined,
  { markup, place }: HoverContext,
): string | undefined {
  const line = outcome && layoutLine(outcome);
  if (!line) return undefined;
  if (!outcome.layout) return markup.text(line);
  return inOneLine(
    `${markup.code(label)} takes ${markup.text(line)}`,
    markup.commandLink("Show layout", COMMANDS.showAffinity, place),
  );
}

function describeMemory(declared: DeclaredClass | undefined, { markup }: HoverContext): string | undefined {
  const { memory, allocation } = declared ?? {};
  // A heap that has no object of the class can't tell what one costs.
  const isCounted = memory && memory.heap.objects > 0 && !memory.heap.countsOnly;
  const lines = [memory && classHeapLine(memory.heap), !isCounted && allocation && allocationLine(allocation)];
  return markup.text(lines.filter(Boolean).join(" ")) || undefined;
}

function fieldMemory(field: FieldReport, { heap, layout }: ClassReport): string | undefined {
  if (!heap?.withSubclasses) return undefined;
  const stale = heap.stale ? " Stale: its class's fields have changed since." : "";
  if (field.heap) return fieldHeapLine(field.heap, heap.heapBytes) + stale;
  const slot = layout?.slots.find(({ offset }) => offset === field.offset);
  return slot && !heap.stale && !isReferenceType(field.type) ? primitiveLine(heap, slot.size) : undefined;
}

function describeField(
  field: FieldReport,
  { report, partial, outdated }: ClassView,
  context: HoverContext,
): Paragraphs {
  const { markup, place } = context;
  const rank = 1 + report.fields.filter(({ hotness }) => hotness > field.hotness).length;
  const isRanked = field.hotness > 0 && report.fields.length > 1;
  const standing = isRanked ? ` is the ${nthHottest(rank)} of ${report.fields.length} fields` : "";
  const rivals = rivalsOf(report, field.name);
  const partners = report.affinity
    .filter(({ a, b }) => a === field.name || b === field.name)
    .map(({ a, b }) => (a === field.name ? b : a))
    .filter((name) => !rivals.includes(name));
  const group = report.groups.find((names) => names.includes(field.name)) ?? [];
  const fellows = [...new Set([...partners, ...group])].filter((name) => name !== field.name && group.includes(name));
  const listed = (heading: string, names: string[]): string | undefined => {
    const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
    return names.length > 0 ? `${heading} ${names.slice(0, MAX_LISTED).map(markup.code).join(", ")}${more}` : undefined;
  };
  return [
    `${markup.code(field.name)}${standing}: ${markup.text(wording.fieldUse(field, report))}.`,
    markup.text(placeLine(field, report) ?? ""),
    markup.text(fieldMemory(field, report) ?? ""),
    field.sharing && markup.text(sharingLine(field.sharing)),
    inOneLine(
      listed("Usually used with", fellows) ?? listed("Most used with", partners.slice(0, MAX_LISTED)),
      listed("Keep it on another cache line than what other threads use:", rivals),
      listed("In other classes, used with", wording.linkedFields(report, field.name)),
      markup.commandLink("Show affinity", COMMANDS.showAffinity, place),
    ),
    partial ? wording.PARTIAL : outdated && wording.OUTDATED,
  ];
}

function nthHottest(rank: number): string {
  if (rank === 1) return "hottest";
  const suffixes: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
  return `${rank}${suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th"} hottest`;
}
