import * as vscode from "vscode";
import { type Export, exportFileName } from "../../../server/src/protocol/messages";

export async function saveExport(exported: Export): Promise<void> {
  const { format, content } = exported;
  const folder = vscode.workspace.workspaceFolders?.at(0)?.uri;
  const uri = await vscode.window.showSaveDialog({
    title: "Export the graph",
    defaultUri: folder && vscode.Uri.joinPath(folder, exportFileName(exported)),
    filters: { [format.toUpperCase()]: [format] },
  });
  if (uri) await vscode.workspace.fs.writeFile(uri, Buffer.from(content, format === "png" ? "base64" : "utf8"));
}
