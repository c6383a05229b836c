/** The `oopredict` command. */
import { Command } from "commander";
import { version } from "../../../package.json";
import { startServer } from "../lsp/server";
import { ProfileError } from "../profile/samples/samples";
import { RecordingError } from "../profile/recordings/format";
import { analyzeCommand } from "./analyze";
import { compareCommand } from "./compare";
import { fixCommand } from "./fix";
import { recordCommand } from "./record";
import { simulateCommand } from "./simulate";
import { outputFailure, say, UsageError, writeOutput } from "./terminal";
import { verifyCommand } from "./verify/command";

const program = new Command("oopredict")
  .description("Predicts the order in which Java methods access fields.")
  .version(version)
  .showHelpAfterError("Run it with --help for its options.");

program.addCommand(analyzeCommand());
program.addCommand(recordCommand());
program.addCommand(fixCommand());
program.addCommand(compareCommand());
program.addCommand(simulateCommand());
program.addCommand(verifyCommand());

program
  .command("lsp")
  .description("run the language server")
  .requiredOption("--stdio", "talk over standard input and output")
  .option("--clientProcessId <pid>", "exit when this process does")
  .action(startServer);

for (const command of [program, ...program.commands]) command.configureOutput({ writeOut: writeOutput });

// A reader such as `head` may stop listening.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") say(outputFailure(error));
  process.exit(error.code === "EPIPE" ? process.exitCode : 1);
});
// A message that can't be shown is no reason to give up the work.
process.stderr.on("error", () => {});

/** Anything else is our own fault, and keeps its stack. */
function isUsers(error: unknown): error is Error {
  const isSystemError = error instanceof Error && "syscall" in error;
  return isSystemError || [UsageError, RecordingError, ProfileError].some((kind) => error instanceof kind);
}

program.parseAsync().catch((error: unknown) => {
  console.error(isUsers(error) ? `oopredict: ${error.message}` : error);
  process.exitCode = 1;
});
