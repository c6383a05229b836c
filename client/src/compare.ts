/** Compare Two Runs… */
import path from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { comparisonText } from "../../server/src/present/comparison";
import type { Comparison } from "../../server/src/protocol/comparison";
import { COMPARE, COMPARE_COMMAND } from "../../server/src/protocol/messages";
import { showFailure } from "./profiles";
import type { ShowText } from "./text-views";

async function pickRun(when: string): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: `The recording, heap dump or class histogram from ${when} the change`,
    openLabel: `Use as ${when}`,
    defaultUri: vscode.workspace.workspaceFolders?.at(0)?.uri,
    filters: { Runs: ["recording", "hprof", "gz", "histo", "txt"], "All files": ["*"] },
  });
  return picked?.at(0);
}

export function registerComparing(context: vscode.ExtensionContext, client: LanguageClient, showText: ShowText): void {
  async function compare(before?: vscode.Uri, after?: vscode.Uri): Promise<void> {
    before ??= await pickRun("before");
    after ??= before && (await pickRun("after"));
    if (!before || !after) return;
    const comparison = await client.sendRequest<Comparison>(COMPARE, { before: String(before), after: String(after) });
    const [from, to] = [before, after].map((uri) => path.posix.basename(uri.path));
    await showText(`${from} → ${to}.txt`, comparisonText(comparison));
  }
  context.subscriptions.push(
    vscode.commands.registerCommand(COMPARE_COMMAND, (...given: unknown[]) =>
      compare(...given.filter((each) => each instanceof vscode.Uri)).catch(showFailure),
    ),
  );
}
