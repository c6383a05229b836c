/** Shows a chain in the text notation, as a read-only document. */
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { CHAIN_AT, type Place } from "../../server/src/protocol/messages";
import { chainText } from "../../server/src/present/notation";
import { requestView } from "./views";

const SCHEME = "oopredictor-chain";

/** Returns the function that opens the chain of the method at a place. */
export function registerChainDocuments(
  context: vscode.ExtensionContext,
  client: LanguageClient,
): (place: Place | undefined) => Promise<void> {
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

  return async (place) => {
    const view = await requestView(client, CHAIN_AT, place);
    if ("empty" in view) {
      void vscode.window.showInformationMessage(view.empty);
      return;
    }
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${view.method.label}.oochain` });
    texts.set(uri.toString(), chainText(view.method));
    changes.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  };
}
