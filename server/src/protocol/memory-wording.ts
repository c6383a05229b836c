/** Sentences about layouts, footprints and copy order, which hovers, the terminal and the panel share. */
import type { CopyNode, CopyOrder, Footprint, LayoutOutcome, LayoutReport, Slot } from "./memory";
import { percent, shortClassName } from "./notation";
import type { ClassReport, FieldReport } from "./report";
import { counted, roughly } from "./wording";

function bytes(count: number): string {
  return counted(count, "byte");
}

export function sizeFigures({ size, wasted, slots, jvm }: LayoutReport): string {
  const padding = slots.reduce((sum, slot) => sum + (slot.kind === "padding" ? slot.size : 0), 0);
  const parts = [
    bytes(size),
    `${wasted || "none"} wasted`,
    ...(padding > 0 ? [`${padding} of @Contended padding`] : []),
  ];
  return `${parts.join(", ")} (${jvm})`;
}

/** Nothing, for an interface. */
export function layoutLine({ layout, layoutUnknown }: LayoutOutcome): string | undefined {
  if (layout) return sizeFigures(layout);
  return layoutUnknown && `The layout is unknown: ${layoutUnknown}.`;
}

export function placeLine({ offset }: FieldReport, owner: ClassReport): string | undefined {
  const { layout } = owner;
  const slot = layout?.slots.find((each) => each.offset === offset);
  return layout && slot ? `${slotPlace(slot)}, in an object of ${sizeFigures(layout)}` : layoutLine(owner);
}

export function slotPlace({ size, offset }: Slot): string {
  return `${bytes(size)} at offset ${offset}`;
}

/** An inherited field is named with its class. */
export function slotLabel({ kind, name, class: owner }: Slot, className: string): string {
  if (kind !== "field") return kind;
  return owner === className ? name! : `${shortClassName(owner!)}.${name}`;
}

export function footprintFigures({ objects, cacheLines, atLeast }: Footprint): string {
  const some = (count: number, noun: string): string => `${roughly(count)} ${noun}${roughly(count) === "1" ? "" : "s"}`;
  return `${atLeast ? "at least " : ""}${some(objects, "object")} and ${some(cacheLines, "cache line")}`;
}

/** Nothing, for a method that touches no object. */
export function footprintLine(footprint: Footprint | undefined): string | undefined {
  return footprint?.objects
    ? `A call touches ${footprint.atLeast ? "" : "about "}${footprintFigures(footprint)}`
    : undefined;
}

export function copyFigures({ chasesInside }: CopyOrder): string {
  return `${percent(chasesInside)} of the pointer chases stay inside`;
}

/** The tree's nodes in the order in which they are copied, each with the lines that lead to it. */
export function copyRows(nodes: CopyNode[], indent = ""): { branch: string; node: CopyNode }[] {
  return nodes.flatMap((node, index) => {
    const isLast = index === nodes.length - 1;
    return [
      { branch: indent + (isLast ? "└ " : "├ "), node },
      ...copyRows(node.children, indent + (isLast ? "  " : "│ ")),
    ];
  });
}
