/** `npm run evaluate`: the accuracy of the predictions on the recorded corpus. */
import { Option, program } from "commander";
import { DEFAULT_SETTINGS, FIELD_FILTERS, MODELS, type Settings } from "../../src/protocol/settings";
import type { Verification } from "../../src/verify/verification";
import { ACCURACY_COLUMNS, evaluateProgram, evaluationTable, PAPER_COLUMNS } from "./evaluation";
import { corpusPrograms, PROGRAM_NAMES } from "./programs";

interface Options extends Pick<Settings, "model" | "depth" | "fields"> {
  paperFigures?: true;
}

async function run(names: string[], { model, depth, fields, paperFigures }: Options): Promise<void> {
  const results = new Map<string, Verification>();
  for (const subject of corpusPrograms(names)) {
    process.stderr.write(`Scoring ${subject.name}\n`);
    results.set(subject.name, await evaluateProgram(subject, { model, depth, fields }));
  }
  console.log(evaluationTable(results, paperFigures ? PAPER_COLUMNS : ACCURACY_COLUMNS));
}

program
  .name("npm run evaluate --")
  .description("Scores the predictions against the recordings that `npm run corpus` made of input a.")
  .argument("[program...]", `${PROGRAM_NAMES.join(", ")} (default: all)`)
  .addOption(new Option("--model <model>", "the branch odds").choices(MODELS).default(DEFAULT_SETTINGS.model))
  .option("--depth <N>", "how many calls deep a chain follows", Number, DEFAULT_SETTINGS.depth)
  .addOption(
    new Option("--fields <which>", "what chains follow").choices(FIELD_FILTERS).default(DEFAULT_SETTINGS.fields),
  )
  .option("--paper-figures", "print the figures that the paper reports")
  .action(run)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
