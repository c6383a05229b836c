import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { CYTOSCAPE_STYLESHEET_ID } from "../../../server/src/protocol/pages";

/** An empty page that can load nothing but its bundle. */
export function panelPage(webview: vscode.Webview, bundleFolder: vscode.Uri, bundle = "panel"): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(bundleFolder, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>OOPredictor</title>
    <link rel="stylesheet" id="${CYTOSCAPE_STYLESHEET_ID}" href="${address(`${bundle}.css`)}">
  </head>
  <body>
    <script nonce="${nonce}" src="${address(`${bundle}.js`)}"></script>
  </body>
</html>`;
}
