/** `npm run train`: learns the shipped model from the recorded corpus, and one model without each program. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { Option, program as command } from "commander";
import { CALIBRATION_FEATURES, type CalibrationFeatures } from "../../src/odds/calibration";
import { type Model, type ModelData, modelOf, SHIPPED } from "../../src/odds/model";
import { recordingOf } from "../corpus/evaluation";
import { corpusPrograms, LESSON_NAMES, type Program, PROGRAM_NAMES } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { projectRoot } from "../support/tools";
import { branchSamples } from "./branches";
import { heldOutModels, saveHeldOutModels } from "./held-out";
import { measuredMethods } from "./measured";
import { fit, trainingSets } from "./python";
import { configurationFor, score, type Scored } from "./scoring";
import { learnTrees, type Sample } from "./trees";
import { learnWalks, type RecordedWalk, recordedWalks } from "./walks";

/** One without each program, then the one to ship. They keep the shipped calibration. */
function learnOdds(): ModelData[] {
  const branches: Sample[] = [];
  const walks: (RecordedWalk & { program: string })[] = [];
  for (const program of corpusPrograms([...PROGRAM_NAMES, ...LESSON_NAMES])) {
    console.error(`Reading the branches of ${program.name}`);
    for (const method of measuredMethods(program)) {
      branches.push(...branchSamples(method, program.name));
      walks.push(...recordedWalks(method).map((walk) => ({ ...walk, program: program.name })));
    }
  }
  console.error(`Learning from ${branches.length} recorded branches and ${walks.length} walks`);
  const lengths = [...PROGRAM_NAMES, undefined].map((heldOut) =>
    learnWalks(walks.filter(({ program }) => program !== heldOut)),
  );
  const { calibration } = SHIPPED;
  return learnTrees(PROGRAM_NAMES, branches).map((odds, at) => ({ calibration, walks: lengths[at], ...odds }));
}

/** With a profile, it is the other input's run that is predicted. */
function featuresIn(program: Program, model: Model, hasProfile: boolean): Scored["features"] {
  const profile = hasProfile ? { kind: "recording" as const, ...recordingOf(program, "a") } : undefined;
  const recording = recordingOf(program, hasProfile ? "b" : "a");
  const configuration = { ...configurationFor(program, { fields: "memory" }), profile };
  return score(indexAll(configuration, model).queries, recording).features;
}

/** It learns from odds that have not seen the program, as a user's will not have. */
function calibrated(models: ModelData[]): ModelData[] {
  const rows = corpusPrograms().flatMap((program, index) => {
    console.error(`Scoring ${program.name}`);
    const model = modelOf(models[index]);
    const measured = featuresIn(program, model, true).filter(({ features }) => features.measuredBranches > 0);
    const both = [...featuresIn(program, model, false), ...measured];
    return both.map((row) => ({ ...row, program: program.name, weight: 1 / both.length }));
  });
  const weights = fit<number[][]>("calibration", {
    features: rows.map(({ features }) => CALIBRATION_FEATURES.map((name) => features[name])),
    accuracies: rows.map(({ accuracy }) => accuracy),
    weights: rows.map(({ weight }) => weight),
    trainingSets: trainingSets(
      PROGRAM_NAMES,
      rows.map(({ program }) => program),
    ),
  });
  return models.map((model, at) => {
    const named = CALIBRATION_FEATURES.map((name, index) => [name, weights[at][index]]);
    return { ...model, calibration: Object.fromEntries(named) as CalibrationFeatures };
  });
}

function train({ only }: { only?: "odds" | "calibration" }): void {
  const odds = only === "calibration" ? [...PROGRAM_NAMES.map((name) => heldOutModels()[name]), SHIPPED] : learnOdds();
  const models = only === "odds" ? odds : calibrated(odds);
  saveHeldOutModels(Object.fromEntries(PROGRAM_NAMES.map((name, index) => [name, models[index]])));
  writeFileSync(path.join(projectRoot, "server/data/model.json"), `${JSON.stringify(models.at(-1))}\n`);
  console.error("Wrote server/data/model.json");
}

command
  .name("npm run train --")
  .description("Learns branch odds, the lengths of walks and the calibration from what `npm run corpus` recorded.")
  .addOption(new Option("--only <part>", "keep the other part as it is").choices(["odds", "calibration"]))
  .action(train)
  .parse();
