import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import {
  COMMANDS,
  type InitializationOptions,
  type Place,
  type Section,
  SETTINGS_SECTION,
  VIEWS_CHANGED,
} from "../../server/src/protocol/messages";
import { registerChainDocuments } from "./chain-document";
import { cursorOf, editorAt } from "./editors";
import { createPanel } from "./panel";
import { steadyLenses } from "./steady-lenses";

let runningClient: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const client = createClient(context);
  const panel = createPanel(context, client);
  const showChainAsText = registerChainDocuments(context, client);

  const showSection = (section: Section) => async (place?: Place) => panel.show(section, await editorAt(place));
  context.subscriptions.push(
    client.onNotification(VIEWS_CHANGED, panel.refresh),
    vscode.commands.registerCommand(COMMANDS.showChain, showSection("chain")),
    vscode.commands.registerCommand(COMMANDS.showAffinity, showSection("affinity")),
    vscode.commands.registerCommand(COMMANDS.showChainAsText, async (place?: Place) => {
      const editor = await editorAt(place);
      await showChainAsText(editor && cursorOf(editor));
    }),
  );

  runningClient = client;
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (runningClient?.isRunning()) await runningClient.stop();
}

function createClient(context: vscode.ExtensionContext): LanguageClient {
  const server = { module: context.asAbsolutePath("server/dist/server.js"), transport: TransportKind.ipc };
  return new LanguageClient(SETTINGS_SECTION, "OOPredictor", server, {
    documentSelector: [{ language: "java" }],
    initializationOptions: (): InitializationOptions => ({
      hasCommands: true,
      settings: vscode.workspace.getConfiguration().get(SETTINGS_SECTION),
    }),
    markdown: { isTrusted: { enabledCommands: Object.values(COMMANDS) } },
    middleware: { provideCodeLenses: steadyLenses(context) },
  });
}
