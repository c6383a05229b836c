/** `oopredict analyze`. */
import { Command, Option } from "commander";
import { describeMatch } from "../present/profile-wording";
import { type ProgramReport, withReport } from "../service/report";
import { printProblems, reportOptions, requireExisting } from "./analysis";
import { formatDot } from "./format-dot";
import { formatHtml } from "./format-html";
import { formatJson } from "./format-json";
import { formatSarif } from "./format-sarif";
import { formatText } from "./format-text";
import { optionFor, withAnalysisOptions, withJvmOptions } from "./options";
import type { Output, Selection } from "./output";
import { focusOf, select } from "./select";
import { print, say, UsageError } from "./terminal";

const FORMATS = { text: formatText, json: formatJson, dot: formatDot, sarif: formatSarif, html: formatHtml };
/** 1 is for errors. */
const EXIT_FOR_FINDINGS = 2;

interface AnalyzeOptions extends Selection {
  failOnFindings?: true;
  format: keyof typeof FORMATS;
}

export function analyzeCommand(): Command {
  const command = new Command("analyze")
    .description(
      "print the predicted access chains of each method, the hot fields and affinity of each class, and advice",
    )
    .argument("<paths...>", "Java files and folders")
    .option("--method <Class#name>", "only this method, with its whole chain")
    .option("--class <Name>", "only this class and its methods")
    .addOption(new Option("--format <format>", "how to print").choices(Object.keys(FORMATS)).default("text"))
    .addOption(optionFor("fields"))
    .addOption(optionFor("disabledRules"))
    .option("--fail-on-findings", `exit with code ${EXIT_FOR_FINDINGS} if there is a finding`);
  return withAnalysisOptions(withJvmOptions(command)).action(analyze);
}

async function analyze(paths: string[], options: AnalyzeOptions, command: Command): Promise<void> {
  const focus = focusOf(options);
  const inputs = requireExisting(paths);
  const given = reportOptions(command, inputs);
  await withReport(inputs, given, async (report) => {
    saveIfInterrupted(report);
    const { service } = report;
    if ((await report.index()) === 0) {
      printProblems(report.problems());
      throw new UsageError(`no Java file in ${paths.join(", ")}`);
    }
    const match = await service.profileMatch();
    if (match) say(describeMatch(match));
    const advice = report.advice();
    const all: Output = {
      ...{ class: options.class, method: options.method, inputs, fields: given.settings.fields, advice },
      methods: (format) => report.print(format),
      classes: () => report.classes(),
      hotSpots: () => advice.then(() => service.hotSpots()),
      problems: () => report.problems(),
    };
    const output = focus ? await select(all, report, focus) : all;
    // A reader such as `head` may end the run while it prints.
    const hasFindings = output.advice.then(({ findings }) => findings.length > 0);
    if (options.failOnFindings && (await hasFindings)) process.exitCode = EXIT_FOR_FINDINGS;
    await print(FORMATS[options.format](output));
    if (options.format !== "json") printProblems(report.problems());
  });
}

function saveIfInterrupted({ service }: ProgramReport): void {
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      void service.dispose();
      process.kill(process.pid, signal);
    });
  }
}
