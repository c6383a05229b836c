/** Turns a layout into what is shown of it. */
import { jvmLabel } from "../protocol/jvm";
import type { LayoutOutcome, Slot } from "../protocol/memory";
import { gapsBetween } from "./lay-out";
import type { Layouts } from "./layouts";

export function reportLayout(layouts: Layouts, classId: string): LayoutOutcome {
  const layout = layouts.of(classId);
  if (layout.unknown !== undefined) return layout.isInterface ? {} : { layoutUnknown: layout.unknown };
  const { size, header, fields, padding } = layout;
  const byOffset = (slots: Slot[]): Slot[] => slots.sort((a, b) => a.offset - b.offset);
  const taken = byOffset([
    { kind: "header", offset: 0, size: header },
    ...fields.map(({ offset, size, class: owner, name, type, isVolatile }): Slot => {
      return { kind: "field", offset, size, class: owner, name, type, isVolatile };
    }),
    ...padding.map((bytes): Slot => ({ kind: "padding", ...bytes })),
  ]);
  const gaps = gapsBetween(0, [...taken, { offset: size, size: 0 }]).map((bytes): Slot => ({ kind: "gap", ...bytes }));
  const wasted = gaps.reduce((sum, gap) => sum + gap.size, 0);
  return {
    layout: {
      jvm: jvmLabel(layout.jvm),
      size,
      cacheLine: layout.jvm.cacheLine,
      wasted,
      slots: byOffset([...taken, ...gaps]),
    },
  };
}
