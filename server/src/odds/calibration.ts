/** Turns a chain's opinion of itself into the accuracy to expect in a real run. */

/** Each is 0 for a chain that can't be wrong. */
export const CALIBRATION_FEATURES = [
  "branches",
  "measuredBranches",
  "callBranches",
  "anyGap",
  "gapShare",
  "anyLibraryCall",
] as const;
export type CalibrationFeatures = Record<(typeof CALIBRATION_FEATURES)[number], number>;

export function calibrate(features: CalibrationFeatures, weights: CalibrationFeatures): number {
  return Math.exp(-CALIBRATION_FEATURES.reduce((sum, name) => sum + weights[name] * features[name], 0));
}
