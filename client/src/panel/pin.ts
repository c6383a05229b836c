/** A place that the panel stays on. It moves along with the text before it. */
import * as vscode from "vscode";
import type { Place } from "../../../server/src/protocol/messages";

export class Pin {
  constructor(public place: Place) {}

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
  async open(): Promise<Place | undefined> {
    try {
      await vscode.workspace.openTextDocument(vscode.Uri.parse(this.place.uri));
      return this.place;
    } catch {
      return undefined;
    }
  }
}
