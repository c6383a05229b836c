/** `oopredict compare`. */
import { Command, Option } from "commander";
import { comparisonText } from "../present/comparison";
import { compareFiles } from "../service/compare";
import { requireExisting } from "./analysis";
import { print, progressMeter } from "./terminal";

export function compareCommand(): Command {
  return new Command("compare")
    .description("show what changed between two runs: live bytes by class and field, and accesses")
    .argument("<before>", "a recording, a heap dump or a class histogram")
    .argument("<after>", "the same, of the changed program")
    .addOption(new Option("--format <format>", "how to print").choices(["text", "json"]).default("text"))
    .showHelpAfterError("Run it with --help for its options.")
    .action(async (before: string, after: string, { format }: { format: string }) => {
      requireExisting([before, after]);
      const progress = progressMeter();
      const onProgress = (share: number): void => progress(Math.floor(100 * share), 100, "Read");
      const comparison = await compareFiles(before, after, { onProgress });
      await print([format === "json" ? `${JSON.stringify(comparison)}\n` : comparisonText(comparison)]);
    });
}
