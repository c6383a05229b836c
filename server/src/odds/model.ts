/** What `npm run train` has learned from recorded programs. */
import shipped from "../../data/model.json";
import type { CalibrationFeatures } from "./calibration";
import { type BranchModel, LearnedOdds } from "./learned";

export interface ModelData extends BranchModel {
  /** They give the logarithm of a walk's steps. */
  walks: BranchModel;
  calibration: CalibrationFeatures;
}

export interface Model {
  odds: LearnedOdds;
  walks: LearnedOdds;
  calibration: CalibrationFeatures;
}

export const SHIPPED = shipped as unknown as ModelData;

export function modelOf(data: ModelData = SHIPPED): Model {
  return { odds: new LearnedOdds(data), walks: new LearnedOdds(data.walks), calibration: data.calibration };
}
