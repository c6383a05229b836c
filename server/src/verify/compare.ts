/** One run against another. */
import { rollup, sum } from "d3-array";
import type { Heap } from "../profile/heap";
import type { Recording } from "../profile/recording";
import type { Comparison, Pair } from "../protocol/comparison";

export interface Run {
  heap?: Heap;
  recording?: Recording;
}

const changeOf = ({ before, after }: Pair): number => Math.abs(after - before);

/** Up to JDK 20, a lambda's class has a number that differs from run to run. */
const steadyName = (name: string): string => name.replace(/\$\$Lambda\$\d+/, () => "$$Lambda");

/** By key, the sum of a figure on each side. */
function paired<Item>(
  sides: Item[][],
  keyOf: (item: Item) => string,
  figure: (item: Item) => number,
): Map<string, Pair> {
  const [before, after] = sides.map((items) => rollup(items, (same) => sum(same, figure), keyOf));
  const keys = [...new Set([...before.keys(), ...after.keys()])].sort();
  return new Map(keys.map((key) => [key, { before: before.get(key) ?? 0, after: after.get(key) ?? 0 }]));
}

function largestChanges(pairs: Map<string, Pair>): [string, Pair][] {
  return [...pairs].filter(([, pair]) => changeOf(pair) > 0).sort((a, b) => changeOf(b[1]) - changeOf(a[1]));
}

interface FieldFigure {
  class: string;
  name: string;
  figure: number;
}

function byField(sides: FieldFigure[][]): { class: string; field: string; pair: Pair }[] {
  const pairs = paired(
    sides,
    (each) => JSON.stringify([steadyName(each.class), each.name]),
    ({ figure }) => figure,
  );
  return largestChanges(pairs).map(([key, pair]) => {
    const [owner, field] = JSON.parse(key) as string[];
    return { class: owner, field, pair };
  });
}

function ownedByField({ classes }: Heap): FieldFigure[] {
  return [...classes].flatMap(([owner, { fields, statics }]) =>
    [...fields, ...statics].map(({ name, heap }) => ({ class: owner, name, figure: heap.ownedBytes })),
  );
}

function compareHeaps(heaps: Heap[]): Pick<Comparison, "liveBytes" | "classes" | "fields" | "notes"> {
  const [before, after] = heaps;
  const sides = heaps.map(({ all }) => all);
  const [objects, bytes] = (["objects", "bytes"] as const).map((figure) =>
    paired(
      sides,
      (each) => steadyName(each.class),
      (each) => each[figure],
    ),
  );
  const hasFields = !before.countsOnly && !after.countsOnly;
  const differ = (["header", "reference", "alignment"] as const).some(
    (figure) => before.layout && after.layout && before.layout[figure] !== after.layout[figure],
  );
  return {
    liveBytes: { before: before.bytes, after: after.bytes },
    classes: largestChanges(bytes).map(([name, pair]) => ({ name, objects: objects.get(name)!, bytes: pair })),
    fields: hasFields ? byField(heaps.map(ownedByField)).map(({ pair, ...field }) => ({ ...field, bytes: pair })) : [],
    notes: [
      ...(hasFields ? [] : ["A histogram doesn't tell what each field owns."]),
      ...(differ ? ["The two JVMs had other sizes of headers or references, which changes every class."] : []),
    ],
  };
}

function compareAccesses(recordings: Recording[]): Pick<Comparison, "accesses" | "fieldAccesses"> {
  // An older recording has no statics or elements, so they count only where both have them.
  const hasMemory = recordings.every((each) => each.hasMemory);
  const sides = recordings.map(({ fields }) =>
    fields.filter(({ kind }) => hasMemory || !kind).map((field) => ({ ...field, figure: field.reads + field.writes })),
  );
  const [before, after] = sides.map((fields) => sum(fields, ({ figure }) => figure));
  return {
    accesses: { before, after },
    fieldAccesses: byField(sides).map(({ pair, ...field }) => ({ ...field, accesses: pair })),
  };
}

/** Nothing, if they have neither a heap nor a recording in common. */
export function compareRuns(before: Run, after: Run): Comparison | undefined {
  const heaps = before.heap && after.heap && compareHeaps([before.heap, after.heap]);
  const accesses = before.recording && after.recording && compareAccesses([before.recording, after.recording]);
  if (!heaps && !accesses) return undefined;
  const notes = heaps?.notes ?? ["For live bytes, record both runs with --heap."];
  if (before.recording?.partial || after.recording?.partial)
    notes.push("A run was killed, so its accesses are too few.");
  return { classes: [], fields: [], fieldAccesses: [], ...heaps, ...accesses, notes };
}
