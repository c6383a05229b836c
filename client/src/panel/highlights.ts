/** Marks a selected field's accesses in the editors. */
import * as vscode from "vscode";
import type { UsesView } from "../../../server/src/protocol/messages";
import { rangeOf } from "../editors";

function decoration(background: string, borderWidth: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor(background),
    borderColor: new vscode.ThemeColor("charts.yellow"),
    borderStyle: "solid",
    borderWidth,
    overviewRulerColor: new vscode.ThemeColor("charts.yellow"),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}

/** A read is underlined and a write is boxed. */
export function createHighlights(context: vscode.ExtensionContext): (uses: UsesView) => void {
  const types = {
    get: decoration("editor.findMatchHighlightBackground", "0 0 2px"),
    put: decoration("editor.findMatchHighlightBackground", "2px"),
  };
  context.subscriptions.push(...Object.values(types));
  return (uses) => {
    for (const editor of vscode.window.visibleTextEditors) {
      const uri = editor.document.uri.toString();
      const places = uses.filter(({ file }) => file === uri).flatMap((use) => use.places);
      for (const [op, type] of Object.entries(types))
        editor.setDecorations(type, places.filter((place) => place.op === op).map(rangeOf));
    }
  };
}
