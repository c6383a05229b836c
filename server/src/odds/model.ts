/** What `npm run train` has learned from recorded programs. */
import shipped from "../../data/model.json";
import type { CalibrationFeatures } from "./calibration";
import { type BranchModel, LearnedOdds } from "./learned";

export interface ModelData extends BranchModel {
  calibration: CalibrationFeatures;
}

export interface Model {
  odds: LearnedOdds;
  calibration: CalibrationFeatures;
}

export function modelOf(data: ModelData = shipped as ModelData): Model {
  return { odds: new LearnedOdds(data), calibration: data.calibration };
}
