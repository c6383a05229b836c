import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { chainText } from "../../server/src/present/notation";
import {
  CHAIN_AT,
  COMMANDS,
  HINT_ACTION_KIND,
  type InitializationOptions,
  OFFER_HINTS_COMMAND,
  type Place,
  RECORD_RUN_COMMAND,
  REVEAL_COMMAND,
  type Section,
  SETTINGS_SECTION,
  VIEWS_CHANGED,
} from "../../server/src/protocol/messages";
import type { Span } from "../../server/src/protocol/report";
import { coalesced } from "./coalesced";
import { registerComparing } from "./compare";
import { cursorOf, editorAt, reveal } from "./editors";
import { registerHotSpots } from "./hot-spots";
import { createPanel } from "./panel/panel";
import { chosenProfile, registerProfiles } from "./profiles";
import { registerRecording } from "./record";
import { registerSimulation } from "./simulation";
import { registerStatus, RESTART_COMMAND } from "./status";
import { registerTextViews } from "./text-views";
import { steadyLenses, type Typing, watchTyping } from "./typing";
import { requestView } from "./views";

/** VS Code asks for code actions 250 ms after the cursor moves, and drops any request that is then under way. */
const CURSOR_SETTLES_MS = 300;

let runningClient: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const typing = watchTyping(context);
  const client = createClient(context, typing);
  const panel = createPanel(context, client, typing);
  const showText = registerTextViews(context);
  registerComparing(context, client, showText);
  registerProfiles(context, client);
  registerRecording(context);

  const refreshers = [
    panel.refresh,
    registerHotSpots(context, client, panel),
    registerStatus(context, client),
    registerSimulation(context, client),
  ];
  const refreshAll = coalesced(async () => {
    await typing.pause();
    for (const refresh of refreshers) refresh();
  });

  const showSection = (section: Section) => async (place?: Place) => panel.show(section, await editorAt(place));
  context.subscriptions.push(
    client.onNotification(VIEWS_CHANGED, refreshAll),
    client.onDidChangeState(refreshAll),
    vscode.workspace.onDidChangeTextDocument(() => typing.isUnderWay() && refreshAll()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => vscode.commands.executeCommand(RESTART_COMMAND)),
    vscode.commands.registerCommand(REVEAL_COMMAND, (uri: string, span: Span) => reveal(uri, span)),
    vscode.commands.registerCommand(OFFER_HINTS_COMMAND, async (uri: string, span: Span) => {
      await reveal(uri, span);
      await setTimeout(CURSOR_SETTLES_MS);
      await vscode.commands.executeCommand("editor.action.codeAction", { kind: HINT_ACTION_KIND, apply: "never" });
    }),
    vscode.commands.registerCommand("oopredictor.getStarted", () =>
      vscode.commands.executeCommand("workbench.action.openWalkthrough", `${context.extension.id}#start`),
    ),
    vscode.commands.registerCommand("oopredictor.openManual", () =>
      vscode.commands.executeCommand(
        "markdown.showPreview",
        vscode.Uri.joinPath(context.extensionUri, "docs/editor.md"),
      ),
    ),
    vscode.commands.registerCommand(COMMANDS.showChain, showSection("chain")),
    vscode.commands.registerCommand(COMMANDS.showAffinity, showSection("affinity")),
    vscode.commands.registerCommand(COMMANDS.showChainAsText, async (place?: Place) => {
      const editor = await editorAt(place);
      const view = await requestView(client, CHAIN_AT, editor && cursorOf(editor));
      if ("empty" in view) return void vscode.window.showInformationMessage(view.empty);
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      await showText(`${view.method.label}.oochain`, chainText(view.method), beside);
    }),
  );

  runningClient = client;
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (runningClient?.isRunning()) await runningClient.stop();
}

function createClient(context: vscode.ExtensionContext, typing: Typing): LanguageClient {
  const server = {
    module: context.asAbsolutePath("server/dist/server.js"),
    transport: TransportKind.ipc,
    // Not the workspace, as is the default: Windows would look there first for the `java` that reads .jfr files.
    options: { cwd: context.extensionPath },
  };
  return new LanguageClient(SETTINGS_SECTION, "OOPredictor", server, {
    documentSelector: [{ language: "java" }],
    initializationOptions: (): InitializationOptions => ({
      hasCommands: true,
      settings: vscode.workspace.getConfiguration().get(SETTINGS_SECTION),
      chosenProfile: chosenProfile(context),
      isUntrusted: !vscode.workspace.isTrusted,
    }),
    markdown: { isTrusted: { enabledCommands: [...Object.values(COMMANDS), RECORD_RUN_COMMAND] } },
    middleware: { provideCodeLenses: steadyLenses(typing) },
  });
}
