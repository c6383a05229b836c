/** Hosts the one graph panel and keeps it on the cursor. */
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  AFFINITY_AT,
  CHAIN_AT,
  type ChainView,
  type FromPanel,
  type Section,
  type Source,
  type ToPanel,
} from "../../server/src/protocol/messages";
import { cursorOf, isJava, reveal } from "./editors";
import { panelPage } from "./panel-page";
import { requestView } from "./views";

export interface Panel {
  show: (section: Section, editor: vscode.TextEditor | undefined) => void;
  refresh: () => void;
}

/** Runs one task at a time. Calls during a run add up to one more run, so the last call always counts. */
function coalesced(task: () => Promise<void>): () => void {
  let isWaiting = false;
  let queue = Promise.resolve();
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    queue = queue.then(() => {
      isWaiting = false;
      return task();
    });
  };
}

export function createPanel(context: vscode.ExtensionContext, client: LanguageClient): Panel {
  let panel: vscode.WebviewPanel | undefined;
  /** A hidden panel loses its page, and a new page hears nothing until it says that it is ready. */
  let isListening = false;
  let sectionToExpand: Section | undefined;
  let followed: vscode.TextEditor | undefined;
  let shownChain: ChainView | undefined;
  /** Where a click on a step put the cursor. Until it moves or the text changes, the clicked chain stays. */
  let heldAt: unknown;
  let revealing = Promise.resolve();
  const situation = (): unknown => followed && [cursorOf(followed), followed.document.version];

  const post = (message: ToPanel): void => void panel?.webview.postMessage(message);

  // Apart, so that a chain never waits for the figures of a whole class.
  const refreshChain = coalesced(async () => {
    await revealing;
    const cursor = followed && cursorOf(followed);
    if (!isDeepStrictEqual(heldAt, situation())) heldAt = undefined;
    if (!heldAt || !shownChain) shownChain = await requestView(client, CHAIN_AT, cursor);
    post({ type: "chain", view: shownChain, cursor });
  });
  const refreshAffinity = coalesced(async () => {
    const cursor = followed && cursorOf(followed);
    post({ type: "affinity", view: await requestView(client, AFFINITY_AT, cursor), cursor });
  });

  function refresh(): void {
    if (!isListening) return;
    if (sectionToExpand) post({ type: "expand", section: sectionToExpand });
    sectionToExpand = undefined;
    refreshChain();
    refreshAffinity();
  }

  function follow(editor: vscode.TextEditor | undefined): void {
    if (!isJava(editor)) return;
    followed = editor;
    refresh();
  }

  async function showSource({ uri, span, keepsChain }: Source): Promise<void> {
    try {
      followed = await reveal(uri, span, followed?.viewColumn ?? vscode.ViewColumn.One);
      heldAt = keepsChain ? situation() : undefined;
    } catch (error) {
      void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
    }
  }

  function receive(message: FromPanel): void {
    switch (message.type) {
      case "ready":
        isListening = true;
        return refresh();
      case "reveal":
        revealing = showSource(message);
        return refresh();
    }
  }

  function open(): vscode.WebviewPanel {
    const bundleFolder = vscode.Uri.joinPath(context.extensionUri, "webview", "dist");
    const created = vscode.window.createWebviewPanel(
      "oopredictor.panel",
      "OOPredictor",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [bundleFolder] },
    );
    created.webview.onDidReceiveMessage(receive);
    created.onDidChangeViewState(() => (isListening &&= created.visible));
    created.onDidDispose(() => {
      panel = undefined;
      isListening = false;
    });
    created.webview.html = panelPage(created.webview, bundleFolder);
    return created;
  }

  context.subscriptions.push(
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === vscode.window.activeTextEditor) follow(textEditor);
    }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => {
      if (followed && editors.includes(followed)) return;
      followed = editors.find(isJava);
      refresh();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document === followed?.document) refresh();
    }),
    { dispose: () => void panel?.dispose() },
  );

  return {
    refresh,
    show(section, editor) {
      followed = editor;
      heldAt = undefined;
      sectionToExpand = section;
      // In the editor's own group the panel would cover the code that it follows.
      if (panel) panel.reveal(panel.viewColumn === editor?.viewColumn ? vscode.ViewColumn.Beside : undefined, true);
      else panel = open();
      refresh();
    },
  };
}
