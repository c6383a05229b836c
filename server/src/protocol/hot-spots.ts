/** Where to look first in a workspace. */
import type { Finding, Location } from "./findings";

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
  /** Absent until they have been worked out. */
  findings?: HotSpot[];
}

export const HOT_SPOT_LISTS: Record<keyof HotSpots, { title: string; whenEmpty: string }> = {
  chases: { title: "Pointer chases", whenEmpty: "None is three loads deep." },
  hardMethods: { title: "Hard to predict", whenEmpty: "None among the hot methods." },
  classes: { title: "Hottest classes", whenEmpty: "No field is accessed." },
  findings: { title: "Findings", whenEmpty: "No rule has advice." },
};

export function spotOfFinding({ file, line, column, length, rule, class: owner, message }: Finding): HotSpot {
  const label = owner.slice(owner.lastIndexOf(".") + 1).replace(/\$(?=[A-Z])/g, ".");
  return { file, line, column, length, label, figures: rule, explanation: message };
}
