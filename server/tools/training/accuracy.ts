/** `npm run accuracy`: scores each program of the corpus with the model that was trained without it. */
import { program as command } from "commander";
import { modelOf } from "../../src/odds/model";
import type { Settings } from "../../src/protocol/settings";
import { meanOf } from "../../src/verify/statistics";
import type { Verification } from "../../src/verify/verification";
import { ACCURACY_COLUMNS, evaluationTable, markdownTable, recordingOf } from "../corpus/evaluation";
import { corpusPrograms, type Program, PROGRAM_NAMES } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { heldOutModels } from "./held-out";
import { configurationFor, score } from "./scoring";

const OTHER_INPUTS = ["b", "c"] as const;
const COMPARED: { title: string; settings: Partial<Settings> }[] = [
  { title: "The default model", settings: {} },
  { title: "The paper's model", settings: { model: "paper" } },
];

/** In the order of `COMPARED`. */
function scoreModels(program: Program): Verification[] {
  console.error(`Scoring ${program.name}`);
  const model = modelOf(heldOutModels()[program.name]);
  const recording = recordingOf(program, "a");
  return COMPARED.map(({ settings }) => {
    const configuration = configurationFor(program, settings);
    return score(indexAll(configuration, model).queries, recording).verification;
  });
}

/** Input a's recording is the profile. Returns the scores against inputs b and c. */
function scoreAcrossInputs(program: Program): Verification[] {
  console.error(`Scoring ${program.name}`);
  const model = modelOf(heldOutModels()[program.name]);
  const configuration = {
    ...configurationFor(program),
    profile: { kind: "recording" as const, ...recordingOf(program, "a") },
  };
  const { queries } = indexAll(configuration, model);
  return OTHER_INPUTS.map((input) => score(queries, recordingOf(program, input)).verification);
}

function printAcrossInputs(programs: Program[]): void {
  const scores = programs.map(scoreAcrossInputs);
  OTHER_INPUTS.forEach((input, index) => {
    const table = evaluationTable(new Map(programs.map(({ name }, at) => [name, scores[at][index]])));
    console.log(`Input ${input}:\n\n${table}\n`);
  });
}

function run(names: string[], { crossInput }: { crossInput?: true }): void {
  if (crossInput) return printAcrossInputs(corpusPrograms(names));
  const results = corpusPrograms(names).map((program) => ({ program, scores: scoreModels(program) }));
  console.log(evaluationTable(new Map(results.map(({ program, scores }) => [program.name, scores[0]]))));
  const columns = ACCURACY_COLUMNS.filter(({ isCount }) => !isCount);
  const rows = COMPARED.map(({ title }, index) => [
    title,
    ...columns.map(({ figure }) => meanOf(results.map(({ scores }) => figure(scores[index])))?.toFixed(3) ?? "-"),
  ]);
  console.log(`\n${markdownTable([["Mean of", ...columns.map(({ title }) => title)], ...rows])}`);
}

command
  .name("npm run accuracy --")
  .description("Scores each program with the model that `npm run train` made without it, and with the paper's.")
  .argument("[program...]", `${PROGRAM_NAMES.join(", ")} (default: all)`)
  .option("--cross-input", "take input a's recording as the profile, and score against the other inputs'")
  .action(run)
  .parse();
