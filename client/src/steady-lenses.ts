import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const TYPING_PAUSE_MS = 1000;

/**
 * A lens that comes or goes shifts the lines under the cursor, and half-typed code crosses the warning's threshold
 * often. While an answer is outstanding VS Code moves the old lenses along with the text, so answers wait for a pause.
 */
export function steadyLenses(context: vscode.ExtensionContext): Middleware["provideCodeLenses"] {
  const lastEdits = new WeakMap<vscode.TextDocument, number>();
  context.subscriptions.push(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) lastEdits.set(document, Date.now());
    }),
  );
  return async (document, token, next) => {
    const wait = (lastEdits.get(document) ?? 0) + TYPING_PAUSE_MS - Date.now();
    if (wait > 0) await setTimeout(wait);
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    return next(document, token);
  };
}
