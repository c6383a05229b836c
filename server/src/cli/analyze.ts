/** `oopredict analyze`. */
import { Command, InvalidArgumentError, Option } from "commander";
import { RULE_NAMES, type RuleName } from "../protocol/findings";
import { describeMatch } from "../present/profile-wording";
import { DEFAULT_SETTINGS, FIELD_FILTERS } from "../protocol/settings";
import { analyzeBatch, type BatchOptions, type BatchResult } from "../service/batch";
import { batchOptions, printProblems, requireExisting, withAnalysisOptions, withJvmOptions } from "./analysis";
import { formatDot } from "./format-dot";
import { formatHtml } from "./format-html";
import { formatSarif } from "./format-sarif";
import { formatText } from "./format-text";
import { focusOf, select, type Selection } from "./select";
import { print, say, UsageError } from "./terminal";

function* formatJson({ methodsJson, classes, findings, leads, problems }: BatchResult): Generator<string | Uint8Array> {
  yield '{"version":1,"methods":[';
  let separator = "";
  for (const array of methodsJson.filter((json) => json.length > "[]".length)) {
    yield separator;
    yield array.subarray(1, -1);
    separator = ",";
  }
  yield '],"classes":[';
  for (const [index, each] of classes.entries()) yield (index > 0 ? "," : "") + JSON.stringify(each);
  yield `],"findings":${JSON.stringify(findings)},"leads":${JSON.stringify(leads)},"problems":${JSON.stringify(problems)}}\n`;
}

const FORMATS = { text: formatText, json: formatJson, dot: formatDot, sarif: formatSarif, html: formatHtml };
/** What a format changes in the analysis of all classes. */
const NEEDS: Partial<Record<keyof typeof FORMATS, Partial<BatchOptions>>> = {
  sarif: { isWanted: () => false },
  html: { withHotSpots: true },
};
/** 1 is for errors. */
const EXIT_FOR_FINDINGS = 2;

interface AnalyzeOptions extends Selection {
  failOnFindings?: true;
  format: keyof typeof FORMATS;
}

function parseRules(text: string, earlier: RuleName[] = []): RuleName[] {
  const names = [...earlier, ...text.split(",").map((name) => name.trim())];
  const unknown = names.find((name) => !RULE_NAMES.some((rule) => rule === name));
  if (unknown !== undefined) throw new InvalidArgumentError(`The rules are ${RULE_NAMES.join(", ")}.`);
  return RULE_NAMES.filter((rule) => names.includes(rule));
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
    .addOption(
      new Option("--fields <which>", "the fields that chains follow")
        .choices(FIELD_FILTERS)
        .default(DEFAULT_SETTINGS.fields),
    )
    .option("--disable <rules>", `rules to turn off, separated by commas: ${RULE_NAMES.join(", ")}`, parseRules)
    .option("--fail-on-findings", `exit with code ${EXIT_FOR_FINDINGS} if there is a finding`);
  return withAnalysisOptions(withJvmOptions(command)).action(analyze);
}

async function analyze(paths: string[], options: AnalyzeOptions, command: Command): Promise<void> {
  const focus = focusOf(options);
  const narrowing = focus && { isWanted: focus.isWanted, withFootprints: true };
  const inputs = requireExisting(paths);
  const batch = { ...batchOptions(command, inputs), ...NEEDS[options.format], ...narrowing };
  const all = await analyzeBatch(inputs, batch);
  if (options.format !== "json" || all.fileCount === 0) printProblems(all.problems);
  if (all.fileCount === 0) throw new UsageError(`no Java file in ${paths.join(", ")}`);
  if (all.profileMatch) say(describeMatch(all.profileMatch));
  const result = focus ? select(all, focus) : all;
  if (options.failOnFindings && result.findings.length > 0) process.exitCode = EXIT_FOR_FINDINGS;
  await print(FORMATS[options.format](result, { ...options, ...batch.settings, inputs }));
}
