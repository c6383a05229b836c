/** Shows text that the extension has made, as a read-only document. */
import * as vscode from "vscode";

const SCHEME = "oopredictor-text";

/** The name's ending chooses the language. A document of the same name is replaced. */
export type ShowText = (name: string, text: string, options?: vscode.TextDocumentShowOptions) => Promise<void>;

export function registerTextViews(context: vscode.ExtensionContext): ShowText {
  const texts = new Map<string, string>();
  const changes = new vscode.EventEmitter<vscode.Uri>();
  context.subscriptions.push(
    changes,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: (uri) => texts.get(uri.toString()),
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
  );
  return async (name, text, options) => {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}` });
    texts.set(uri.toString(), text);
    changes.fire(uri);
    await vscode.window.showTextDocument(uri, options);
  };
}
