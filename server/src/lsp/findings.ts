/** Findings as diagnostics. */
import path from "node:path";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { RULE_PAGES } from "../host/installation";
import type { Finding } from "../protocol/findings";
import { DIAGNOSTIC_SOURCE } from "../protocol/messages";
import { rangeOf, uriOf } from "./convert";

/** A diagnostic's message is plain text. */
function byHand({ obstacle, sketch }: Finding): string[] {
  return [...(obstacle ? [`By hand: ${obstacle}`] : []), ...(sketch?.split("\n") ?? []).map((line) => `    ${line}`)];
}

export function diagnosticOfFinding(finding: Finding): Diagnostic {
  return {
    range: rangeOf(finding),
    severity: DiagnosticSeverity.Information,
    source: DIAGNOSTIC_SOURCE,
    code: finding.rule,
    codeDescription: { href: uriOf(path.join(RULE_PAGES, `${finding.rule}.md`)) },
    message: [finding.message, ...byHand(finding)].join("\n"),
    relatedInformation: finding.evidence.map((each) => ({
      location: { uri: uriOf(each.file), range: rangeOf(each) },
      message: each.message,
    })),
  };
}
