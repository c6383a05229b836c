/** Half-typed code gives results that come and go, so views wait for a pause in the typing. */
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const PAUSE_MS = 1000;

export interface Typing {
  /** Resolves at once if no one is typing. */
  pause: () => Promise<void>;
  isUnderWay: () => boolean;
  /** The user has turned to something else, and need not wait. */
  end: () => void;
}

/** Call it before anything else listens to edits, so that those listeners find the typing under way. */
export function watchTyping(context: vscode.ExtensionContext): Typing {
  let timer: NodeJS.Timeout | undefined;
  const waiting: (() => void)[] = [];
  function end(): void {
    clearTimeout(timer);
    timer = undefined;
    for (const resume of waiting.splice(0)) resume();
  }
  context.subscriptions.push(
    { dispose: end },
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document.languageId !== "java" || contentChanges.length === 0) return;
      clearTimeout(timer);
      timer = setTimeout(end, PAUSE_MS);
    }),
    vscode.window.onDidChangeActiveTextEditor(end),
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
      if (kind === vscode.TextEditorSelectionChangeKind.Mouse) end();
    }),
  );
  return {
    pause: () => (timer ? new Promise((resolve) => waiting.push(resolve)) : Promise.resolve()),
    isUnderWay: () => timer !== undefined,
    end,
  };
}

/** A lens that comes or goes shifts the lines. While an answer is outstanding, VS Code moves the old ones with the text. */
export function steadyLenses(typing: Typing): Middleware["provideCodeLenses"] {
  return async (document, token, next) => {
    await typing.pause();
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    return next(document, token);
  };
}
