/** `oopredict analyze`. */
import { Command, Option } from "commander";
import { basisSentences, isPoorBasis } from "../present/profile-wording";
import { type ProgramReport, withReport } from "../service/report";
import { indexSources, printProblems, reportOptions, requireExisting } from "./analysis";
import { readBaseline, withBaseline } from "./baseline";
import { formatDot } from "./format-dot";
import { formatHtml } from "./format-html";
import { formatJson } from "./format-json";
import { formatSarif } from "./format-sarif";
import { formatSummary } from "./format-summary";
import { formatText } from "./format-text";
import { optionFor, withAnalysisOptions, withJvmOptions } from "./options";
import type { Output, Selection } from "./output";
import { focusOf, select } from "./select";
import { print, say } from "./terminal";

const FORMATS = { text: formatText, json: formatJson, dot: formatDot, sarif: formatSarif, html: formatHtml };
/** 1 is for errors. */
const EXIT_FOR_FINDINGS = 2;

interface AnalyzeOptions extends Selection {
  all?: true;
  baseline?: string;
  copyOrder?: true;
  classpath?: string;
  failOnFindings?: true;
  format: keyof typeof FORMATS;
}

export function analyzeCommand(): Command {
  const command = new Command("analyze")
    .description("rank where a program's memory goes, its pointer chases and its hottest classes, and give advice")
    .argument("<paths...>", "Java files and folders")
    .option("--all", "list every method's access chains and every class's hot fields, in place of the summary")
    .option("--method <Class#name>", "only this method, with its whole chain")
    .option("--class <Name>", "only this class and its methods")
    .option("--copy-order", "with --all or --class: what OpenJ9's collector would copy with each object")
    .addOption(new Option("--format <format>", "how to print").choices(Object.keys(FORMATS)).default("text"))
    .addOption(optionFor("fields"))
    .addOption(optionFor("disabledRules"))
    .option("--fail-on-findings", `exit with code ${EXIT_FOR_FINDINGS} if there is a finding`)
    .option(
      "--baseline <file>",
      `an earlier JSON or SARIF report: exit with code ${EXIT_FOR_FINDINGS} only for findings that it lacks`,
    );
  return withAnalysisOptions(withJvmOptions(command)).action(analyze);
}

async function analyze(paths: string[], options: AnalyzeOptions, command: Command): Promise<void> {
  const focus = focusOf(options);
  const inputs = requireExisting(paths);
  const given = reportOptions(command, inputs);
  const baseline = options.baseline === undefined ? undefined : readBaseline(requireExisting([options.baseline])[0]);
  const failOnFindings = options.failOnFindings ?? (baseline && true);
  await withReport(inputs, given, async (report) => {
    saveIfInterrupted(report);
    const basis = await indexSources(report, paths);
    const isSummary = options.format === "text" && !options.all && !options.copyOrder && !focus;
    // The summary starts with them. Where it goes to a file, a warning must still be seen.
    if (!isSummary || (isPoorBasis(basis) && !process.stdout.isTTY)) basisSentences(basis).forEach(say);
    const advice = baseline ? withBaseline(report, baseline) : report.advice();
    const all: Output = {
      ...{ class: options.class, method: options.method, inputs, fields: given.settings.fields, advice, basis },
      ...{ copyOrder: options.copyOrder, failOnFindings },
      sourceArguments: [...paths, ...(options.classpath === undefined ? [] : ["--classpath", options.classpath])],
      methods: (format) => report.print(format),
      classes: () => report.classes(),
      hotSpots: () => report.hotSpots(),
      problems: () => report.problems(),
    };
    const output = focus ? await select(all, report, focus) : all;
    // A reader such as `head` may end the run while it prints.
    const hasFindings = output.advice.then(({ findings }) => findings.some((each) => each.baseline !== "unchanged"));
    if (failOnFindings && (await hasFindings)) process.exitCode = EXIT_FOR_FINDINGS;
    await print((isSummary ? formatSummary : FORMATS[options.format])(output));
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
