/** The options of `oopredict verify`. */
import { Command, Option } from "commander";
import { DEFAULT_MIN_CALLS } from "../../verify/verification";
import { optionFor, parseCount, withAnalysisOptions } from "../options";
import { FORMATS, verify } from "./run";

export function verifyCommand(): Command {
  const command = new Command("verify")
    .description("score the predictions against a recorded run")
    .argument("<paths...>", "the Java files and folders of the program that ran")
    .requiredOption("--recording <file>", "what `oopredict record` wrote")
    .addOption(new Option("--format <format>", "how to print").choices(Object.keys(FORMATS)).default("text"))
    .option("--min-calls <N>", `score only methods that ran this often (default: ${DEFAULT_MIN_CALLS})`, parseCount)
    .addOption(optionFor("fields"));
  return withAnalysisOptions(command).action(verify);
}
