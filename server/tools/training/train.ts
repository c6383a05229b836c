/** `npm run train`: learns the shipped model from the recorded corpus, and one model without each program. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { CALIBRATION_FEATURES, type CalibrationFeatures } from "../../src/odds/calibration";
import { type Model, type ModelData, modelOf } from "../../src/odds/model";
import { recordingOf } from "../corpus/evaluation";
import { corpusPrograms, LESSON_NAMES, type Program, PROGRAM_NAMES } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { projectRoot } from "../support/tools";
import { learnOdds, samplesOf } from "./branches";
import { saveHeldOutModels } from "./held-out";
import { fit, trainingSets } from "./python";
import { configurationFor, score, type Scored } from "./scoring";

const doubtsFrom = (weights: number[]): CalibrationFeatures =>
  Object.fromEntries(CALIBRATION_FEATURES.map((name, index) => [name, weights[index] ?? 1])) as CalibrationFeatures;

const programs = corpusPrograms();
const samples = [...programs, ...corpusPrograms(LESSON_NAMES)].flatMap((program) => {
  console.error(`Reading the branches of ${program.name}`);
  return samplesOf(program);
});
console.error(`Learning from ${samples.length} recorded branches`);
const odds = learnOdds(PROGRAM_NAMES, samples);

/** With a profile, it is the other input's run that is predicted. */
function doubtsIn(program: Program, model: Model, hasProfile: boolean): Scored["features"] {
  const profile = hasProfile ? { kind: "recording" as const, ...recordingOf(program, "a") } : undefined;
  const configuration = { ...configurationFor(program), profile };
  const recording = recordingOf(program, hasProfile ? "b" : "a");
  return score(indexAll(configuration, model).queries, recording).features;
}

// Calibration learns from odds that have not seen the program, as a user's will not have.
const rows = programs.flatMap((program, index) => {
  console.error(`Scoring ${program.name}`);
  const model = modelOf({ ...odds[index], calibration: doubtsFrom([]) });
  const measured = doubtsIn(program, model, true).filter(({ features }) => features.measuredBranches > 0);
  const both = [...doubtsIn(program, model, false), ...measured];
  return both.map((row) => ({ ...row, program: program.name, weight: 1 / both.length }));
});
const calibrations = fit<number[][]>("calibration", {
  features: rows.map(({ features }) => CALIBRATION_FEATURES.map((name) => features[name])),
  accuracies: rows.map(({ accuracy }) => accuracy),
  weights: rows.map(({ weight }) => weight),
  trainingSets: trainingSets(
    PROGRAM_NAMES,
    rows.map(({ program }) => program),
  ),
});

const models = odds.map((each, index): ModelData => ({ calibration: doubtsFrom(calibrations[index]), ...each }));
saveHeldOutModels(Object.fromEntries(PROGRAM_NAMES.map((name, index) => [name, models[index]])));
writeFileSync(path.join(projectRoot, "server/data/model.json"), `${JSON.stringify(models.at(-1))}\n`);
console.error("Wrote server/data/model.json");
