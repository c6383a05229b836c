/** The words on the nodes of a chain, and in their tooltips. */
import { callMark, missMark, missSentence } from "../../../server/src/present/miss-wording";
import { accessLabel, percent } from "../../../server/src/present/notation";
import type { Call, Transition } from "../../../server/src/protocol/report";
import { counted, roughly } from "../../../server/src/present/wording";
import type { Row } from "./fold";
import type { Site } from "./sites";

const GAP_REASONS: Record<NonNullable<Call["gap"]>, { short: string; full: string }> = {
  depth: { short: "too deep", full: "it lies more calls deep than the depth setting allows" },
  size: { short: "too large or rare", full: "it is too large or too unlikely for this chain" },
  targets: { short: "too many targets", full: "it has too many possible targets" },
};

const reasonOf = ({ gaps }: Site): { short: string; full: string } => GAP_REASONS[gaps[0].gap!];

export function rowLabel(row: Row): string {
  if (row.kind === "access") return accessLabel(row.access) + missMark(row.access.misses);
  return row.kind === "folded" ? `▸ ${row.site.text}${callMark(row.site.timeShare)}` : `▾ ${row.site.text}`;
}

export function gapLabel(site: Site): string {
  return `${site.text}\n${reasonOf(site).short}`;
}

/** The predicted odds stand beside measured ones that differ from them. */
export function oddsLabel({ p, predicted }: Omit<Transition, "to">): string {
  return predicted === undefined || percent(predicted) === percent(p)
    ? percent(p)
    : `${percent(p)} (${percent(predicted)})`;
}

export function likeliestTarget({ calls }: Site): Call["target"] {
  return calls.toSorted((a, b) => b.p - a.p).find(({ target }) => target)?.target;
}

function targetLines({ calls }: Site): string[] {
  return calls.map(({ target, p }) => `${p < 1 ? percent(p) : "Calls"} ${target?.label ?? "other targets"}`);
}

export function rowTooltip(row: Row, visits: number): string {
  const caller = row.within.at(-1);
  const where = `Line ${row.span.line}${caller ? ` in ${caller.text}` : ""}`;
  const fences = [row.fenceAbove, row.fenceBelow].flatMap((reason) => (reason ? `Fence: ${reason}.` : []));
  if (row.kind === "access") {
    const { op, class: owner, field, type } = row.access;
    const action = `${op === "put" ? "Writes" : "Reads"} ${owner}.${field} (${type})`;
    const misses = row.access.misses ? [missSentence(row.access.misses)] : [];
    const locked = row.access.lock === undefined ? "" : ", under a lock";
    return [action, `${where}, ${roughly(visits)}× per call${locked}`, ...misses, ...fences].join("\n");
  }
  const { accessCount, gaps } = row.site;
  const leftOut = gaps.length > 0 ? `, and ${counted(gaps.length, "call")} left out` : "";
  return [
    ...targetLines(row.site),
    `${where}: ${counted(accessCount, "access", "accesses")}${leftOut}`,
    ...fences,
    `Click to ${row.kind === "folded" ? "unfold" : "fold"} it.`,
  ].join("\n");
}

export function gapTooltip(site: Site): string {
  const [gap] = site.gaps;
  const subject = site.calls.includes(gap) ? "Left out" : `${gap.text} in it is left out`;
  return [...targetLines(site), `${subject}: ${reasonOf(site).full}.`].join("\n");
}
