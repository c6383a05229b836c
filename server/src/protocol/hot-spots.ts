/** Where to look first in a workspace. */
import { type Finding, HOW_TO_SETTLE, isLead, type Location } from "./findings";

/** Its span is what a click selects. */
export interface HotSpot extends Location {
  label: string;
  /** A few words that say why it is listed. */
  figures: string;
  /** Its main figure alone, for a narrow list. */
  brief?: string;
  /** A sentence, or the chain itself. */
  explanation: string;
}

/** `stale`: it has been edited since it was measured. */
export type SpotBasis = "measured" | "predicted" | "stale";

export interface ChaseSpot extends HotSpot {
  /** Of its method. */
  class: string;
  name: string;
  depth: number;
  /** In the chain notation. */
  text: string;
  basis: SpotBasis;
  /** Simulated: the share of the memory time that its accesses spend waiting. */
  stallShare?: number;
}

/** A class by the size of its objects, or a field by what it owns. */
export interface MemorySpot extends HotSpot {
  class: string;
  field?: string;
  bytes: number;
  /** A few words that say what the bytes are. */
  detail: string;
  basis: SpotBasis;
}

/** Each list has the most important first. */
export interface HotSpots {
  /** Only with a recording of objects. */
  misses?: HotSpot[];
  /** Only with a heap. */
  memory?: MemorySpot[];
  chases: ChaseSpot[];
  hardMethods: HotSpot[];
  classes: HotSpot[];
  /** These two are absent until they have been worked out. */
  findings?: HotSpot[];
  leads?: HotSpot[];
}

/** The lists that need neither advice nor a heap. */
export type Ranking = Omit<HotSpots, "memory" | "findings" | "leads">;

export function filterSpots<Lists extends HotSpots>(lists: Lists, isKept: (spot: HotSpot) => boolean): Lists {
  const entries = Object.entries(lists) as [string, HotSpot[] | undefined][];
  return Object.fromEntries(entries.map(([name, spots]) => [name, spots?.filter(isKept)])) as unknown as Lists;
}

export const HOT_SPOT_LISTS: Record<keyof HotSpots, { title: string; whenEmpty: string }> = {
  misses: { title: "Cache misses (simulated)", whenEmpty: "No line waits long for memory." },
  memory: { title: "Memory", whenEmpty: "The heap has nothing of these sources." },
  chases: { title: "Pointer chases", whenEmpty: "No method follows three references in a row." },
  hardMethods: { title: "Hard to predict", whenEmpty: "None among the hot methods." },
  classes: { title: "Hottest classes", whenEmpty: "No field is accessed." },
  findings: { title: "Findings", whenEmpty: "Nothing to change was found." },
  leads: { title: "Leads", whenEmpty: "No advice waits for a recording." },
};

/** Without a heap, the list that says how to get one comes last. */
export function listsOf({ memory, misses }: HotSpots): (keyof HotSpots)[] {
  const lists = (Object.keys(HOT_SPOT_LISTS) as (keyof HotSpots)[]).filter((list) => list !== "misses" || misses);
  return memory ? lists : [...lists.filter((list) => list !== "memory"), "memory"];
}

export const NO_HEAP = "Load a heap dump to see what each field costs.";

export function spotOfFinding(finding: Finding): HotSpot & Pick<Finding, "field" | "savedBytes"> {
  const { file, line, column, length, rule, class: owner, message, field, savedBytes } = finding;
  const label = owner.slice(owner.lastIndexOf(".") + 1).replace(/\$(?=[A-Z])/g, ".") + (field ? `.${field}` : "");
  const explanation = isLead(finding) ? `${message} ${HOW_TO_SETTLE}` : message;
  return { file, line, column, length, label, figures: rule, explanation, field, savedBytes };
}
