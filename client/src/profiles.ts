/** The commands that load and unload a profile, and the status bar item that shows it. */
import path from "node:path";
import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";
import { PROFILE_CHANGED, PROFILE_COMMANDS, type ProfileStatus } from "../../server/src/protocol/messages";
import { showError } from "./editors";

const STORAGE_KEY = "profile";

/** It outlives the server and the window. */
export function chosenProfile(context: vscode.ExtensionContext): string | undefined {
  return context.workspaceState.get(STORAGE_KEY);
}

async function pickProfile(): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: "Load a recording, a .jfr file or collapsed stacks",
    openLabel: "Load",
    defaultUri: vscode.workspace.workspaceFolders?.at(0)?.uri,
    filters: { Profiles: ["recording", "jfr", "collapsed"], "All files": ["*"] },
  });
  return picked?.at(0);
}

export function registerProfiles(context: vscode.ExtensionContext, client: LanguageClient): void {
  const item = vscode.window.createStatusBarItem("profile", vscode.StatusBarAlignment.Left);
  item.name = "OOPredictor Profile";
  item.command = PROFILE_COMMANDS.unload;

  function showStatus({ file, isChosen, problem, match }: ProfileStatus): void {
    void context.workspaceState.update(STORAGE_KEY, isChosen ? file : undefined);
    void vscode.commands.executeCommand("setContext", "oopredictor.hasProfile", file !== undefined);
    if (file === undefined) return item.hide();
    // `$(name)` would be drawn as an icon.
    item.text = `$(${problem || match?.isPoor ? "warning" : "pulse"}) ${path.basename(file).replaceAll("$(", "$\u200b(")}`;
    item.tooltip = [problem ?? `OOPredictor's profile: ${file}`, match?.text, "Click to unload it."]
      .filter(Boolean)
      .join("\n");
    item.show();
  }

  async function load(given?: vscode.Uri | string): Promise<void> {
    const file = given ?? (await pickProfile());
    if (file === undefined) return;
    if (typeof file !== "string" && file.scheme !== "file") {
      return void vscode.window.showErrorMessage("A profile must be a file on the machine that holds the workspace.");
    }
    const request = { command: PROFILE_COMMANDS.load, arguments: [file.toString()] };
    try {
      await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Loading the profile" }, () =>
        client.sendRequest(ExecuteCommandRequest.type, request),
      );
    } catch (error) {
      showError(error);
    }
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
