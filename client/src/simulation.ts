/** Hosts the panel with the charts of a simulation. It is about the whole run, so it doesn't follow the cursor. */
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { FromPanel } from "../../server/src/protocol/messages";
import { SHOW_SIMULATION, SIMULATION, type SimulationView } from "../../server/src/protocol/simulation";
import { coalesced } from "./coalesced";
import { reveal, showError } from "./editors";
import { panelPage } from "./panel/page";
import { request } from "./views";

function withNames(view: SimulationView): SimulationView {
  if ("empty" in view) return view;
  const files = new Set(view.simulation.sites.map(({ file }) => file));
  const names = [...files].map((uri) => [uri, vscode.workspace.asRelativePath(vscode.Uri.parse(uri))] as const);
  return { ...view, names: Object.fromEntries(names) };
}

/** Returns the function that brings it up to date. */
export function registerSimulation(context: vscode.ExtensionContext, client: LanguageClient): () => void {
  let panel: vscode.WebviewPanel | undefined;
  const refresh = coalesced(async () => {
    if (!panel?.visible) return;
    const view = withNames(await request<SimulationView>(client, SIMULATION, {}));
    await panel?.webview.postMessage(view);
  });

  function receive(message: FromPanel): void {
    if (message.type === "ready") refresh();
    if (message.type !== "reveal") return;
    const column = panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
    reveal(message.uri, message.span, { column }).catch(showError);
  }

  function show(): void {
    if (panel) return panel.reveal();
    const bundleFolder = vscode.Uri.joinPath(context.extensionUri, "webview", "dist");
    const options = { enableScripts: true, localResourceRoots: [bundleFolder] };
    panel = vscode.window.createWebviewPanel("oopredictor.simulation", "Simulation", vscode.ViewColumn.Beside, options);
    panel.webview.onDidReceiveMessage(receive);
    panel.onDidDispose(() => (panel = undefined));
    panel.webview.html = panelPage(panel.webview, bundleFolder, "simulation");
  }

  context.subscriptions.push(vscode.commands.registerCommand(SHOW_SIMULATION, show));
  return refresh;
}
