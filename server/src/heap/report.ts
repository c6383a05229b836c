/** Joins a heap's figures with the sources. */
import { sum } from "d3-array";
import type { Program } from "../index/program";
import type { ClassSummary } from "../index/summary";
import { classHeapLine, fieldFacts, fieldHeapLine, heapShare, size } from "../present/heap-wording";
import { counted } from "../present/wording";
import { type Heap, type HeapClass, largestFirst } from "../profile/heap";
import type { Location } from "../protocol/findings";
import type { ClassHeap, FieldBytes, FieldHeap, HeapLayout, HeapMatch } from "../protocol/heap";
import type { MemorySpot } from "../protocol/hot-spots";
import type { JvmSettings } from "../protocol/jvm";
import { settingsOfLayout } from "./sizes";

const MAX_LISTED = 20;

export interface ClassMemory {
  heap: ClassHeap;
  /** Of the fields that it declares, by name. */
  fields: Map<string, FieldHeap>;
}

export interface Memory {
  match: HeapMatch;
  /** No byte is in two of them. */
  spots: MemorySpot[];
}

function summaryNamed(program: Program, name: string): ClassSummary | undefined {
  const [receiver] = [...program.classesNamed(name)].sort((a, b) => (a.id < b.id ? -1 : 1));
  return receiver && program.summaryOf(receiver.file)!.classes.find(({ id }) => id === receiver.id);
}

function placeOf({ file, fields, staticFields, nameSpan }: ClassSummary, field?: string): Location {
  return { file, ...([...fields, ...staticFields].find(({ name }) => name === field)?.nameSpan ?? nameSpan) };
}

/** Compilers and agents add fields, each with a `$` in its name. */
function isStale({ fields }: ClassSummary, { declared }: HeapClass): boolean {
  const written = (names: string[]): string =>
    names
      .filter((name) => !name.includes("$"))
      .sort()
      .join();
  return declared !== undefined && written(declared) !== written(fields.map(({ name }) => name));
}

/** With those of its subclasses. */
export function objectsOf(heap: Heap, program: Program, classId: string): number {
  const names = new Set([...program.subtypesOf(classId)].map(({ id }) => id.split("@")[0]));
  return sum(names, (name) => heap.classes.get(name)?.objects);
}

/** Nothing, for a class that the heap doesn't have. */
export function classMemory(heap: Heap, program: Program, summary: ClassSummary): ClassMemory | undefined {
  const withSubclasses = objectsOf(heap, program, summary.id);
  const none: HeapClass = { objects: 0, bytes: 0, parts: [], fields: [], statics: [] };
  const known = heap.classes.get(summary.name) ?? (withSubclasses > 0 ? none : undefined);
  if (!known) return undefined;
  const { objects, bytes, parts, fields, statics } = known;
  const partOf = (owner: string, field: string, { ownedBytes, owned }: FieldHeap): FieldBytes => {
    return { class: owner, field, bytes: ownedBytes, owned };
  };
  const all = [
    ...(objects > 0 ? parts : fields.map((field) => partOf(field.class, field.name, field.heap))),
    ...statics.map((field): FieldBytes => ({ ...partOf(summary.name, field.name, field.heap), isStatic: true })),
  ];
  const placed = (part: FieldBytes): FieldBytes => {
    const declarer = part.class === summary.name ? summary : summaryNamed(program, part.class);
    return { ...part, place: declarer ? placeOf(declarer, part.field) : placeOf(summary) };
  };
  return {
    heap: {
      objects,
      bytes,
      ownedBytes: sum(parts, (part) => part.bytes),
      withSubclasses,
      heapBytes: heap.bytes,
      parts: largestFirst(all).map(placed),
      statics: statics.map(({ name, heap: figures }) => ({
        name,
        heap: figures,
        nameSpan: summary.staticFields.find((field) => field.name === name)?.nameSpan,
      })),
      countsOnly: heap.countsOnly,
      stale: isStale(summary, known) || undefined,
    },
    fields: new Map(fields.filter((field) => field.class === summary.name).map((field) => [field.name, field.heap])),
  };
}

function spotsOf(heap: Heap, program: Program, summary: ClassSummary): MemorySpot[] {
  const { name, label } = summary;
  const { heap: own } = classMemory(heap, program, summary)!;
  const common = (bytes: number): Pick<MemorySpot, "class" | "bytes" | "figures" | "basis"> => ({
    class: name,
    bytes,
    figures: `${size(bytes)}, ${heapShare(bytes, heap.bytes)}`,
    basis: own.stale ? "stale" : "measured",
  });
  const { fields, statics } = heap.classes.get(name)!;
  const withOwned = own.ownedBytes > 0 ? `, ${size(own.bytes + own.ownedBytes)} with what they own` : "";
  return [
    {
      ...{ ...placeOf(summary), ...common(own.bytes), label },
      detail: counted(own.objects, "object") + withOwned,
      explanation: classHeapLine(own),
    },
    ...[...fields, ...statics].map(({ name: field, heap: figures }) => ({
      ...{ ...placeOf(summary, field), ...common(figures.ownedBytes), field, label: `${label}.${field}` },
      detail: fieldFacts(figures).slice(0, 3).join(", "),
      explanation: fieldHeapLine(figures, heap.bytes),
    })),
  ];
}

/** The options that would bring the settings nearest to it. */
function optionsFor(layout: HeapLayout, settings: JvmSettings): string | undefined {
  const { jvm, compressedOops } = settingsOfLayout(layout);
  if (jvm === settings.jvm && compressedOops === settings.compressedOops) return undefined;
  return `--jvm ${jvm}${compressedOops ? "" : " --no-compressed-oops"}`;
}

export function rankMemory(heap: Heap, program: Program, settings: JvmSettings): Memory {
  const summaries = [...heap.classes.keys()].sort().flatMap((name) => summaryNamed(program, name) ?? []);
  const spots = largestFirst(summaries.flatMap((summary) => spotsOf(heap, program, summary)));
  const firstField = spots.find(({ field }) => field !== undefined);
  const { objects, bytes, countsOnly, layout, rest, largestClass } = heap;
  return {
    match: {
      ...{ objects, bytes, countsOnly, layout, rest, largestClass },
      matchedBytes: sum(spots, (spot) => spot.bytes),
      layoutOptions: layout && optionsFor(layout, settings),
      stale: summaries.filter((each) => isStale(each, heap.classes.get(each.name)!)).map(({ label }) => label),
    },
    spots: spots.filter((spot, rank) => rank < MAX_LISTED || spot === firstField),
  };
}
