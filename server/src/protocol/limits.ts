/** Past one of these, that file or member gets a problem and the rest is still analysed. */
export const LIMITS = {
  /** Characters in one file. */
  fileSize: 8_000_000,
  /** Classes inside one another. */
  classNesting: 100,
  /** Statements or expressions inside one another. Each `else if`, operator and `.` in a row is a level. */
  nesting: 2_000,
  /** Tokens in one member. Parsing is linear in them, so this bounds its time. The JVM allows a method 64 KB. */
  memberTokens: 200_000,
  /** Basic blocks in one method, with each copy of a `finally`. */
  blocks: 50_000,
  /** States in one chain. */
  states: 5_000,
  /** Edges in one chain. A row of n optional accesses has about n²/2. */
  edges: 200_000,
} as const;

export class LimitExceeded extends Error {
  constructor(limit: keyof typeof LIMITS, unit: string) {
    super(`Not analysed: it has more than ${LIMITS[limit].toLocaleString("en-US")} ${unit}.`);
  }
}
