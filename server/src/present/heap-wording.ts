/** Sentences about a heap, which hovers, the terminal and the panel share. */
import type {
  Allocation,
  ClassBytes,
  ClassHeap,
  Contents,
  FieldHeap,
  HeapLayout,
  HeapMatch,
  Linked,
} from "../protocol/heap";
import { SIZE_BOUNDS } from "../protocol/heap";
import { OBJECT_ALIGNMENT } from "../protocol/jvm";
import { percent, shortClassName } from "./notation";
import { counted, listed, roughly } from "./wording";

/** A smaller share is not worth a place in a line. */
const NOTABLE = 0.1;
const MAX_NAMED = 3;
const UNITS = ["KB", "MB", "GB", "TB"];

/** In powers of 1,000, with a decimal only while it matters. */
export function size(bytes: number): string {
  if (bytes < 1000) return counted(Math.round(bytes), "byte");
  const power = Math.min(UNITS.length, Math.floor(Math.log10(bytes / 0.9995) / 3));
  const value = bytes / 1000 ** power;
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${UNITS[power - 1]}`;
}

export function heapShare(bytes: number, heapBytes: number): string {
  return `${percent(bytes / (heapBytes || 1))} of the heap`;
}

/** A nested class's own name says little: `Node` may be a map's or a list's. */
export function heapClassName(name: string): string {
  return name.startsWith("java.")
    ? name.slice(name.lastIndexOf(".") + 1).replace(/\$(?=[A-Z])/g, ".")
    : shortClassName(name);
}

export function classSizes(classes: ClassBytes[], most = MAX_NAMED): string {
  return classes
    .slice(0, most)
    .map((each) => `${heapClassName(each.class)} ${size(each.bytes)}`)
    .join(", ");
}

export function classHeapLine(heap: ClassHeap): string {
  const { objects, bytes, ownedBytes, withSubclasses, heapBytes, parts, countsOnly, stale } = heap;
  const all = bytes + ownedBytes;
  const statics = parts.reduce((sum, part) => sum + (part.isStatic ? part.bytes : 0), 0);
  const amount = `${size(all)}${ownedBytes > 0 ? " with what they own" : countsOnly ? " without what they own" : ""}`;
  const inSubclasses = withSubclasses - objects;
  const own =
    objects > 0
      ? `${counted(objects, "object")}, ${amount}: ${heapShare(all, heapBytes)}.`
      : inSubclasses === 0 && "No objects in the heap.";
  return [
    own,
    inSubclasses > 0 && `Its subtypes have ${counted(inSubclasses, objects > 0 ? "more object" : "object")}.`,
    statics > NOTABLE * all && `Its static fields own ${size(statics)}.`,
    stale && "Stale: its fields have changed since.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function allocationLine({ bytes, fields }: Allocation): string {
  const named =
    fields.length > MAX_NAMED ? [...fields.slice(0, MAX_NAMED), `${fields.length - MAX_NAMED} more`] : fields;
  return `At least ${counted(bytes, "byte")} with what its constructor always allocates for ${listed(named)}.`;
}

function linkedFact({ kind, count, mean, max }: Linked): string {
  const most = max.toLocaleString("en-US");
  if (kind === "list")
    return count === 1 ? `a list of ${most}` : `lists of ${roughly(mean)} on average (longest ${most})`;
  return `${count === 1 ? "a tree" : counted(count, "tree")} ${roughly(mean)} deep on average (deepest ${most})`;
}

/** What stands out, most telling first. With `threshold` 0, all that is known. */
export function fieldFacts(heap: FieldHeap, threshold = NOTABLE): string[] {
  const { holders, nullShare, sharedShare, emptyShare, targets, contents, linked } = heap;
  if (targets.length === 0) return [holders === 1 ? "null" : "always null"];
  const share = (value: number | undefined, word: string): string | false =>
    value !== undefined && value > 0 && value >= threshold && `${percent(value)} ${word}`;
  const classes = targets.slice(0, threshold > 0 ? 1 : MAX_NAMED).map(({ class: name, share }) => {
    return `${share < 1 ? `${percent(share)} ` : ""}${heapClassName(name)}`;
  });
  const sizes = (): string => {
    const { meanSize, largest } = contents!;
    return meanSize === largest
      ? `size ${largest.toLocaleString("en-US")}`
      : `mean size ${roughly(meanSize)} (largest ${largest.toLocaleString("en-US")})`;
  };
  return [
    classes.join(", "),
    share(emptyShare, "empty"),
    share(contents?.boxedShare, "boxed"),
    contents !== undefined && contents.largest > 0 && sizes(),
    share(contents?.spareShare, "spare capacity"),
    share(nullShare, "null"),
    share(sharedShare, "shared"),
    linked !== undefined && linkedFact(linked),
  ].filter((fact) => fact !== false);
}

/** `0 (41%), 1 (30%), 2 to 4 (29%)` */
export function sizeCounts({ sizes }: Contents): string {
  const total = sizes.reduce((sum, count) => sum + count, 0);
  const rangeOf = (bucket: number): string => {
    const [from, to] = [bucket === 0 ? 0 : SIZE_BOUNDS[bucket - 1] + 1, SIZE_BOUNDS.at(bucket)];
    return to === undefined ? `${from} or more` : from === to ? `${to}` : `${from} to ${to}`;
  };
  return sizes
    .flatMap((count, bucket) => (count > 0 ? `${rangeOf(bucket)} (${percent(count / total)})` : []))
    .join(", ");
}

export function ownedFigures({ ownedBytes, holders }: FieldHeap, heapBytes: number): string {
  const each =
    holders > 1 && ownedBytes >= holders
      ? `, ${size(ownedBytes / holders)} for each of ${counted(holders, "object")}`
      : "";
  return ownedBytes > 0
    ? `Owns ${size(ownedBytes)}${each}: ${heapShare(ownedBytes, heapBytes)}`
    : "Owns no array or library object";
}

/** For a field that is no reference. */
export function primitiveLine({ withSubclasses, heapBytes }: ClassHeap, bytesEach: number): string {
  const all = withSubclasses * bytesEach;
  return `Takes ${size(all)} in ${counted(withSubclasses, "object")}: ${heapShare(all, heapBytes)}.`;
}

export function distanceFigures({ distance }: FieldHeap): string | undefined {
  if (!distance) return undefined;
  const { sameLine, samePage, elsewhere } = distance;
  return `${percent(sameLine)} in the holder's cache line, ${percent(samePage)} in its page, ${percent(elsewhere)} elsewhere`;
}

export function holdsFigures(heap: FieldHeap): string {
  return `${heap.targets.length === 0 ? "Is" : "Holds"} ${fieldFacts(heap).join(", ")}`;
}

export function fieldHeapLine(heap: FieldHeap, heapBytes: number): string {
  const far = heap.distance && heap.holders > 1 && heap.distance.elsewhere >= NOTABLE ? heap.distance.elsewhere : 0;
  return `${ownedFigures(heap, heapBytes)}. ${holdsFigures(heap)}${far > 0 ? `, ${percent(far)} in another page` : ""}.`;
}

function layoutFigures({ release, header, reference, alignment }: HeapLayout): string {
  const aligned = alignment === OBJECT_ALIGNMENT ? "" : `, objects aligned to ${alignment}`;
  return `JDK ${release}, ${header}-byte headers, ${reference}-byte references${aligned}`;
}

/** Nothing, if the settings lay objects out as the heap's JVM did. */
export function layoutNote({ layout, layoutOptions }: HeapMatch): string | undefined {
  const isOdd = layout && (layout.alignment !== OBJECT_ALIGNMENT || layout.header > 12);
  if (!layout || !(layoutOptions ?? isOdd)) return undefined;
  const remedy = isOdd ? "No setting gives that layout." : `For layouts to match, use ${layoutOptions}.`;
  return `The heap's JVM (${layoutFigures(layout)}) differs from the settings. Its figures go by that JVM. ${remedy}`;
}

export function staleNote({ stale }: HeapMatch): string | undefined {
  if (stale.length === 0) return undefined;
  const rest = stale.length > MAX_NAMED ? ` and ${stale.length - MAX_NAMED} more` : "";
  return `Stale, as their fields have changed since the heap: ${stale.slice(0, MAX_NAMED).join(", ")}${rest}.`;
}

export function describeHeap({ objects, bytes, matchedBytes, countsOnly, largestClass }: HeapMatch): string {
  const all = `${size(bytes)} in ${counted(objects, "object")}`;
  if (matchedBytes === 0) {
    const largest =
      largestClass === undefined
        ? "It has no class outside the JDK."
        : `Its largest class outside the JDK is ${largestClass}.`;
    return `The heap is not used: of its ${all}, nothing belongs to these sources. Is it of another program? ${largest}`;
  }
  const what = countsOnly ? "The objects of these sources are" : "The objects of these sources, and what they own, are";
  return `${what} ${percent(matchedBytes / bytes)} of the heap's ${all}.`;
}

/** For a log or a notification. */
export function heapSentences(match: HeapMatch): string[] {
  const notes = match.matchedBytes > 0 ? [staleNote(match), layoutNote(match)] : [];
  return [describeHeap(match), ...notes].filter((each) => each !== undefined);
}
