/** Findings as diagnostics and quick fixes. */
import path from "node:path";
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Diagnostic,
  DiagnosticSeverity,
  Range,
} from "vscode-languageserver";
import { RULE_PAGES } from "../host/installation";
import type { Finding } from "../protocol/findings";
import { rangeOf, uriOf } from "./convert";

export const SOURCE = "OOPredictor";

export function diagnosticOfFinding(finding: Finding): Diagnostic {
  return {
    range: rangeOf(finding),
    severity: DiagnosticSeverity.Information,
    source: SOURCE,
    code: finding.rule,
    codeDescription: { href: uriOf(path.join(RULE_PAGES, `${finding.rule}.md`)) },
    message: finding.message,
    relatedInformation: finding.evidence.map((each) => ({
      location: { uri: uriOf(each.file), range: rangeOf(each) },
      message: each.message,
    })),
  };
}

/** With a `version`, the client refuses the edits once the document has moved on. */
export function quickFixes(
  findings: Finding[],
  { textDocument: { uri }, range }: CodeActionParams,
  version: number | undefined,
): CodeAction[] {
  return findings.flatMap((finding): CodeAction[] => {
    const { fix, line } = finding;
    if (!fix || line - 1 < range.start.line || line - 1 > range.end.line) return [];
    const edits = fix.edits.map((edit) => ({
      range: Range.create(edit.line - 1, edit.column - 1, edit.endLine - 1, edit.endColumn - 1),
      newText: edit.text,
    }));
    const edit =
      version === undefined
        ? { changes: { [uri]: edits } }
        : { documentChanges: [{ textDocument: { uri, version }, edits }] };
    return [{ title: fix.title, kind: CodeActionKind.QuickFix, diagnostics: [diagnosticOfFinding(finding)], edit }];
  });
}
