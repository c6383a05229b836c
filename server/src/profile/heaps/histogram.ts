/** The text of `jcmd PID GC.class_histogram` or `jmap -histo`. */
import { rollups, sum } from "d3-array";
import type { ClassBytes } from "../../protocol/heap";
import { type Heap, largestFirst, largestOutsideJdk, MAX_CLASSES } from "../heap";
import { ProfileError } from "../samples/samples";
import { typeName } from "./names";

const HEADING = /^\s*num\s+#instances\s+#bytes\s+class name.*$/m;
const ROW = /^\s*\d+:\s+(\d+)\s+(\d+)\s+(\S+)/gm;
const TOTAL = /^Total\s+(\d+)\s+(\d+)/m;

export function isHistogram(start: string): boolean {
  return HEADING.test(start);
}

/** Of several in one file, the last. Classes of one name in several loaders are added up. */
export function parseHistogram(file: string, whole: string): ClassBytes[] {
  const text = whole.split(HEADING).at(-1)!;
  const total = TOTAL.exec(text);
  if (!total) throw new ProfileError(`${file} is a class histogram that is cut short: it has no "Total" line.`);
  const rows = [...text.matchAll(ROW)];
  const added = (some: RegExpMatchArray[]): Omit<ClassBytes, "class"> => ({
    objects: sum(some, (row) => Number(row[1])),
    bytes: sum(some, (row) => Number(row[2])),
  });
  const { objects, bytes } = added(rows);
  if (objects !== Number(total[1]) || bytes !== Number(total[2]))
    throw new ProfileError(`${file} is a class histogram that is cut or damaged: its rows don't add up to its total.`);
  return rollups(rows, added, (row) => typeName(row[3])).map(([name, counts]) => ({ class: name, ...counts }));
}

export function heapOfHistogram(rows: ClassBytes[], analysed: ReadonlySet<string>): Heap {
  const own = rows.filter((row) => analysed.has(row.class));
  return {
    objects: sum(rows, (row) => row.objects),
    bytes: sum(rows, (row) => row.bytes),
    countsOnly: true,
    all: rows,
    classes: new Map(
      own.map((row) => [row.class, { objects: row.objects, bytes: row.bytes, parts: [], fields: [], statics: [] }]),
    ),
    rest: largestFirst(rows.filter((row) => !analysed.has(row.class))).slice(0, MAX_CLASSES),
    largestClass: largestOutsideJdk(rows),
  };
}
