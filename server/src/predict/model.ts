/** What `npm run train` has learned from recorded programs. */
import shipped from "../../data/model.json";
import type { Doubts } from "./calibration";
import { type BranchModel, LearnedOdds } from "./odds/learned";

export interface ModelData extends BranchModel {
  calibration: Doubts;
}

/** The parts of the default model. Each can be turned off, to measure what it adds. */
export const ALL_PARTS = {
  learnedOdds: true,
  agreement: true,
  virtualCalls: true,
  knownReceivers: true,
  constantArguments: true,
  functions: true,
  recursion: true,
  frequencies: true,
};

export interface Model {
  odds: LearnedOdds;
  calibration: Doubts;
  parts: typeof ALL_PARTS;
}

export function modelOf(data: ModelData = shipped as ModelData, parts = ALL_PARTS): Model {
  return { odds: new LearnedOdds(data), calibration: data.calibration, parts };
}
