/** Where to look first in a workspace. */
import { type Finding, HOW_TO_SETTLE, isLead, type Location } from "./findings";

/** Its span is what a click selects. */
export interface HotSpot extends Location {
  label: string;
  /** A few words that say why it is listed. */
  figures: string;
  /** A sentence, or the chain itself. */
  explanation: string;
}

/** Each list has the most important first. */
export interface HotSpots {
  chases: HotSpot[];
  hardMethods: HotSpot[];
  classes: HotSpot[];
  /** These two are absent until they have been worked out. */
  findings?: HotSpot[];
  leads?: HotSpot[];
}

/** The lists that need no advice. */
export type Ranking = Omit<HotSpots, "findings" | "leads">;

export function filterSpots<Lists extends HotSpots>(lists: Lists, isKept: (spot: HotSpot) => boolean): Lists {
  const entries = Object.entries(lists) as [string, HotSpot[] | undefined][];
  return Object.fromEntries(entries.map(([name, spots]) => [name, spots?.filter(isKept)])) as unknown as Lists;
}

export const HOT_SPOT_LISTS: Record<keyof HotSpots, { title: string; whenEmpty: string }> = {
  chases: { title: "Pointer chases", whenEmpty: "None is three loads deep." },
  hardMethods: { title: "Hard to predict", whenEmpty: "None among the hot methods." },
  classes: { title: "Hottest classes", whenEmpty: "No field is accessed." },
  findings: { title: "Findings", whenEmpty: "No rule has advice." },
  leads: { title: "Leads", whenEmpty: "No advice waits for a recording." },
};

export function spotOfFinding(finding: Finding): HotSpot {
  const { file, line, column, length, rule, class: owner, message } = finding;
  const label = owner.slice(owner.lastIndexOf(".") + 1).replace(/\$(?=[A-Z])/g, ".");
  const explanation = isLead(finding) ? `${message} ${HOW_TO_SETTLE}` : message;
  return { file, line, column, length, label, figures: rule, explanation };
}
