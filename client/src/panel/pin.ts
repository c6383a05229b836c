/** A place that the panel stays on. It moves along with the text before it. */
import * as vscode from "vscode";
import type { ChainView, PinnedPlace } from "../../../server/src/protocol/messages";

/** The name of a view's method, if it has one in the source. */
export function placeOfMethod(view: ChainView | undefined): PinnedPlace | undefined {
  if (!view || "empty" in view || !view.method.nameSpan) return undefined;
  const { file, nameSpan, name, parameters, label } = view.method;
  const position = { line: nameSpan.line, column: nameSpan.column };
  return { uri: view.uris[file], position, method: { class: view.method.class, name, parameters, label } };
}

export class Pin {
  constructor(public place: PinnedPlace) {}

  noteEdits({ contentChanges }: vscode.TextDocumentChangeEvent): void {
    let at = new vscode.Position(this.place.position.line - 1, this.place.position.column - 1);
    // From the last to the first, each range still means what it did before any was applied.
    for (const { range, text } of contentChanges.toSorted((a, b) => b.rangeOffset - a.rangeOffset)) {
      if (range.start.isAfterOrEqual(at)) continue;
      if (range.end.isAfter(at)) {
        at = range.start;
        continue;
      }
      const lines = text.split(/\r\n?|\n/);
      const end = lines.at(-1)!.length + (lines.length > 1 ? 0 : range.start.character);
      const character = at.line === range.end.line ? end + at.character - range.end.character : at.character;
      at = new vscode.Position(at.line + range.start.line + lines.length - 1 - range.end.line, character);
    }
    this.place = { ...this.place, position: { line: at.line + 1, column: at.character + 1 } };
  }

  /** The server knows only open documents, and VS Code closes one that no editor shows. */
  async open(): Promise<PinnedPlace | undefined> {
    try {
      await vscode.workspace.openTextDocument(vscode.Uri.parse(this.place.uri));
      return this.place;
    } catch {
      return undefined;
    }
  }
}
