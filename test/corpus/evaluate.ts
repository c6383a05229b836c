/** `npm run evaluate`: the accuracy of the predictions on the recorded corpus. */
import { Option, program } from "commander";
import { DEFAULT_SETTINGS, MODELS, type Settings } from "../../server/src/protocol/settings";
import type { Verification } from "../../server/src/recording/verification";
import { ACCURACY_COLUMNS, evaluateProgram, evaluationTable, PAPER_COLUMNS } from "./evaluation";
import { corpusPrograms, PROGRAM_NAMES } from "./programs";

interface Options extends Pick<Settings, "model" | "depth"> {
  crossInput?: true;
  paperFigures?: true;
}

async function run(names: string[], { model, depth, crossInput, paperFigures }: Options): Promise<void> {
  const results = new Map<string, Verification>();
  for (const subject of corpusPrograms(names)) {
    process.stderr.write(`Scoring ${subject.name}\n`);
    const settings = { model, depth, ...(crossInput && { profile: subject.recordings.a }) };
    results.set(subject.name, await evaluateProgram(subject, settings, crossInput ? "b" : "a"));
  }
  console.log(evaluationTable(results, paperFigures ? PAPER_COLUMNS : ACCURACY_COLUMNS));
}

program
  .name("npm run evaluate --")
  .description("Scores the predictions against the recordings that `npm run corpus` made of input a.")
  .argument("[program...]", `${PROGRAM_NAMES.join(", ")} (default: all)`)
  .addOption(new Option("--model <model>", "the branch odds").choices(MODELS).default(DEFAULT_SETTINGS.model))
  .option("--depth <N>", "how many calls deep a chain follows", Number, DEFAULT_SETTINGS.depth)
  .option("--cross-input", "take input a's recording as the profile, and score against input b's")
  .option("--paper-figures", "print the figures that the paper reports")
  .action(run)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
