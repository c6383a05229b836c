/** What changed between two runs. `compare --format json` prints it, so names here are a public contract. */

export interface Pair {
  before: number;
  after: number;
}

/** Each list has only what changed, largest change first. */
export interface Comparison {
  /** With a heap in both. */
  liveBytes?: Pair;
  classes: { name: string; objects: Pair; bytes: Pair }[];
  /** What each field owns. A histogram doesn't tell. */
  fields: { class: string; field: string; bytes: Pair }[];
  /** With two recordings: the reads and writes of fields and elements, outside the JDK. */
  accesses?: Pair;
  fieldAccesses: { class: string; field: string; accesses: Pair }[];
  /** With objects in both: the model's nanoseconds, for the same amount of work. */
  memoryTime?: Pair;
  /** Why a figure is missing, or should not be trusted. */
  notes: string[];
}
