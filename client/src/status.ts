/** The language status items, under the `{}` in the status bar, and the commands that they lead to. */
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { REVEAL_COMMAND, STATUS, type StatusView } from "../../server/src/protocol/messages";
import { counted } from "../../server/src/present/wording";
import { coalesced } from "./coalesced";
import { isJava } from "./editors";
import { request } from "./views";

export const RESTART_COMMAND = "oopredictor.restart";
const LOG_COMMAND = "oopredictor.showLog";

const { Information, Warning, Error } = vscode.LanguageStatusSeverity;

function createItem(id: string, name: string): vscode.LanguageStatusItem {
  return Object.assign(vscode.languages.createLanguageStatusItem(`oopredictor.${id}`, { language: "java" }), { name });
}

function describeIndexing({ indexing, files }: StatusView): string {
  if (indexing === "cancelled") return "indexing was cancelled, so results are partial";
  return indexing === "running" ? `indexing ${counted(files, "file")}` : `${counted(files, "file")} indexed`;
}

/** Returns the function that brings them up to date. */
export function registerStatus(context: vscode.ExtensionContext, client: LanguageClient): () => void {
  const server = Object.assign(createItem("server", "OOPredictor"), {
    text: "OOPredictor",
    detail: "starting",
    busy: true,
    command: { title: "Restart", command: RESTART_COMMAND },
  });
  const log = Object.assign(createItem("log", "OOPredictor's problems"), {
    text: "OOPredictor",
    command: { title: "Show Log", command: LOG_COMMAND },
  });
  let unresolved: vscode.LanguageStatusItem | undefined;

  function showUnresolved(uri: string | undefined, spans: StatusView["unresolved"]): void {
    if (spans.length === 0) {
      unresolved?.dispose();
      unresolved = undefined;
      return;
    }
    unresolved ??= Object.assign(createItem("unresolved", "OOPredictor's unresolved accesses"), {
      text: "OOPredictor",
    });
    unresolved.detail = `${counted(spans.length, "unresolved access", "unresolved accesses")} in this file`;
    unresolved.command = { title: "Go to First", command: REVEAL_COMMAND, arguments: [uri, spans[0]] };
  }

  const refresh = coalesced(async () => {
    const editor = vscode.window.activeTextEditor;
    const uri = isJava(editor) ? editor.document.uri.toString() : undefined;
    const status = await request<StatusView>(client, STATUS, { uri });
    if ("empty" in status) {
      Object.assign(server, { detail: status.empty, busy: false, severity: Error });
      return showUnresolved(uri, []);
    }
    const { indexing, problems } = status;
    Object.assign(server, {
      detail: describeIndexing(status),
      busy: indexing === "running",
      severity: indexing === "cancelled" ? Warning : Information,
    });
    log.detail = problems > 0 ? counted(problems, "problem") : "no problems";
    showUnresolved(uri, status.unresolved);
  });

  context.subscriptions.push(
    server,
    log,
    { dispose: () => void unresolved?.dispose() },
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.commands.registerCommand(LOG_COMMAND, () => client.outputChannel.show(true)),
    vscode.commands.registerCommand(RESTART_COMMAND, () => (client.isRunning() ? client.restart() : client.start())),
  );
  return refresh;
}
