/** An object's bytes as a grid, with its fields shaded and barred by hotness. */
import type { LayoutReport } from "../../../server/src/protocol/memory";
import { slotPlace } from "../../../server/src/present/memory-wording";
import type { ClassReport } from "../../../server/src/protocol/report";
import { fieldUse } from "../../../server/src/present/wording";
import { groupLetter } from "../affinity/elements";
import { element, legendKeys, nameElement } from "../dom";
import { type ByteRow, byteRows, type Cell } from "./byte-rows";
import { fieldButton, type PickField } from "./field-button";

const KINDS = { header: "The object's header", gap: "Lost to alignment", padding: "Kept empty by @Contended" };

function tooltipOf({ slot, field }: Cell, report: ClassReport): string {
  if (slot.kind !== "field") return `${KINDS[slot.kind]}\n${slotPlace(slot)}`;
  const heading = `${slot.name} (${slot.isVolatile ? "volatile " : ""}${slot.type})\n${slotPlace(slot)}`;
  if (field !== undefined) return `${heading}\n${fieldUse(report.fields[field], report)}`;
  return `${heading}\n${slot.class === report.name ? "added by the JVM" : `inherited from ${slot.class}`}`;
}

/** A field of one or two bytes has no room for its name. It gets a number, and a caption below its row. */
function isNarrow({ slot, width }: Cell): boolean {
  return slot.kind === "field" && width < 4;
}

function labelOf({ slot, field }: Cell, { groups }: ClassReport): HTMLElement[] {
  const group = field === undefined ? -1 : groups.findIndex((names) => names.includes(slot.name!));
  const name = nameElement(slot.kind === "gap" ? "" : (slot.name ?? slot.kind));
  return group < 0 ? [name] : [name, element("span", "letter", ` [${groupLetter(group)}]`)];
}

function cellElement(cell: Cell, parts: HTMLElement[], report: ClassReport, pick: PickField): HTMLElement {
  const { slot, width, field, heat } = cell;
  const className = `cell ${slot.kind === "field" && field === undefined ? "inherited" : slot.kind}`;
  const created =
    field === undefined ? element("div", className, ...parts) : fieldButton(className, field, pick, ...parts);
  created.classList.toggle("narrow", width < 4);
  created.title = tooltipOf(cell, report);
  if (isNarrow(cell) && field !== undefined) created.ariaLabel = slot.name!;
  created.style.gridColumn = `span ${width}`;
  created.style.setProperty("--heat", String(heat));
  return created;
}

function rowElement({ offset, startsLine, cells }: ByteRow, report: ClassReport, pick: PickField): HTMLElement {
  const narrow = cells.filter(isNarrow);
  const numberOf = (cell: Cell): string => String(narrow.indexOf(cell) + 1);
  const captions = narrow.map((cell) => element("span", "", `${numberOf(cell)} `, ...labelOf(cell, report)));
  return element(
    "div",
    startsLine ? "row line-start" : "row",
    element("span", "offset", String(offset)),
    ...cells.map((cell) =>
      cellElement(cell, isNarrow(cell) ? [element("span", "", numberOf(cell))] : labelOf(cell, report), report, pick),
    ),
    ...(captions.length > 0 ? [element("div", "captions", ...captions)] : []),
  );
}

export function byteMap(report: ClassReport, layout: LayoutReport, pick: PickField): HTMLElement[] {
  const rows = byteRows(report, layout);
  const cells = rows.flatMap((row) => row.cells);
  const grid = rows.map((row) => rowElement(row, report, pick));
  const legend = legendKeys({
    heat: cells.some(({ heat }) => heat > 0) && "longer bar: hotter",
    "line-start": "cache line, if the object starts on one",
    wasted: layout.wasted > 0 && "wasted",
    inherited:
      cells.some(({ slot, field }) => slot.kind === "field" && field === undefined) && "inherited or the JVM's",
  });
  return [element("div", "byte-map", ...grid), element("div", "legend", ...legend)];
}
