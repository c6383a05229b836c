/** What `npm run train` has learned from recorded programs. */
import shipped from "../../data/model.json";
import type { CalibrationFeatures } from "./calibration";
import { type BranchModel, LearnedOdds } from "./learned";
import type { WalkKind } from "./linked-loops";

export interface ModelData extends BranchModel {
  /** The mean steps of each kind of walk. */
  walks: Record<WalkKind, number>;
  calibration: CalibrationFeatures;
}

export interface Model {
  odds: LearnedOdds;
  walks: ModelData["walks"];
  calibration: CalibrationFeatures;
}

export const SHIPPED = shipped as unknown as ModelData;

export function modelOf(data: ModelData = SHIPPED): Model {
  return { odds: new LearnedOdds(data), walks: data.walks, calibration: data.calibration };
}
