/** `npm run accuracy`: scores each program of the corpus with the model that was trained without it. */
import { Option, program as command } from "commander";
import { modelOf } from "../../src/odds/model";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import { meanOf } from "../../src/verify/statistics";
import type { Verification } from "../../src/verify/verification";
import { ACCURACY_COLUMNS, evaluationTable, markdownTable, recordingOf } from "../corpus/evaluation";
import { corpusPrograms, type Program, PROGRAM_NAMES } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { heldOutModels } from "./held-out";
import { measuredIn } from "./measured";
import { configurationFor, score } from "./scoring";
import { type WalkLength, walkFigures, walkLengths } from "./walks";

const OTHER_INPUTS = ["b", "c"] as const;

interface Options {
  fields: Settings["fields"][];
  quick?: true;
  crossInput?: true;
}

interface Scores {
  /** In the order of `fields`. */
  scores: Verification[];
  walks: WalkLength[];
}

function scoreModel(program: Program, modelName: Settings["model"], { fields, quick }: Options): Scores {
  console.error(`Scoring ${program.name} with the ${modelName} model`);
  const model = modelOf(heldOutModels()[program.name]);
  const recording = recordingOf(program, "a");
  const { queries } = indexAll(configurationFor(program, { model: modelName }), model);
  const scores = fields.map((each) => {
    queries.settings = { ...queries.settings, fields: each };
    return score(queries, recording, !quick).verification;
  });
  const measured = modelName === "paper" ? [] : measuredIn(queries.program, recording);
  return { scores, walks: measured.flatMap((method) => walkLengths(method, model)) };
}

/** Input a's recording is the profile. Returns the scores against inputs b and c. */
function scoreAcrossInputs(program: Program, fields: Settings["fields"]): Verification[] {
  console.error(`Scoring ${program.name}`);
  const model = modelOf(heldOutModels()[program.name]);
  const configuration = {
    ...configurationFor(program, { fields }),
    profile: { kind: "recording" as const, ...recordingOf(program, "a") },
  };
  const { queries } = indexAll(configuration, model);
  return OTHER_INPUTS.map((input) => score(queries, recordingOf(program, input)).verification);
}

function printTable(title: string, programs: Program[], scores: Verification[]): void {
  console.log(`${title}:\n\n${evaluationTable(new Map(programs.map(({ name }, at) => [name, scores[at]])))}\n`);
}

function printAcrossInputs(programs: Program[], fields: Settings["fields"]): void {
  const results = programs.map((program) => scoreAcrossInputs(program, fields));
  OTHER_INPUTS.forEach((input, at) =>
    printTable(
      `Input ${input}, ${fields}`,
      programs,
      results.map((each) => each[at]),
    ),
  );
}

function printPaper(programs: Program[], options: Options): void {
  const results = programs.map((program) => scoreModel(program, "paper", options).scores);
  const columns = ACCURACY_COLUMNS.filter(({ isCount }) => !isCount);
  const rows = options.fields.map((fields, at) => [
    fields,
    ...columns.map(({ figure }) => meanOf(results.map((scores) => figure(scores[at])))?.toFixed(3) ?? "-"),
  ]);
  console.log(`\n${markdownTable([["The paper's model", ...columns.map(({ title }) => title)], ...rows])}`);
}

function run(names: string[], options: Options): void {
  const programs = corpusPrograms(names);
  if (options.crossInput) return options.fields.forEach((fields) => printAcrossInputs(programs, fields));
  const results = programs.map((program) => scoreModel(program, "default", options));
  options.fields.forEach((fields, at) =>
    printTable(
      `With --fields ${fields}`,
      programs,
      results.map(({ scores }) => scores[at]),
    ),
  );
  const rows = walkFigures(results.flatMap(({ walks }) => walks)).map(({ title, walks, near }) => [
    title,
    String(walks),
    near?.toFixed(3) ?? "-",
  ]);
  console.log(markdownTable([["Recorded length", "Walks", "Within a factor of 3"], ...rows]));
  if (!options.quick) printPaper(programs, options);
}

command
  .name("npm run accuracy --")
  .description("Scores each program with the model that `npm run train` made without it, and with the paper's.")
  .argument("[program...]", `${PROGRAM_NAMES.join(", ")} (default: all)`)
  .addOption(
    new Option("--fields <which...>", "what chains follow")
      .choices(["memory", "references"])
      .default([DEFAULT_SETTINGS.fields]),
  )
  .option("--quick", "leave out the paper's model and the figures of classes")
  .option("--cross-input", "take input a's recording as the profile, and score against the other inputs'")
  .action(run)
  .parse();
