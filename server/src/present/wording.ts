/** Sentences that hovers, lenses and the panel share. */
import { callList, percent, shortClassName } from "./notation";
import type { Blame, ClassReport, FieldReport, Measured, MethodReport } from "../protocol/report";
import type { Settings } from "../protocol/settings";

export const STALE = "This method has a syntax error. Showing its last good version.";
export const PARTIAL = "Some files are not indexed, so their methods are not counted.";
export const OUTDATED = "These figures are from before the last change. Newer ones are being worked out.";
export const PARTIAL_CALLS = "Some files are not indexed, so calls into them may be missing.";

/** Weaker links than this, next to a class's strongest tie, are noise. */
const MIN_LINK = 0.1;
const MAX_LINKS_PER_FIELD = 2;

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? singular : plural}`;
}

/** An expected count, with a decimal only while it matters. */
export function roughly(value: number): string {
  if (value > 0 && value < 0.05) return "<0.1";
  return String(value < 10 ? Math.round(value * 10) / 10 : Math.round(value));
}

/** A call that is left out has accesses, though the chain holds none of them. */
export function hasAccesses({ states, calls }: MethodReport): boolean {
  return states.some(({ accesses }) => accesses.length > 0) || calls.some(({ gap }) => gap);
}

export function noAccesses(method: MethodReport, fields: Settings["fields"]): string {
  const kind = { memory: "", all: "instance ", references: "reference " }[fields];
  if (method.unresolved > 0) return `No ${kind}field access could be resolved.`;
  if (method.incomplete) return "No access is known: it calls code that could not be resolved, or has no source here.";
  return `Touches no ${kind}fields${fields === "memory" ? " or array elements" : ""}${method.footprint?.atLeast ? " in the analysed sources" : ""}.`;
}

export function unresolvedCallsNote({ unresolvedCalls }: MethodReport): string | undefined {
  return unresolvedCalls && `Left out, as their methods were not found: ${callList(unresolvedCalls)}.`;
}

export function methodFigures({ chaseDepth, predictability, measured }: MethodReport): string {
  const predicted = measured?.predicted ? ` (predicted ${percent(measured.predicted.predictability)})` : "";
  return `Chase depth ${roughly(chaseDepth)} · predictability ${percent(predictability)}${predicted}`;
}

/** What the loaded profile does for a method. */
export function profileUse({ status, count }: Measured): string {
  switch (status) {
    case "measured":
      return `Measured over ${counted(count, "call")}`;
    case "edited":
      return `Edited since its ${counted(count, "recorded call")}, so the odds are predicted`;
    case "sampled":
      return `Seen in ${counted(count, "sample")}, which weight its fields; the odds are predicted`;
    case "unseen":
      return "Not seen running in the profile, so the odds are predicted";
  }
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
      return `the call ${place} is left out of the chain, at least in part`;
  }
}

export function fieldUse(field: FieldReport, owner: ClassReport): string {
  const share = (figure: "hotness" | "predictedHotness"): string =>
    percent((field[figure] ?? 0) / (owner.fields.reduce((sum, each) => sum + (each[figure] ?? 0), 0) || 1));
  const predicted = owner.measured ? ` as measured (predicted ${share("predictedHotness")})` : "";
  if (field.methods === 0) return "no method touches it";
  if (field.hotness === 0) return `none of the class's accesses${predicted}`;
  const writes = field.writes === 0 ? "only read" : `${percent(field.writes / field.hotness)} writes`;
  return `${share("hotness")} of the class's accesses${predicted}, ${writes}, in ${counted(field.methods, "method")}`;
}

/** The fields of other classes that a field is most used with, as `Node.next`. */
export function linkedFields({ affinity, links }: ClassReport, name: string): string[] {
  const strongest = Math.max(affinity.at(0)?.weight ?? 0, links.at(0)?.weight ?? 0);
  return links
    .filter(({ field, weight }) => field === name && weight >= MIN_LINK * strongest)
    .slice(0, MAX_LINKS_PER_FIELD)
    .map(({ otherClass, otherField }) => `${shortClassName(otherClass)}.${otherField}`);
}

/** "a, b and c" */
export function listed(items: string[]): string {
  return items.length < 2 ? items.join() : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** Notifications and SARIF viewers would draw `[a](b)` in a name as a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
