/** The `oopredict` command. */
import { Command } from "commander";
import { version } from "../../../package.json";
import { startServer } from "../lsp/server";
import { ProfileError } from "../workspace/profiles/samples";
import { RecordingError } from "../workspace/recordings/format";
import { analyzeCommand } from "./analyze";
import { recordCommand } from "./record";
import { UsageError } from "./terminal";
import { verifyCommand } from "./verify/command";

const program = new Command("oopredict")
  .description("Predicts the order in which Java methods access fields.")
  .version(version)
  .showHelpAfterError("Run it with --help for its options.");

program.addCommand(analyzeCommand());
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
  process.exit(error.code === "EPIPE" ? process.exitCode : 1);
});

program.parseAsync().catch((error: unknown) => {
  const isUsers = error instanceof UsageError || error instanceof RecordingError || error instanceof ProfileError;
  console.error(isUsers ? `oopredict: ${error.message}` : error);
  process.exitCode = 1;
});
