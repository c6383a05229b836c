/** Scores reported layouts against a running JVM's. */
import type { ClassReport } from "../../src/protocol/report";
import type { RealLayout } from "./real";

export interface Score {
  classes: number;
  rightSizes: number;
  /** Each field counts once, in the class that declares it. */
  fields: number;
  rightFields: number;
  differences: string[];
}

/**
 * Every class that the JVM has counts, so one that is missing from the report, or has no layout there, is wrong.
 * A field is right if its offset and its class's size both are.
 */
export function compareLayouts(real: RealLayout[], reports: ClassReport[]): Score {
  const byName = new Map(reports.map((report) => [report.name, report]));
  const score: Score = { classes: real.length, rightSizes: 0, fields: 0, rightFields: 0, differences: [] };
  for (const { name, size, fields } of real) {
    const report = byName.get(name);
    const own = fields.filter((field) => field.class === name);
    const offsets = new Map(
      report?.layout?.slots.filter((slot) => slot.class === name).map((slot) => [slot.name, slot.offset]),
    );
    for (const field of report?.fields ?? []) offsets.set(field.name, field.offset!);
    const wrong = own.filter((field) => offsets.get(field.name) !== field.offset);
    score.fields += own.length;
    if (report?.size === size) {
      score.rightSizes++;
      score.rightFields += own.length - wrong.length;
    } else score.differences.push(`${name}: ${size} bytes, reported ${report?.size ?? report?.layoutUnknown}`);
    for (const field of wrong)
      score.differences.push(`${name}.${field.name}: at ${field.offset}, reported ${offsets.get(field.name)}`);
  }
  return score;
}
