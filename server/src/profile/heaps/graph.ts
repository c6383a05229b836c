/** A heap's objects and references, as dense numbers in typed arrays. It has no address, and no value but sizes. */
import { COLLECTION_FIELDS } from "../../jdk/collection-fields";
import type { HeapLayout } from "../../protocol/heap";

/** The type of every reference field: a dump tells no more. */
export const REFERENCE = "java.lang.Object";
/** A target is counted under the first of these blocks, in bytes, that it has in common with its holder. */
export const BLOCKS = [64, 128, 256, 4096] as const;

export interface HeapType {
  /** `java.util.HashMap$Node`, `int[]` */
  name: string;
  /** An index into the types that is lower than its own, or -1. */
  superclass: number;
  /** Its own instance fields. */
  fields: { name: string; type: string }[];
  /** Its static reference fields. */
  statics: { name: string; target: number }[];
  /** For each of its references in turn, a count for each of `BLOCKS`. */
  nearTargets: number[];
}

export interface HeapGraph {
  /** Absent if the dump doesn't tell. */
  layout?: HeapLayout;
  types: HeapType[];
  /** By object. Objects count from 1, and 0 is null. */
  typeOf: Uint16Array | Uint32Array;
  /** By object: where its slots start. */
  starts: Uint32Array;
  /**
   * An instance has its references, then its size if it is a list that counts it. A primitive array has its length. An
   * array of objects has its length, how many elements are not null, and those.
   */
  slots: Uint32Array;
  /** What the JVM itself refers to. Local variables are left out. */
  roots: number[];
}

export interface TypeShape {
  kind: "instance" | "objects" | "primitives";
  /** Its own first, then each superclass's. */
  references: { owner: number; name: string }[];
  /** The field whose value follows the references. */
  size?: { owner: number; name: string };
}

const PRIMITIVE_ARRAY = /^(boolean|byte|char|short|int|long|float|double)\[\]$/;
/** These keep nothing alive. */
const WEAK = { class: "java.lang.ref.Reference", fields: ["referent", "discovered"] };

export function shapesOf(types: HeapType[]): TypeShape[] {
  const shapes: TypeShape[] = [];
  types.forEach(({ name, superclass, fields }, owner) => {
    const base: TypeShape | undefined = shapes[superclass];
    const own = fields.filter(
      (each) => each.type === REFERENCE && !(name === WEAK.class && WEAK.fields.includes(each.name)),
    );
    const size = fields.find((each) => each.name === COLLECTION_FIELDS.get(name)?.size && each.type === "int");
    shapes.push({
      kind: !name.endsWith("[]") ? "instance" : PRIMITIVE_ARRAY.test(name) ? "primitives" : "objects",
      references: [...own.map((field) => ({ owner, name: field.name })), ...(base?.references ?? [])],
      size: size ? { owner, name: size.name } : base?.size,
    });
  });
  return shapes;
}

/** The type itself, then its superclasses. */
export function lineage(types: HeapType[], type: number): number[] {
  const all: number[] = [];
  for (let each = type; each >= 0; each = types[each].superclass) all.push(each);
  return all;
}

/** Room that is never written takes no memory, so `slotCount` may be generous. */
export function emptyGraph(types: HeapType[], objects: number, slotCount: number): HeapGraph {
  return {
    types,
    typeOf: types.length <= 2 ** 16 ? new Uint16Array(objects + 1) : new Uint32Array(objects + 1),
    starts: new Uint32Array(objects + 1),
    slots: new Uint32Array(slotCount),
    roots: [],
  };
}
