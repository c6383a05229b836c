/** The `oopredict` command. */
import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../../package.json";
import { startServer } from "../lsp/server";
import { DEFAULT_SETTINGS, FIELD_FILTERS, MODELS } from "../protocol/settings";
import { analyze, FORMATS } from "./analyze";
import { recordCommand } from "./record";
import { UsageError } from "./terminal";
import { verifyCommand } from "./verify/command";

function parseDepth(text: string): number {
  if (text !== "0") throw new InvalidArgumentError("Chains hold a method's own accesses, so the only depth is 0.");
  return 0;
}

const program = new Command("oopredict")
  .description("Predicts the order in which Java methods access fields.")
  .version(version)
  .showHelpAfterError("Run it with --help for its options.");

program
  .command("analyze")
  .description("print the predicted access chains of each method, and the hot fields and affinity of each class")
  .argument("<paths...>", "Java files and folders")
  .option("--method <Class#name>", "only this method, with its whole chain")
  .option("--class <Name>", "only this class and its methods")
  .addOption(new Option("--format <format>", "how to print").choices(Object.keys(FORMATS)).default("text"))
  .addOption(
    new Option("--fields <which>", "the fields that chains follow")
      .choices(FIELD_FILTERS)
      .default(DEFAULT_SETTINGS.fields),
  )
  .addOption(new Option("--model <model>", "the branch odds").choices(MODELS).default(DEFAULT_SETTINGS.model))
  .option("--depth <N>", "how many calls deep a chain follows", parseDepth, 0)
  .option("--classpath <paths>", "jars and class folders, separated as in java -cp")
  .option("--no-cache", "neither read nor write the cache")
  .action(analyze);

program.addCommand(recordCommand());
program.addCommand(verifyCommand());

program
  .command("lsp")
  .description("run the language server")
  .requiredOption("--stdio", "talk over standard input and output")
  .option("--clientProcessId <pid>", "exit when this process does")
  .action(startServer);

// A reader such as `head` may stop listening.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`oopredict: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof UsageError ? `oopredict: ${error.message}` : error);
  process.exitCode = 1;
});
