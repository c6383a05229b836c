/** Turns a chain's opinion of itself into the accuracy to expect in a real run. */

/** Each is 0 for a chain that can't be wrong. */
export const DOUBTS = ["branches", "measuredBranches", "callBranches", "anyGap", "gapShare", "anyLibraryCall"] as const;
export type Doubts = Record<(typeof DOUBTS)[number], number>;

export function calibrate(doubts: Doubts, weights: Doubts): number {
  return Math.exp(-DOUBTS.reduce((sum, name) => sum + weights[name] * doubts[name], 0));
}
