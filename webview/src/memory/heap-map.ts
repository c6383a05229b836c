/** Where a class's bytes go: a bar for its objects and one for each field, split by the classes that the field owns. */
import {
  classSizes,
  distanceFigures,
  holdsFigures,
  heapClassName,
  size,
} from "../../../server/src/present/heap-wording";
import { shortClassName } from "../../../server/src/present/notation";
import { counted } from "../../../server/src/present/wording";
import type { Location } from "../../../server/src/protocol/findings";
import type { ClassBytes, ClassHeap, FieldBytes, FieldHeap } from "../../../server/src/protocol/heap";
import type { ClassReport } from "../../../server/src/protocol/report";
import { button, element, nameElement } from "../dom";
import { fieldButton, type PickField } from "./field-button";

export type Reveal = (place: Location) => void;

/** Later classes share the last shade. */
const SHADES = 4;
/** Of the longest bar. Most classes have constants that cost next to nothing. */
const MIN_STATIC = 0.01;

function bar(bytes: number, longest: number, classes: ClassBytes[]): HTMLElement {
  const segments = classes.map((each, rank) => {
    const segment = element("span", `segment shade-${Math.min(rank, SHADES - 1)}`);
    segment.style.width = `${(100 * each.bytes) / bytes}%`;
    segment.title = `${each.class}\n${counted(each.objects, "object")}, ${size(each.bytes)}`;
    return segment;
  });
  const filled = element("span", "filled", ...segments);
  filled.style.width = `${(100 * bytes) / longest}%`;
  return element("span", "bar", filled);
}

function cells(name: string, bytes: number, drawn: HTMLElement, notes: (string | undefined)[]): HTMLElement[] {
  const lines = notes.flatMap((note) => (note ? element("span", "facts", note) : []));
  return [nameElement(name), element("span", "amount", size(bytes)), drawn, ...lines];
}

function notesOf({ owned }: FieldBytes, heap: FieldHeap | undefined): (string | undefined)[] {
  const madeOf = owned.length > 1 || (owned.length > 0 && !heap) ? classSizes(owned, SHADES) : undefined;
  return [madeOf, heap && holdsFigures(heap)];
}

export function heapMap(report: ClassReport, heap: ClassHeap, pick: PickField, reveal: Reveal): HTMLElement[] {
  const { name, fields, file, nameSpan } = report;
  const { objects, bytes, parts, statics } = heap;
  const longest = Math.max(bytes, ...parts.map((part) => part.bytes));
  if (longest === 0) return [];
  const itself = cells(heapClassName(name), bytes, bar(bytes, longest, [{ class: name, objects, bytes }]), [
    `the objects themselves, ${size(bytes / objects)} each`,
  ]);
  // These have figures too, such as how often they are null.
  const ownNothing = fields.flatMap(({ name: field, heap: own }): FieldBytes[] =>
    own && !parts.some((part) => part.class === name && part.field === field)
      ? [{ class: name, field, bytes: 0, owned: [] }]
      : [],
  );
  const rows = [...parts.filter((part) => !part.isStatic || part.bytes >= MIN_STATIC * longest), ...ownNothing].map(
    (part) => {
      const index = part.class === name && !part.isStatic ? fields.findIndex((field) => field.name === part.field) : -1;
      const figures = part.isStatic ? statics.find((field) => field.name === part.field)?.heap : fields[index]?.heap;
      const label = part.isStatic
        ? `static ${part.field}`
        : index < 0
          ? `${shortClassName(part.class)}.${part.field}`
          : part.field;
      const children = cells(label, part.bytes, bar(part.bytes, longest, part.owned), notesOf(part, figures));
      const row =
        index >= 0
          ? fieldButton("heap-row", index, pick, ...children)
          : button("heap-row", () => part.place && reveal(part.place), ...children);
      const distance = figures && distanceFigures(figures);
      return Object.assign(row, { title: distance ? `Its targets lie ${distance}.` : "" });
    },
  );
  const own = objects > 0 ? [button("heap-row itself", () => reveal({ file, ...nameSpan }), ...itself)] : [];
  return [element("div", "heap-map", ...own, ...rows)];
}
