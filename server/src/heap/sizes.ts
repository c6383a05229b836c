/** The size of each object of a dump, which the dump itself doesn't give. */
import { injectedFields } from "../layout/injected";
import { emptyLayout, type Layout, layOut, sizeOfType } from "../layout/lay-out";
import type { HeapGraph, HeapType } from "../profile/heaps/graph";
import type { HeapLayout } from "../protocol/heap";
import { DEFAULT_JVM, type JvmSettings, OBJECT_ALIGNMENT, releaseOf } from "../protocol/jvm";
import type { ClassShape } from "../protocol/shape";

/** A dump has no annotations. These are the JDK's uses of `@Contended` that programs extend or have many of. */
const CONTENDED_CLASSES = [
  "java.util.concurrent.atomic.Striped64$Cell",
  "java.util.concurrent.ConcurrentHashMap$CounterCell",
];
const CONTENDED_IN_THREAD_17 = /^threadLocalRandom/;

const alignUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

export function layoutOfSettings(jvm: JvmSettings): HeapLayout {
  const { header } = emptyLayout(jvm);
  const reference = jvm.compressedOops ? 4 : 8;
  return { release: releaseOf(jvm), header, reference, alignment: OBJECT_ALIGNMENT, arrayBase: header + 4 };
}

/** The nearest that the settings can come to it. */
export function settingsOfLayout({
  release,
  header,
  reference,
}: HeapLayout): Pick<JvmSettings, "jvm" | "compressedOops"> {
  return { jvm: header === 8 ? "25-compact" : `${release}`, compressedOops: reference === 4 };
}

function shapeOf({ name, fields }: HeapType, { release }: HeapLayout): ClassShape {
  const isOldThread = name === "java.lang.Thread" && release === 17;
  const shape: ClassShape = {
    id: name,
    name,
    fields: fields.map((field) =>
      isOldThread && CONTENDED_IN_THREAD_17.test(field.name) ? { ...field, contended: "random" } : field,
    ),
    contended: CONTENDED_CLASSES.includes(name) || undefined,
  };
  return { ...shape, fields: [...shape.fields, ...injectedFields(shape, false, release)] };
}

export type SizeOf = (object: number) => number;

/** By type. `shapes` stand in for what the dump shows: classes whose `@Contended` the JVM heeds, or changed ones. */
export function layoutsOfTypes(
  types: HeapType[],
  layout: HeapLayout,
  shapes: ReadonlyMap<string, ClassShape>,
): Layout[] {
  const jvm: JvmSettings = { ...DEFAULT_JVM, ...settingsOfLayout(layout), restrictContended: false };
  const empty: Layout = { ...emptyLayout(jvm), header: layout.header };
  const layouts: Layout[] = [];
  for (const type of types)
    layouts.push(layOut(shapes.get(type.name) ?? shapeOf(type, layout), layouts[type.superclass] ?? empty, jvm));
  return layouts;
}

/** `padded` has the shapes of the analysed classes whose `@Contended` the JVM heeds. */
export function sizesOf(graph: HeapGraph, layout: HeapLayout, padded: ReadonlyMap<string, ClassShape>): SizeOf {
  const { types, typeOf, starts, slots } = graph;
  const { alignment, arrayBase } = layout;
  const jvm: JvmSettings = { ...DEFAULT_JVM, ...settingsOfLayout(layout) };
  const layouts = layoutsOfTypes(types, layout, padded);
  /** By type: an instance's size, or where an array's elements start. */
  const fixed = new Uint32Array(types.length);
  const elementSizes = new Uint8Array(types.length);
  types.forEach((type, id) => {
    if (type.name.endsWith("[]")) elementSizes[id] = sizeOfType(type.name.slice(0, -2), jvm);
    fixed[id] = elementSizes[id] ? alignUp(arrayBase, elementSizes[id]) : alignUp(layouts[id].size, alignment);
  });
  return (object) => {
    const type = typeOf[object];
    if (elementSizes[type] === 0) return fixed[type];
    return Math.ceil((fixed[type] + elementSizes[type] * slots[starts[object]]) / alignment) * alignment;
  };
}
