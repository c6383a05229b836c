/** Sentences about layouts, footprints and copy order, which hovers, the terminal and the panel share. */
import type { CopyNode, CopyOrder, Footprint, LayoutOutcome, LayoutReport, Slot } from "../protocol/memory";
import { percent } from "./notation";
import type { ClassReport, FieldReport } from "../protocol/report";
import { counted, roughly } from "./wording";

function bytes(count: number): string {
  return counted(count, "byte");
}

function sizeFigures({ size, wasted, slots, jvm }: LayoutReport): string {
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

/** Nothing, for a method that touches no object. */
export function footprintFigures(footprint: Footprint | undefined): string | undefined {
  if (!footprint?.objects) return undefined;
  const { objects, cacheLines, atLeast } = footprint;
  const some = (count: number, noun: string): string => `${roughly(count)} ${noun}${roughly(count) === "1" ? "" : "s"}`;
  return `${atLeast ? "at least " : ""}${some(objects, "object")} and ${some(cacheLines, "cache line")} per call`;
}

export function copyFigures({ chasesInside }: CopyOrder): string {
  return `OpenJ9 would put the target nearby for ${percent(chasesInside)} of the references followed`;
}

/** For one field of a copy tree. */
export function copyShare({ share }: CopyNode): string {
  return share === 0 ? "never followed" : `${percent(share)} of the references followed`;
}
