/** Where HotSpot, from JDK 15 on, puts a class's fields. */
import { group } from "d3-array";
import { type JvmSettings, OBJECT_ALIGNMENT, releaseOf } from "../protocol/jvm";
import { type ClassShape, isReferenceType, type ShapeField } from "../protocol/shape";

/** The default of `-XX:ContendedPaddingWidth`. */
export const CONTENDED_PADDING = 128;

export interface Bytes {
  offset: number;
  size: number;
}

export interface PlacedField extends ShapeField, Bytes {
  /** The class that declares it. */
  class: string;
  classId: string;
  isReference: boolean;
}

export interface Layout {
  size: number;
  header: number;
  /** Inherited ones too, by offset. */
  fields: PlacedField[];
  /** What `@Contended` keeps empty, by offset. */
  padding: Bytes[];
  /** The JVM heeds a `@Contended` in it or in a superclass, so a subclass fills none of its holes. */
  isContended: boolean;
}

const PRIMITIVE_SIZES = new Map(
  Object.entries({ long: 8, double: 8, int: 4, float: 4, short: 2, char: 2, byte: 1, boolean: 1 }),
);

export function sizeOfType(type: string, { compressedOops }: JvmSettings): number {
  return PRIMITIVE_SIZES.get(type) ?? (compressedOops ? 4 : 8);
}

export function heedsContended(className: string, { restrictContended }: JvmSettings): boolean {
  return !restrictContended || /^(java|jdk|sun)\./.test(className);
}

export function endOf({ offset, size }: Bytes): number {
  return offset + size;
}

function alignUp(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}

/** The layout of `Object`. */
export function emptyLayout({ jvm }: JvmSettings): Layout {
  const header = jvm === "25-compact" ? 8 : 12;
  return { size: alignUp(header, OBJECT_ALIGNMENT), header, fields: [], padding: [], isContended: false };
}

/** Adds a class's fields to its superclass's layout. It changes neither, so it also serves for classes that might be. */
export function layOut(shape: ClassShape, base: Layout, jvm: JvmSettings): Layout {
  const isHeeded = heedsContended(shape.name, jvm);
  const own = shape.fields.map((field): PlacedField => {
    const [size, isReference] = [sizeOfType(field.type, jvm), isReferenceType(field.type)];
    return { ...field, class: shape.name, classId: shape.id, isReference, size, offset: 0 };
  });
  const groups = isHeeded ? contendedGroups(own) : [];
  const ordinary = isHeeded ? own.filter(({ contended }) => contended === undefined) : own;
  const padsAll = isHeeded && shape.contended === true;
  const isPadded = padsAll || groups.length > 0;

  const space = new Space(base);
  if (padsAll) space.pad();
  const referencesFirst = releaseOf(jvm) >= 25 && base.fields.at(-1)?.isReference === true;
  for (const field of inPlacingOrder(ordinary, referencesFirst)) space.place(field);
  for (const group of groups) {
    space.pad();
    for (const field of inPlacingOrder(group, false)) space.place(field);
  }
  if (isPadded) space.pad();
  return {
    size: alignUp(space.end, OBJECT_ALIGNMENT),
    header: base.header,
    fields: [...base.fields, ...own].sort((a, b) => a.offset - b.offset),
    padding: space.padding,
    isContended: base.isContended || isPadded || (isHeeded && shape.hasContendedStatic === true),
  };
}

function contendedGroups(fields: PlacedField[]): PlacedField[][] {
  const contended = fields.filter((field) => field.contended !== undefined);
  return [...group(contended, (field) => field.contended || field).values()];
}

function inPlacingOrder(fields: PlacedField[], referencesFirst: boolean): PlacedField[] {
  const primitives = fields.filter(({ isReference }) => !isReference).sort((a, b) => b.size - a.size);
  const references = fields.filter(({ isReference }) => isReference);
  return referencesFirst ? [...references, ...primitives] : [...primitives, ...references];
}

/** What lies between `start` and the last of some ranges, which are in order, and is in none of them. */
export function gapsBetween(start: number, taken: Bytes[]): Bytes[] {
  return taken.flatMap(({ offset }, index) => {
    const from = index === 0 ? start : endOf(taken[index - 1]);
    return offset > from ? { offset: from, size: offset - from } : [];
  });
}

/** The room that is left in an object under construction. */
class Space {
  end: number;
  readonly padding: Bytes[];
  /** By offset. */
  private readonly holes: Bytes[];
  private fillsHoles = true;

  constructor({ header, fields, padding, isContended }: Layout) {
    this.end = fields.length > 0 ? endOf(fields.at(-1)!) : header;
    this.holes = isContended ? [] : gapsBetween(header, fields);
    this.padding = padding.filter(({ offset }) => fields.length > 0 && offset < this.end);
    if (!isContended) return;
    this.pad();
    this.fillsHoles = fields.length === 0;
  }

  /** Whatever comes later goes behind it. */
  pad(): void {
    this.padding.push({ offset: this.end, size: CONTENDED_PADDING });
    this.end += CONTENDED_PADDING;
    this.fillsHoles = false;
  }

  /** In the smallest hole that fits, the last of equal ones, or else at the end. */
  place(field: Bytes): void {
    const { holes } = this;
    let best: Bytes | undefined;
    for (const hole of this.fillsHoles ? holes : []) {
      const fits = alignUp(hole.offset, field.size) + field.size <= endOf(hole);
      if (fits && (!best || hole.size <= best.size)) best = hole;
    }
    const start = best?.offset ?? this.end;
    field.offset = alignUp(start, field.size);
    if (best) {
      holes.splice(holes.indexOf(best), 1, ...gapsBetween(start, [field, { offset: endOf(best), size: 0 }]));
    } else {
      holes.push(...gapsBetween(start, [field]));
      this.end = endOf(field);
    }
  }
}
