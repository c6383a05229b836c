/** Quick fixes of findings, and hints. */
import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type Connection,
  LSPErrorCodes,
  Range,
  ResponseError,
  type TextDocuments,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { editsOf, type Finding, type Fix } from "../protocol/findings";
import { methodAt } from "../protocol/lookup";
import type { Service } from "../service/service";
import { linesOf, positionOf } from "./convert";
import type { OpenDocuments } from "./documents";
import { diagnosticOfFinding } from "./findings";
import { hintActions, mayTakeHint } from "./hints";

/** Enough to know a finding again once it has been worked out anew. */
type FindingKey = Pick<Finding, "file" | "rule" | "class" | "field" | "line">;

/** What an action without its edit carries. */
interface Unresolved extends FindingKey {
  title: string;
  isPreview: boolean;
}

const PREVIEW = "preview";

const isAlike = (a: FindingKey, b: FindingKey): boolean =>
  a.file === b.file && a.rule === b.rule && a.class === b.class && a.field === b.field;

export function serveCodeActions(
  connection: Connection,
  service: Service,
  { documents, open }: { documents: TextDocuments<TextDocument>; open: OpenDocuments },
  capabilities: ClientCapabilities,
): void {
  const takesVersions = capabilities.workspace?.workspaceEdit?.documentChanges;
  const previews = takesVersions && capabilities.workspace?.workspaceEdit?.changeAnnotationSupport;
  const resolvesEdits = capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes("edit");

  /** With versions, the client refuses the edits once a document has moved on. */
  function editOf(file: string, fix: Fix, isPreview: boolean): WorkspaceEdit {
    const changes = editsOf(file, fix).map(({ file, edits }) => {
      const uri = open.uriOf(file);
      return {
        textDocument: { uri, version: documents.get(uri)?.version ?? null },
        edits: edits.map((edit) => ({
          range: Range.create(edit.line - 1, edit.column - 1, edit.endLine - 1, edit.endColumn - 1),
          newText: edit.text,
        })),
      };
    });
    if (isPreview) {
      // A client leaves each edit that needs confirming unticked. So only an empty one does, and the fix stays whole.
      const opener = { range: Range.create(0, 0, 0, 0), newText: "", annotationId: PREVIEW };
      changes[0].edits.unshift(opener);
      return {
        documentChanges: changes,
        changeAnnotations: { [PREVIEW]: { label: "No change", needsConfirmation: true } },
      };
    }
    return takesVersions
      ? { documentChanges: changes }
      : { changes: Object.fromEntries(changes.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  }

  /** While findings are worked out again, the last fix is offered by its title, and its edits follow when it is chosen. */
  function quickFix(finding: Finding): CodeAction[] {
    const { file, rule, field, line } = finding;
    const isSame = (each: Finding): boolean => isAlike(each, finding) && each.message === finding.message;
    const fix = finding.fix ?? (resolvesEdits && service.queries.advice.latest?.result?.all.find(isSame)?.fix);
    if (!fix) return [];
    const { title, otherFiles = [] } = fix;
    // A change to files that the user can't see is always shown first.
    const ways = !previews ? [false] : otherFiles.length > 0 ? [true] : [false, true];
    return ways.map((isPreview) => ({
      title: !isPreview ? title : otherFiles.length > 0 ? `${title}…` : `Preview: ${title}`,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticOfFinding(finding)],
      ...(finding.fix
        ? { edit: editOf(file, fix, isPreview) }
        : { data: { file, rule, class: finding.class, field, line, title, isPreview } satisfies Unresolved }),
    }));
  }

  connection.onCodeAction(async ({ textDocument: { uri }, range }) => {
    const file = await open.fileOf(uri);
    if (typeof file !== "string") return [];
    const position = positionOf(range.start);
    const lines = linesOf(documents.get(uri));
    // A chain takes time, and VS Code says that there is no fix if the cursor settles before the answer comes.
    const mayHint = mayTakeHint(lines[range.start.line] ?? "");
    const method = mayHint ? await service.method(file, (outline) => methodAt(outline, position), false) : undefined;
    const findings = service
      .findings()
      .filter((each) => each.file === file && each.line > range.start.line && each.line <= range.end.line + 1);
    const hints = method?.hard ? hintActions(method, uri, lines, position.line) : [];
    return [...findings.flatMap(quickFix), ...hints];
  });

  connection.onCodeActionResolve(async (action) => {
    const key = action.data as Unresolved | undefined;
    if (!key) return action;
    const progress = await connection.window.createWorkDoneProgress();
    progress.begin("OOPredictor", undefined, "Checking that the fix still holds");
    await service
      .finishIndexing()
      .then(() => service.queries.advice.current())
      .finally(() => progress.done());
    const fix = service.findings().find((each) => isAlike(each, key) && each.line === key.line)?.fix;
    if (fix?.title !== key.title)
      throw new ResponseError(LSPErrorCodes.RequestFailed, "After your last edits, this fix no longer holds.");
    return { ...action, edit: editOf(key.file, fix, key.isPreview) };
  });
}
