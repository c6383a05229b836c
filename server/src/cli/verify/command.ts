/** The options of `oopredict verify`. */
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_SETTINGS, MODELS } from "../../protocol/settings";
import { DEFAULT_MIN_CALLS } from "../../recording/verification";
import { FORMATS, verify } from "./run";

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(text);
}

export function verifyCommand(): Command {
  return new Command("verify")
    .description("score the predictions against a recorded run")
    .showHelpAfterError("Run it with --help for its options.")
    .argument("<paths...>", "the Java files and folders of the program that ran")
    .requiredOption("--recording <file>", "what `oopredict record` wrote")
    .addOption(new Option("--format <format>", "how to print").choices(Object.keys(FORMATS)).default("text"))
    .addOption(new Option("--model <model>", "the branch odds").choices(MODELS).default(DEFAULT_SETTINGS.model))
    .option("--depth <N>", "how many calls deep a chain follows", parseCount, DEFAULT_SETTINGS.depth)
    .option("--min-calls <N>", `score only methods that ran this often (default: ${DEFAULT_MIN_CALLS})`, parseCount)
    .option("--profile <file>", "predict with the help of this profile, such as a recording of another run")
    .option("--classpath <paths>", "jars and class folders, separated as in java -cp")
    .option("--no-cache", "neither read nor write the cache")
    .action(verify);
}
