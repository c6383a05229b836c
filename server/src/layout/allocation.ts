/** What an object costs with all that its constructors always create. */
import type { Program } from "../index/program";
import type { FileSummary } from "../index/summary";
import type { Allocation } from "../protocol/heap";
import { type JvmSettings, OBJECT_ALIGNMENT } from "../protocol/jvm";
import type { Created } from "../protocol/shape";
import { emptyLayout, sizeOfType } from "./lay-out";
import type { Layouts } from "./layouts";

const LENGTH_BYTES = 4;
/** Each level may multiply the work. */
const MAX_DEPTH = 4;

function arrayBytes(element: string, length: number, jvm: JvmSettings): number {
  const each = sizeOfType(element, jvm);
  const start = Math.ceil((emptyLayout(jvm).header + LENGTH_BYTES) / each) * each;
  return Math.ceil((start + length * each) / OBJECT_ALIGNMENT) * OBJECT_ALIGNMENT;
}

/** Nothing, for a class that creates nothing or whose layout is unknown. */
export function allocationOf(program: Program, layouts: Layouts, classId: string): Allocation | undefined {
  function measure(id: string, user: FileSummary | undefined, depth: number): Allocation | undefined {
    const layout = layouts.of(id, user);
    if (layout.unknown !== undefined) return undefined;
    const all: Allocation = { bytes: layout.size, fields: [] };
    for (const { name, created = [], classId: declarer } of depth < MAX_DEPTH ? layout.fields : []) {
      const file = created.length > 0 ? program.classById(declarer)?.file : undefined;
      const bytesOf = (each: Created): number =>
        "class" in each
          ? (measure(each.class, program.summaryOf(file!), depth + 1)?.bytes ?? 0)
          : arrayBytes(each.element, each.length, layout.jvm);
      const bytes = file === undefined ? 0 : created.reduce((sum, each) => sum + bytesOf(each), 0);
      all.bytes += bytes;
      if (bytes > 0) all.fields.push(name);
    }
    return all;
  }
  const all = measure(classId, undefined, 0);
  return all?.fields.length ? all : undefined;
}
