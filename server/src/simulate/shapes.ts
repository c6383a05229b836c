/** The sizes and offsets of a recorded heap's objects, as they were or as they might be. */
import { layoutOfSettings, layoutsOfTypes, settingsOfLayout } from "../heap/sizes";
import { type Layout, sizeOfType } from "../layout/lay-out";
import type { HeapGraph, HeapType } from "../profile/heaps/graph";
import type { Target } from "../profile/objects/window";
import type { HeapLayout } from "../protocol/heap";
import { DEFAULT_JVM } from "../protocol/jvm";
import type { ClassShape } from "../protocol/shape";

const alignUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

export class Shapes {
  /** These three are by type. */
  readonly layouts: Layout[];
  /** 0 for an instance. */
  readonly elementSizes: Uint8Array;
  /** An instance's size, or where an array's elements start. */
  readonly fixedSizes: Uint32Array;

  /** `types` have their fields in the order of their declarations. `padded` stand in for those of their names. */
  constructor(
    readonly types: HeapType[],
    readonly layout: HeapLayout,
    readonly padded: ReadonlyMap<string, ClassShape>,
  ) {
    const jvm = { ...DEFAULT_JVM, ...settingsOfLayout(layout) };
    this.layouts = layoutsOfTypes(types, layout, padded);
    this.elementSizes = Uint8Array.from(types, ({ name }) =>
      name.endsWith("[]") ? sizeOfType(name.slice(0, -2), jvm) : 0,
    );
    this.fixedSizes = Uint32Array.from(this.elementSizes, (size, type) =>
      size ? alignUp(layout.arrayBase, size) : alignUp(this.layouts[type].size, layout.alignment),
    );
  }

  /** An instance's `length` is ignored. */
  sizeOf(type: number, length: number): number {
    const size = this.elementSizes[type];
    return size === 0 ? this.fixedSizes[type] : alignUp(this.fixedSizes[type] + size * length, this.layout.alignment);
  }

  /** Of a field that the type itself declares. */
  fieldOffset(type: number, name: string): number | undefined {
    return this.layouts[type].fields.find((each) => each.name === name && each.class === this.types[type].name)?.offset;
  }

  /** Of an element, that of the first. */
  offsetOf({ kind, type, name, offset }: Target): number {
    switch (kind) {
      case "instance":
        return this.fieldOffset(type, name) ?? 0;
      case "static":
        return offset;
      case "element":
        return this.fixedSizes[type];
      case "header":
        return name === "[]" ? this.layout.header : 0;
    }
  }
}

/** Before JDK 21, a dump lists each class's fields backwards. */
export function isBackwards(types: HeapType[]): boolean {
  return types.find(({ name }) => name === "java.lang.String")?.fields.at(-1)?.name === "value";
}

export function recordedShapes(
  { types, layout }: HeapGraph,
  padded: ReadonlyMap<string, ClassShape> = new Map(),
): Shapes {
  const declared = isBackwards(types) ? types.map((type) => ({ ...type, fields: type.fields.toReversed() })) : types;
  return new Shapes(declared, layout ?? layoutOfSettings(DEFAULT_JVM), padded);
}
