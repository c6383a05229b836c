/** A comparison of two runs as one screen of text, for the terminal and the editor. */
import type { Comparison, Pair } from "../protocol/comparison";
import { heapClassName, size } from "./heap-wording";
import { paragraph } from "./methods";
import { percent, withOuterName } from "./notation";
import { table } from "./table";

const MAX_ROWS = 6;
/** A smaller change, as a share of the whole, comes from the JVM's own objects or from chance. */
const MIN_SHARE = 0.001;

type Unit = (value: number) => string;
const count: Unit = (value) => Math.round(value).toLocaleString("en-US");
const milliseconds: Unit = (nanoseconds) => `${(nanoseconds / 1e6).toPrecision(3)} ms`;

function headline(title: string, pair: Pair | undefined, unit: Unit, [less, more]: string[]): string[] {
  if (!pair) return [];
  const { before, after } = pair;
  const change = Math.abs(after - before);
  const verdict =
    change <= MIN_SHARE * before
      ? "no change"
      : `${unit(change)} ${after < before ? less : more}${before > 0 ? ` (${percent(change / before)})` : ""}`;
  return [`${title}: ${unit(before)} → ${unit(after)}, ${verdict}`];
}

function changes(title: string, whole: Pair | undefined, unit: Unit, all: [Pair, ...string[]][]): string[] {
  const least = MIN_SHARE * Math.max(whole?.before ?? 0, whole?.after ?? 0);
  const rows = all
    .filter(([{ before, after }]) => Math.abs(after - before) > least)
    .slice(0, MAX_ROWS)
    .map(([{ before, after }, ...rest]) => [
      (after < before ? "-" : "+") + unit(Math.abs(after - before)),
      unit(before),
      "→",
      unit(after),
      ...rest,
    ]);
  return rows.length > 0 ? [title, ...table(rows, 4)] : [];
}

function fieldLabel({ class: owner, field }: { class: string; field: string }): string {
  return field === "[]" ? `elements of ${heapClassName(owner)}` : `${withOuterName(owner)}.${field}`;
}

export function comparisonText(comparison: Comparison): string {
  const { liveBytes, classes, fields, accesses, fieldAccesses, memoryTime, notes } = comparison;
  const sections = [
    [
      ...headline("Live heap", liveBytes, size, ["less", "more"]),
      ...headline("Accesses outside the JDK", accesses, count, ["fewer", "more"]),
      ...headline("Memory time for the same work (simulated)", memoryTime, milliseconds, ["less", "more"]),
    ],
    changes(
      "Bytes that fields own",
      liveBytes,
      size,
      fields.map((each) => [each.bytes, fieldLabel(each)]),
    ),
    changes(
      "Bytes by class",
      liveBytes,
      size,
      classes.map(({ name, objects, bytes }) => [
        bytes,
        heapClassName(name),
        `${count(objects.before)} → ${count(objects.after)} objects`,
      ]),
    ),
    changes(
      "Accesses by field",
      accesses,
      count,
      fieldAccesses.map((each) => [each.accesses, fieldLabel(each)]),
    ),
    notes,
  ];
  return `${sections
    .flatMap((lines) => (lines.length > 0 ? paragraph(lines) : []))
    .join("")
    .trimEnd()}\n`;
}
