/** Sentences that hovers, lenses and the panel share. */
import { percent } from "./notation";
import type { Blame, ClassReport, FieldReport, MethodReport } from "./report";
import type { Settings } from "./settings";

export const STALE = "This method has a syntax error. Showing its last good version.";
export const PARTIAL = "Some files are not indexed, so their methods are not counted.";

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** An expected count, with a decimal only while it matters. */
export function roughly(value: number): string {
  if (value > 0 && value < 0.05) return "<0.1";
  return String(value < 10 ? Math.round(value * 10) / 10 : Math.round(value));
}

export function hasAccesses(method: MethodReport): boolean {
  return method.states.some((state) => state.accesses.length > 0);
}

export function noAccesses(method: MethodReport, fields: Settings["fields"]): string {
  const kind = fields === "all" ? "instance" : "reference";
  return method.unresolved > 0 ? `No ${kind} field access could be resolved.` : `Touches no ${kind} fields.`;
}

export function methodFigures(method: MethodReport): string {
  return `Chase depth ${roughly(method.chaseDepth)} · predictability ${percent(method.predictability)}`;
}

/** `quote` marks the user's own text. */
export function blameReason({ kind, text, line }: Blame, quote: (text: string) => string): string {
  const place = `${quote(text)} (line ${line})`;
  switch (kind) {
    case "condition":
      return `${place} can go either way`;
    case "loop":
      return `the loop ${place} can end at any step`;
    case "switch":
      return `the switch ${place} has no dominant case`;
    case "exception":
      return `${place} may throw`;
    case "call":
      return `${place} can take several paths`;
    case "gap":
      return `${place} does more than the chain can hold`;
  }
}

export function fieldUse(field: FieldReport, owner: ClassReport): string {
  if (field.hotness === 0) return "no method touches it";
  const total = owner.fields.reduce((sum, { hotness }) => sum + hotness, 0);
  const writes = field.writes === 0 ? "only read" : `${percent(field.writes / field.hotness)} writes`;
  return `${percent(field.hotness / total)} of the class's accesses, ${writes}, in ${counted(field.methods, "method")}`;
}
