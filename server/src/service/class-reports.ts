/** Puts together what a class's own file says of it, and what the whole program does. */
import type { ClassSharing } from "../concurrency/report";
import type { ClassMemory } from "../heap/report";
import { type ClassFigures, classReport } from "../locality/classes";
import type { Allocation } from "../protocol/heap";
import type { LayoutOutcome, Slot } from "../protocol/memory";
import type { ClassOutline, ClassReport } from "../protocol/report";

export interface DeclaredClass {
  id: string;
  ancestors: string[];
  outline: ClassOutline;
  outcome: LayoutOutcome;
  memory?: ClassMemory;
  allocation?: Allocation;
}

export function reportClass(
  { id, ancestors, outline, outcome, memory, allocation }: DeclaredClass,
  figures?: ReadonlyMap<string, ClassFigures>,
  sharing?: ReadonlyMap<string, ClassSharing>,
): ClassReport {
  const report = classReport(outline, figures?.get(id), outcome, sharing?.get(id));
  const withHotness = (slot: Slot): Slot => {
    if (slot.kind !== "field" || slot.class === outline.name) return slot;
    const owner = ancestors.find((ancestor) => ancestor.split("@")[0] === slot.class);
    return { ...slot, hotness: figures?.get(owner ?? "")?.fields.get(slot.name!)?.hotness };
  };
  report.layout &&= { ...report.layout, slots: report.layout.slots.map(withHotness) };
  if (!memory) return { ...report, allocation };
  const fields = report.fields.map((field) => ({ ...field, heap: memory.fields.get(field.name) }));
  return { ...report, fields, allocation, heap: memory.heap };
}
