/** Predicted affinity and hotness against measured. */
import { group } from "d3-array";
import { sum } from "simple-statistics";
import type { ClassReport } from "../protocol/report";
import { isReferenceType } from "../protocol/shape";
import type { RecordedField, Recording } from "../profile/recording";
import { cosine, type Figure, shareOf, spearman, withoutNoise } from "./statistics";

const MIN_FIELDS_FOR_AFFINITY = 4;
const MIN_FIELDS_FOR_HOTTEST = 3;
const NEARLY_HOTTEST = 0.9;

export interface ClassScore {
  name: string;
  label: string;
  file: string;
  /** How many of its fields the run accessed, and how often in all. */
  accessedFields: number;
  accesses: number;
  affinityCosine: Figure;
  affinitySpearman: Figure;
  /** 1 if the predicted hottest reference field is nearly the real one, else 0. Between them for a tie. */
  hottestField: Figure;
  predictedHottest: string[];
  measuredHottest: string | null;
}

const isReference = ({ type }: { type: string }): boolean => isReferenceType(type);
const countOf = ({ reads, writes }: RecordedField): number => reads + writes;
const pairKey = (a: string, b: string): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

/** A score for each class that has a field which the run accessed. */
export function scoreClasses({ fields, affinity }: Recording, classes: ClassReport[]): ClassScore[] {
  const fieldsByClass = group(fields, (field) => field.class);
  const pairsByClass = group(affinity, ({ a }) => fields[a].class);
  return classes.flatMap((report) => {
    const declared = new Set(report.fields.map(({ name }) => name));
    const accessed = (fieldsByClass.get(report.name) ?? []).filter(
      (field) => !field.kind && countOf(field) > 0 && declared.has(field.name),
    );
    if (accessed.length === 0) return [];
    const measured = new Map(
      pairsByClass.get(report.name)?.map(({ a, b, count }) => [pairKey(fields[a].name, fields[b].name), count]),
    );
    return {
      name: report.name,
      label: report.label,
      file: report.file,
      accessedFields: accessed.length,
      accesses: sum(accessed.map(countOf)),
      ...scoreAffinity(report, accessed, measured),
      ...scoreHottest(report, accessed.filter(isReference)),
    };
  });
}

/** Both graphs have the accessed fields as their nodes. */
function scoreAffinity(
  report: ClassReport,
  accessed: RecordedField[],
  measured: Map<string, number>,
): Pick<ClassScore, "affinityCosine" | "affinitySpearman"> {
  if (accessed.length < MIN_FIELDS_FOR_AFFINITY) return { affinityCosine: null, affinitySpearman: null };
  const predicted = new Map(report.affinity.map(({ a, b, weight }) => [pairKey(a, b), weight]));
  const weights = accessed
    .flatMap((a, index) => accessed.slice(0, index).map((b) => pairKey(a.name, b.name)))
    .map((pair): [number, number] => [predicted.get(pair) ?? 0, measured.get(pair) ?? 0]);
  return { affinityCosine: cosine(weights), affinitySpearman: spearman(weights) };
}

function scoreHottest(
  report: ClassReport,
  accessed: RecordedField[],
): Pick<ClassScore, "hottestField" | "predictedHottest" | "measuredHottest"> {
  const candidates = report.fields.filter(isReference);
  const top = withoutNoise(Math.max(...candidates.map(({ hotness }) => hotness)));
  const predictedHottest = candidates.filter(({ hotness }) => withoutNoise(hotness) === top).map(({ name }) => name);
  const counts = new Map(accessed.map((field) => [field.name, countOf(field)]));
  const most = Math.max(...counts.values());
  return {
    hottestField:
      accessed.length < MIN_FIELDS_FOR_HOTTEST
        ? null
        : shareOf(predictedHottest, (name) => (counts.get(name) ?? 0) >= NEARLY_HOTTEST * most),
    predictedHottest,
    measuredHottest: accessed.find((field) => countOf(field) === most)?.name ?? null,
  };
}
