import { addTo } from "../predict/markov";
import type { ClassOutline, ClassReport } from "../protocol/report";
import type { ClassUsage, FieldUsage } from "./usage";

/** Sums what the files say of one class. They must come in a fixed order, so that rounding is always the same. */
export function classReport(outline: ClassOutline, usages: ClassUsage[]): ClassReport {
  const sum = (name: string, figure: keyof FieldUsage): number =>
    usages.reduce((total, { fields }) => total + (fields.get(name)?.[figure] ?? 0), 0);
  const fields = outline.fields.map((field) => ({
    ...field,
    hotness: sum(field.name, "hotness"),
    writes: sum(field.name, "writes"),
    methods: sum(field.name, "methods"),
  }));

  const pairs = new Map<string, number>();
  for (const usage of usages) for (const [pair, weight] of usage.pairs) addTo(pairs, pair, weight);
  // A file that is not yet analysed again may still speak of a field that is gone.
  const declared = new Set(fields.map(({ name }) => name));
  const affinity = [...pairs]
    .sort(([keyA, weightA], [keyB, weightB]) => weightB - weightA || (keyA < keyB ? -1 : 1))
    .map(([pair, weight]) => {
      const [a, b] = pair.split(" ");
      return { a, b, weight };
    })
    .filter(({ a, b, weight }) => weight > 0 && declared.has(a) && declared.has(b));
  return { ...outline, fields, affinity };
}
