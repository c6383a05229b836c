/** SARIF 2.1.0: findings as results, and problems as the tool's notifications. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type * as sarif from "sarif";
import { version } from "../../../package.json";
import { RULE_PAGES } from "../host/installation";
import { editsOf, type Finding, type Fix, type Location, RULE_NAMES, type RuleName } from "../protocol/findings";
import { withoutLinks } from "../present/wording";
import { ancestorsOf, isWithin, statOf } from "../host/files";
import { lineHashes } from "./line-hashes";
import type { Output, Pieces } from "./output";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const SOURCE_ROOT = "%SRCROOT%";

/** Braces would be placeholders (3.11.5), and `[a](b)` a link (3.11.6). */
function messageOf(text: string): { text: string } {
  return { text: withoutLinks(text).replace(/[{}]/g, "$&$&") };
}

/** Code hosts take paths from the top of the repository, wherever the command was run. */
function sourceRootOf(inputs: string[]): string {
  const holdsAll = (folder: string): boolean => inputs.every((input) => isWithin(input, folder));
  return ancestorsOf(inputs[0]).find((each) => holdsAll(each) && statOf(path.join(each, ".git"))) ?? process.cwd();
}

function artifactOf(file: string, root: string): sarif.ArtifactLocation {
  if (!isWithin(file, root)) return { uri: pathToFileURL(file).href };
  return { uri: path.relative(root, file).split(path.sep).map(encodeURIComponent).join("/"), uriBaseId: SOURCE_ROOT };
}

function locationOf({ file, line, column, length }: Location, root: string): sarif.Location {
  const region = { startLine: line, startColumn: column, endLine: line, endColumn: column + length };
  return { physicalLocation: { artifactLocation: artifactOf(file, root), region } };
}

function fixOf(home: string, fix: Fix, root: string): sarif.Fix {
  const artifactChanges = editsOf(home, fix).map(({ file, edits }) => ({
    artifactLocation: artifactOf(file, root),
    replacements: edits.map(({ line, column, endLine, endColumn, text }) => ({
      deletedRegion: { startLine: line, startColumn: column, endLine, endColumn },
      insertedContent: { text },
    })),
  }));
  return {
    description: messageOf(fix.title),
    artifactChanges: artifactChanges.filter(({ replacements }) => replacements.length > 0),
  };
}

function resultOf(finding: Finding, root: string, lineHash: string): sarif.Result {
  const { rule, message, evidence, fix, file, field, savedBytes, sketch, obstacle, baseline } = finding;
  const related = evidence.map((each, at) => ({
    id: at + 1,
    ...locationOf(each, root),
    message: messageOf(each.message),
  }));
  // GitHub shows a related location only where the message links to it.
  const links = related.map(({ id, message: { text } }) => `[${text.replace(/[\\[\]]/g, "\\$&")}](${id})`);
  return {
    ruleId: rule,
    ruleIndex: RULE_NAMES.indexOf(rule),
    level: "warning",
    message: { text: [messageOf(message).text, ...links].join("\n") },
    locations: [locationOf(finding, root)],
    partialFingerprints: { primaryLocationLineHash: lineHash },
    relatedLocations: related,
    fixes: fix && [fixOf(file, fix, root)],
    baselineState: baseline,
    properties: { class: finding.class, field, savedBytes, sketch, obstacle },
  };
}

function ruleOf(id: RuleName): sarif.ReportingDescriptor {
  // The other pages of the manual don't travel with the report, so a link to one would be dead.
  const page = readFileSync(path.join(RULE_PAGES, `${id}.md`), "utf8").replace(/\[([^\]]+)\]\([^)]+\)/g, "$1");
  const summary = page.split(/\r?\n\r?\n/)[1].replace(/\s+/g, " ");
  const { text } = messageOf(page);
  return {
    id,
    shortDescription: messageOf(summary.split(/(?<=\.) /)[0]),
    fullDescription: messageOf(summary),
    help: { text, markdown: text },
  };
}

export async function* formatSarif(output: Output): Pieces {
  const { findings } = await output.advice;
  const [root, problems] = [sourceRootOf(output.inputs), output.problems()];
  const files = new Set(findings.map(({ file }) => file));
  // As the upload action reads them: a byte order mark counts.
  const hashes = new Map([...files].map((file) => [file, lineHashes(readFileSync(file, "utf8"))]));
  const toolExecutionNotifications = problems.map((problem): sarif.Notification => ({
    level: problem.kind === "internal" ? "error" : "warning",
    message: messageOf(problem.message),
    locations: [locationOf(problem, root)],
  }));
  const run: sarif.Run = {
    tool: { driver: { name: "OOPredictor", semanticVersion: version, rules: RULE_NAMES.map(ruleOf) } },
    originalUriBaseIds: { [SOURCE_ROOT]: { uri: pathToFileURL(path.join(root, path.sep)).href } },
    columnKind: "utf16CodeUnits",
    newlineSequences: ["\r\n", "\n", "\r"],
    invocations: [
      { executionSuccessful: problems.every(({ kind }) => kind !== "internal"), toolExecutionNotifications },
    ],
    results: findings.map((finding) => resultOf(finding, root, hashes.get(finding.file)![finding.line - 1])),
  };
  const log: sarif.Log = { $schema: SCHEMA, version: "2.1.0", runs: [run] };
  yield `${JSON.stringify(log, undefined, 2)}\n`;
}
