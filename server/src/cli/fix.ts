/** `oopredict fix`. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { Command, Option } from "commander";
import { sum } from "d3-array";
import { decodeText } from "../host/files";
import { FileChangedError, type Replacement, replaceFiles } from "../host/replace-files";
import { size } from "../present/heap-wording";
import { paragraph } from "../present/methods";
import { basisSentences, isPoorBasis } from "../present/profile-wording";
import { counted } from "../present/wording";
import { type Edit, editsOf, type Finding, isLead, RECORD_COMMAND, RULE_NAMES } from "../protocol/findings";
import { type ProgramReport, withReport } from "../service/report";
import { indexSources, printProblems, reportOptions, requireExisting } from "./analysis";
import { changeLines, findingLines } from "./format-text";
import { optionFor, parseRules, withAnalysisOptions, withJvmOptions } from "./options";
import { mergeFixes, patched, unifiedDiff } from "../service/patch";
import { print, say, shortPath, UsageError } from "./terminal";

interface FixOptions {
  rule?: string[];
  leads?: true;
  write?: true;
}

export function fixCommand(): Command {
  const command = new Command("fix")
    .description("print the quick fixes as a diff, and sketch the changes that must be made by hand")
    .argument("<paths...>", "Java files and folders")
    .addOption(new Option("--rule <rule>", `only this rule: ${RULE_NAMES.join(", ")}`).argParser(parseRules))
    .option("--leads", "also fix leads, which no measurement has borne out")
    .option("--write", "change the files: all of them, or none")
    .addOption(optionFor("disabledRules"));
  return withAnalysisOptions(withJvmOptions(command)).action(fix);
}

async function fix(paths: string[], options: FixOptions, command: Command): Promise<void> {
  const inputs = requireExisting(paths);
  await withReport(inputs, reportOptions(command, inputs), async (report) => {
    const basis = await indexSources(report, paths);
    if (isPoorBasis(basis)) basisSentences(basis).forEach(say);
    const all = (await report.fixes()).filter(({ rule }) => options.rule?.includes(rule) ?? true).map(unlessGarbled);
    const wanted = all.filter((each) => options.leads ?? !isLead(each));
    const { edits, waiting } = mergeFixes(wanted.filter((each) => each.fix));
    const replacements = [...edits]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([file, own]) => replacementOf(report, file, own));
    if (options.write) write(replacements);
    const nameOf = ({ file }: Replacement): string => path.relative(process.cwd(), file).split(path.sep).join("/");
    await print(replacements.map((each) => unifiedDiff(nameOf(each), each)));
    printProblems(report.problems());

    for (const each of wanted.filter(({ fix }) => !fix))
      process.stderr.write(paragraph([findingLines(each, each.rule)[0], ...changeLines(each)]));
    const made = wanted.filter((each) => each.fix && !waiting.includes(each));
    for (const { file, line, fix: own } of made) say(`${shortPath(file)}:${line}: ${own!.title}`);
    say(outcome(made, replacements.length, options));
    if (waiting.length > 0)
      say(`${counted(waiting.length, "more fix touches", "more fixes touch")} the same code: run it again after these`);
    const leads = all.filter((each) => each.fix && !wanted.includes(each)).length;
    if (leads > 0)
      say(
        `${counted(leads, "lead has", "leads have")} a fix too: measure a run with "${RECORD_COMMAND}" and pass it as --profile, or add --leads`,
      );
  });
}

/** Text that a fix copies from a file in another encoding has lost its letters. */
function unlessGarbled(finding: Finding): Finding {
  const edits = finding.fix ? editsOf(finding.file, finding.fix).flatMap((each) => each.edits) : [];
  if (!edits.some(({ text }) => text.includes("\ufffd"))) return finding;
  return { ...finding, fix: undefined, obstacle: "The code that it would copy is not in UTF-8." };
}

const changedMessage = (file: string): string =>
  `${shortPath(file)} has changed since it was read, so no file was changed. Run it again.`;

function replacementOf(report: ProgramReport, file: string, edits: Edit[]): Replacement {
  const before = readFileSync(file);
  if (!report.isAsAnalysed(file, decodeText(before))) throw new UsageError(changedMessage(file));
  return { file, before, after: patched(before, edits) };
}

function write(replacements: Replacement[]): void {
  try {
    replaceFiles(replacements);
  } catch (error) {
    throw new UsageError(
      error instanceof FileChangedError
        ? changedMessage(error.file)
        : `no file was changed: ${(error as Error).message}`,
    );
  }
}

function outcome(made: Finding[], files: number, { write: isWritten }: FixOptions): string {
  if (made.length === 0) return "nothing to fix automatically";
  const bytes = sum(made, ({ savedBytes }) => savedBytes);
  const what = `${counted(made.length, "fix", "fixes")} in ${counted(files, "file")}${bytes > 0 ? `, to save ${size(bytes)}` : ""}`;
  return isWritten
    ? `made ${what}. To prove it, build, record the same run again, and run: oopredict compare BEFORE AFTER`
    : `${what}. No file was changed: add --write`;
}
