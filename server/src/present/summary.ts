/** What the terminal's summary and the first view of the HTML report both say. */
import type { HeapMatch } from "../protocol/heap";
import { type ChaseSpot, HOT_SPOT_LISTS, type HotSpots, type MemorySpot } from "../protocol/hot-spots";
import type { Basis, ProfileFile } from "../protocol/profile-match";
import { classSizes, describeHeap, layoutNote, staleNote } from "./heap-wording";
import { describeMatch, whyUnused } from "./profile-wording";
import { counted } from "./wording";

export const MAX_ROWS = { memory: 6, chases: 4, classes: 4, findings: 4, leads: 2 };

export function hasRun({ run }: Basis): boolean {
  return (run?.matched ?? 0) + (run?.edited.length ?? 0) > 0;
}

function weightsOf(basis: Basis): string {
  return !hasRun(basis) ? "predicted" : basis.run!.unit === "sample" ? "sampled" : "measured";
}

/** With how its figures are known. */
export function listHeading(list: keyof HotSpots, basis: Basis): string {
  const { title } = HOT_SPOT_LISTS[list];
  if (list === "chases" || list === "classes") return `${title} (${weightsOf(basis)})`;
  if (list !== "memory") return title;
  return `${title} (measured): ${basis.heap?.countsOnly ? "" : "fields by what they own, "}classes by their objects`;
}

/** What the analysis went by, as pairs of a name and a sentence. */
export function basisRows(basis: Basis, nameOf: (file: string) => string): [name: string, text: string][] {
  const { sourceFiles, profiles, run, heap } = basis;
  const named = (isMeant: (file: ProfileFile) => unknown): string =>
    profiles
      .filter(isMeant)
      .map(({ file }) => nameOf(file))
      .join(", ");
  const notes = heap?.matchedBytes ? [staleNote(heap), layoutNote(heap)] : [];
  const rows = [
    [
      "Sources",
      `${counted(sourceFiles, "file")}${profiles.length === 0 ? ". With no profile, all below is predicted." : ""}`,
    ],
    ["Run", run && `${named(({ usesRun }) => usesRun)}. ${describeMatch(run)}`],
    ["Heap", heap && `${named(({ usesHeap }) => usesHeap)}. ${describeHeap(heap)}`],
    ...notes.map((note) => ["", note]),
    ...profiles.map((each) => ["Not used", whyUnused(each) && `${nameOf(each.file)}: ${whyUnused(each)}.`]),
  ];
  return rows.flatMap(([name = "", text]) => (text ? [[name, text]] : []));
}

/** The field that owns most is where to start, even behind many classes. */
export function firstMemorySpots(spots: MemorySpot[]): MemorySpot[] {
  const firstField = spots.findIndex(({ field }) => field !== undefined);
  return spots.filter(
    (_, rank) => rank === firstField || rank < MAX_ROWS.memory - Number(firstField >= MAX_ROWS.memory),
  );
}

export function memoryDetail({ basis, detail }: MemorySpot): string {
  return `${basis === "stale" ? "(stale) " : ""}${detail}`;
}

/** About the bytes that no row of the list has. */
export function restOfHeap({ rest, countsOnly }: HeapMatch): string {
  return `${countsOnly ? "Arrays and libraries' objects" : "Shared, or owned by no field here"}: ${classSizes(rest)}`;
}

/** Empty for a chase that is known as its heading says. */
export function chaseMark(chase: ChaseSpot, basis: Basis): string {
  if (chase.basis === "stale") return " (stale: edited since the run)";
  return chase.basis === weightsOf(basis) ? "" : ` (${chase.basis} odds)`;
}
