/** How fields fall into cache lines. */
import { type JvmSettings, OBJECT_ALIGNMENT } from "../protocol/jvm";
import type { ClassShape, ShapeField } from "../protocol/shape";
import { emptyLayout, layOut, type PlacedField } from "./lay-out";
import { type ClassLayout, lineageOf } from "./layouts";

/** Taking a cache line from another core, in loads that hit. */
export const TRANSFER_COST = 20;

/** Objects are aligned only to 8 bytes, so that two offsets share a line is a chance. */
export function chanceOfSharing(a: number, b: number, { cacheLine }: JvmSettings): number {
  const words = Math.abs(Math.floor(a / OBJECT_ALIGNMENT) - Math.floor(b / OBJECT_ALIGNMENT));
  return Math.max(0, 1 - (words * OBJECT_ALIGNMENT) / cacheLine);
}

export interface Parting {
  /** The field that goes above the padding. It has to move into a superclass, unless it is inherited already. */
  upper: PlacedField;
  lower: PlacedField;
  /** How many `byte` fields the padding class needs. */
  bytes: number;
  /** How far apart the two then are. */
  distance: number;
}

/** The least padding that keeps two fields out of one line in every object, found by laying the class out anew. */
export function partingOf(layout: ClassLayout, a: PlacedField, b: PlacedField): Parting {
  const { jvm } = layout;
  const lineage = lineageOf(layout).reverse();
  const levelOf = ({ classId }: PlacedField): number => lineage.findIndex(({ id }) => id === classId);
  const [upper, lower] = levelOf(a) <= levelOf(b) ? [a, b] : [b, a];
  const level = levelOf(lower);
  const own = lineage[level];
  const moves = ({ name }: ShapeField): boolean => upper.classId === own.id && name === upper.name;
  for (let bytes: number = jvm.cacheLine; ; bytes += OBJECT_ALIGNMENT) {
    const padding = Array.from({ length: bytes }, (_, index) => ({ name: `pad ${index}`, type: "byte" }));
    const parts = [own.fields.filter(moves), padding, own.fields.filter((field) => !moves(field))];
    const shapes: ClassShape[] = lineage.toSpliced(level, 1, ...parts.map((fields) => ({ ...own, fields })));
    const { fields } = shapes.reduce((base, shape) => layOut(shape, base, jvm), emptyLayout(jvm));
    const [from, to] = [upper, lower].map(
      ({ classId, name }) => fields.find((field) => field.classId === classId && field.name === name)!.offset,
    );
    if (chanceOfSharing(from, to, jvm) === 0) return { upper, lower, bytes, distance: Math.abs(to - from) };
  }
}
