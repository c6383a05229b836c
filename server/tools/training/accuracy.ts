/** `npm run accuracy`: scores each program of the corpus with the model that was trained without it. */
import { program as command } from "commander";
import { ALL_PARTS, modelOf } from "../../src/odds/model";
import type { Settings } from "../../src/protocol/settings";
import { meanOf } from "../../src/verify/statistics";
import type { Verification } from "../../src/verify/verification";
import type { Analysis } from "../../src/service/file-analyzer";
import { ACCURACY_COLUMNS, evaluationTable, markdownTable, recordingOf } from "../corpus/evaluation";
import { corpusPrograms, type Program, PROGRAM_NAMES } from "../corpus/programs";
import { summarizeAll } from "../support/analyze";
import { heldOutModels } from "./held-out";
import { configurationFor, score } from "./scoring";

interface Variant {
  title: string;
  settings?: Partial<Settings>;
  without?: keyof typeof ALL_PARTS;
}

const OTHER_INPUTS = ["b", "c"] as const;
const DEFAULT: Variant = { title: "The default model" };
const PAPER: Variant = { title: "The paper's model", settings: { model: "paper" } };
const ABLATIONS: Variant[] = [
  { title: "Without calls", settings: { depth: 0 } },
  ...(Object.keys(ALL_PARTS) as (keyof typeof ALL_PARTS)[]).map((without) => ({
    title: `Without ${without}`,
    without,
  })),
];

/** The other variants change only what is worked out from the summaries. */
function changesSummaries({ settings, without }: Variant): boolean {
  return settings?.model !== undefined || without === "learnedOdds" || without === "agreement";
}

function scoreVariants(program: Program, variants: Variant[]): Verification[] {
  console.error(`Scoring ${program.name}`);
  const data = heldOutModels()[program.name];
  const recording = recordingOf(program, "a");
  let usual: Analysis[] | undefined;
  return variants.map((variant) => {
    const model = modelOf(data, { ...ALL_PARTS, ...(variant.without && { [variant.without]: false }) });
    const configuration = configurationFor(program, variant.settings);
    const analyses = changesSummaries(variant)
      ? summarizeAll(configuration, model)
      : (usual ??= summarizeAll(configuration, model));
    return score(analyses, configuration, model, recording).verification;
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
  const analyses = summarizeAll(configuration, model);
  return OTHER_INPUTS.map((input) => score(analyses, configuration, model, recordingOf(program, input)).verification);
}

function printAcrossInputs(programs: Program[]): void {
  const scores = programs.map(scoreAcrossInputs);
  OTHER_INPUTS.forEach((input, index) => {
    const table = evaluationTable(new Map(programs.map(({ name }, at) => [name, scores[at][index]])));
    console.log(`Input ${input}:\n\n${table}\n`);
  });
}

function run(names: string[], { parts, crossInput }: { parts?: true; crossInput?: true }): void {
  if (crossInput) return printAcrossInputs(corpusPrograms(names));
  const variants = [DEFAULT, PAPER, ...(parts ? ABLATIONS : [])];
  const results = corpusPrograms(names).map((program) => ({ program, scores: scoreVariants(program, variants) }));
  console.log(evaluationTable(new Map(results.map(({ program, scores }) => [program.name, scores[0]]))));
  const columns = ACCURACY_COLUMNS.filter(({ isCount }) => !isCount);
  const rows = variants.map(({ title }, index) => [
    title,
    ...columns.map(({ figure }) => meanOf(results.map(({ scores }) => figure(scores[index])))?.toFixed(3) ?? "-"),
  ]);
  console.log(`\n${markdownTable([["Mean of", ...columns.map(({ title }) => title)], ...rows])}`);
}

command
  .name("npm run accuracy --")
  .description("Scores each program with the model that `npm run train` made without it, and with the paper's.")
  .argument("[program...]", `${PROGRAM_NAMES.join(", ")} (default: all)`)
  .option("--parts", "also score the default model without each of its parts")
  .option("--cross-input", "take input a's recording as the profile, and score against the other inputs'")
  .action(run)
  .parse();
