/** The commands that load and unload a profile, and the status bar item that shows it. */
import path from "node:path";
import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { PROFILE_CHANGED, PROFILE_COMMANDS, type ProfileStatus } from "../../server/src/protocol/messages";
import { showError } from "./editors";

const STORAGE_KEY = "profile";

/** It outlives the server and the window. */
export function chosenProfile(context: vscode.ExtensionContext): string | string[] | undefined {
  return context.workspaceState.get(STORAGE_KEY);
}

/** Of a request, unless the user cancelled it. */
export function showFailure(error: unknown): void {
  if (!(error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled)) showError(error);
}

async function pickProfiles(): Promise<vscode.Uri[] | undefined> {
  return vscode.window.showOpenDialog({
    title: "Load a recording, heap dump, class histogram, .jfr file or collapsed stacks",
    canSelectMany: true,
    openLabel: "Load",
    defaultUri: vscode.workspace.workspaceFolders?.at(0)?.uri,
    filters: { Profiles: ["recording", "hprof", "gz", "histo", "txt", "jfr", "collapsed"], "All files": ["*"] },
  });
}

export function registerProfiles(context: vscode.ExtensionContext, client: LanguageClient): void {
  const item = vscode.window.createStatusBarItem("profile", vscode.StatusBarAlignment.Left);
  item.name = "OOPredictor Profile";
  item.command = PROFILE_COMMANDS.unload;

  function showStatus({ files, isChosen, problem, match }: ProfileStatus): void {
    void context.workspaceState.update(STORAGE_KEY, isChosen ? files : undefined);
    void vscode.commands.executeCommand("setContext", "oopredictor.hasProfile", files.length > 0);
    if (files.length === 0) return item.hide();
    const names = files.map((file) => path.basename(file)).join(", ");
    // `$(name)` would be drawn as an icon.
    item.text = `$(${problem || match?.isPoor ? "warning" : "pulse"}) ${names.replaceAll("$(", "$\u200b(")}`;
    item.tooltip = [problem ?? `OOPredictor's profile: ${files.join(", ")}`, match?.text, "Click to unload it."]
      .filter(Boolean)
      .join("\n");
    item.show();
  }

  /** The explorer passes the file that was clicked, and all that are selected. The server shows the progress. */
  async function load(given?: unknown, selected?: unknown): Promise<void> {
    const isFile = (each: unknown): each is vscode.Uri | string =>
      typeof each === "string" || each instanceof vscode.Uri;
    const named = (Array.isArray(selected) && selected.length > 0 ? (selected as unknown[]) : [given]).filter(isFile);
    const files = named.length > 0 ? named : await pickProfiles();
    if (!files?.length) return;
    if (files.some((file) => typeof file !== "string" && file.scheme !== "file")) {
      return void vscode.window.showErrorMessage("A profile must be a file on the machine that holds the workspace.");
    }
    const request = { command: PROFILE_COMMANDS.load, arguments: files.map((file) => file.toString()) };
    await client.sendRequest(ExecuteCommandRequest.type, request).catch(showFailure);
  }

  context.subscriptions.push(
    item,
    client.onNotification(PROFILE_CHANGED, showStatus),
    vscode.commands.registerCommand(PROFILE_COMMANDS.load, load),
    vscode.commands.registerCommand(PROFILE_COMMANDS.unload, () =>
      client.sendRequest(ExecuteCommandRequest.type, { command: PROFILE_COMMANDS.unload }),
    ),
  );
}
