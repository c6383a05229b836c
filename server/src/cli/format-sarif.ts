/** SARIF 2.1.0: findings as results, and problems as the tool's notifications. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type * as sarif from "sarif";
import { version } from "../../../package.json";
import { RULE_PAGES } from "../installation";
import { type Finding, type Fix, type Location, RULE_NAMES, type RuleName } from "../protocol/findings";
import { withoutLinks } from "../protocol/wording";
import type { BatchResult } from "../workspace/batch";
import { shortPath } from "./terminal";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const WORKING_FOLDER = "%SRCROOT%";

/** Braces would be placeholders (3.11.5), and `[a](b)` a link (3.11.6). */
function messageOf(text: string): { text: string } {
  return { text: withoutLinks(text).replace(/[{}]/g, "$&$&") };
}

function artifactOf(file: string): sarif.ArtifactLocation {
  const short = shortPath(file);
  if (path.isAbsolute(short)) return { uri: pathToFileURL(file).href };
  return { uri: short.split(path.sep).map(encodeURIComponent).join("/"), uriBaseId: WORKING_FOLDER };
}

function locationOf({ file, line, column, length }: Location): sarif.Location {
  const region = { startLine: line, startColumn: column, endColumn: column + length };
  return { physicalLocation: { artifactLocation: artifactOf(file), region } };
}

function fixOf(file: string, { title, edits }: Fix): sarif.Fix {
  const replacements = edits.map(({ line, column, endLine, endColumn, text }) => ({
    deletedRegion: { startLine: line, startColumn: column, endLine, endColumn },
    insertedContent: { text },
  }));
  return { description: messageOf(title), artifactChanges: [{ artifactLocation: artifactOf(file), replacements }] };
}

function resultOf(finding: Finding): sarif.Result {
  const { rule, message, evidence, fix, file } = finding;
  return {
    ruleId: rule,
    ruleIndex: RULE_NAMES.indexOf(rule),
    level: "warning",
    message: messageOf(message),
    locations: [locationOf(finding)],
    relatedLocations: evidence.map((each, id) => ({ id, ...locationOf(each), message: messageOf(each.message) })),
    fixes: fix && [fixOf(file, fix)],
  };
}

function ruleOf(id: RuleName): sarif.ReportingDescriptor {
  const page = readFileSync(path.join(RULE_PAGES, `${id}.md`), "utf8");
  const summary = page.split(/\r?\n\r?\n/)[1].replace(/\s+/g, " ");
  const { text } = messageOf(page);
  return {
    id,
    shortDescription: messageOf(summary.split(/(?<=\.) /)[0]),
    fullDescription: messageOf(summary),
    help: { text, markdown: text },
  };
}

export function* formatSarif({ findings, problems }: BatchResult): Generator<string> {
  const toolExecutionNotifications = problems.map((problem): sarif.Notification => ({
    level: problem.kind === "internal" ? "error" : "warning",
    message: messageOf(problem.message),
    locations: [locationOf(problem)],
  }));
  const run: sarif.Run = {
    tool: { driver: { name: "OOPredictor", semanticVersion: version, rules: RULE_NAMES.map(ruleOf) } },
    originalUriBaseIds: { [WORKING_FOLDER]: { uri: pathToFileURL(path.join(process.cwd(), path.sep)).href } },
    columnKind: "utf16CodeUnits",
    newlineSequences: ["\r\n", "\n", "\r"],
    invocations: [
      { executionSuccessful: problems.every(({ kind }) => kind !== "internal"), toolExecutionNotifications },
    ],
    results: findings.map(resultOf),
  };
  const log: sarif.Log = { $schema: SCHEMA, version: "2.1.0", runs: [run] };
  yield `${JSON.stringify(log, undefined, 2)}\n`;
}
