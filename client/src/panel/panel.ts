/** Hosts the one graph panel and keeps it on the cursor. */
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  AFFINITY_AT,
  CHAIN_AT,
  type ChainView,
  FIELD_USES,
  type FromPanel,
  type PinnedPlace,
  type Place,
  type Section,
  type Source,
  type ToPanel,
  type UsesView,
} from "../../../server/src/protocol/messages";
import type { FieldName } from "../../../server/src/protocol/report";
import { coalesced } from "../coalesced";
import { cursorOf, isJava, reveal, showError } from "../editors";
import type { Typing } from "../typing";
import { request, requestView } from "../views";
import { saveExport } from "./export";
import { createHighlights } from "./highlights";
import { panelPage } from "./page";
import { Pin, placeOfMethod } from "./pin";

const VIEW_TYPE = "oopredictor.panel";

export interface Panel {
  show: (section: Section, editor: vscode.TextEditor | undefined, keepsChainAside?: boolean) => void;
  refresh: () => void;
}

export function createPanel(context: vscode.ExtensionContext, client: LanguageClient, typing: Typing): Panel {
  let panel: vscode.WebviewPanel | undefined;
  /** A hidden panel loses its page, and a new page hears nothing until it says that it is ready. */
  let isListening = false;
  let isRestored = false;
  let expansion: ToPanel | undefined;
  let followed: vscode.TextEditor | undefined;
  let shownChain: ChainView | undefined;
  let shownAffinityAt: Place | undefined;
  /** Where a click on a step put the cursor. Until it moves or the text changes, the clicked chain stays. */
  let heldAt: unknown;
  let revealing = Promise.resolve();
  let pin: Pin | undefined;
  let selected: FieldName | undefined;
  const highlight = createHighlights(context);
  const subject = async (): Promise<Place | undefined> => (pin ? pin.open() : followed && cursorOf(followed));
  const situation = (): unknown => followed && [cursorOf(followed), followed.document.version];

  const post = (message: ToPanel): void => void panel?.webview.postMessage(message);

  /** An answer that typing has overtaken is dropped. That edit has asked for a newer one. */
  function postUnlessTyping(message: ToPanel): void {
    if (!typing.isUnderWay()) post(message);
  }

  // Apart, so that a chain never waits for the figures of a whole class.
  const refreshChain = coalesced(async () => {
    await Promise.all([revealing, typing.pause()]);
    const cursor = followed && cursorOf(followed);
    if (!isDeepStrictEqual(heldAt, situation())) heldAt = undefined;
    if (!heldAt || !shownChain) {
      const place = await subject();
      shownChain = await requestView(client, CHAIN_AT, place);
      const found = placeOfMethod(shownChain);
      // The pinned method may have a new name, or have been put back elsewhere.
      if (found && pin?.place.method && pin.place === place && !isDeepStrictEqual(found, place)) {
        setPin(found);
        refreshAffinity();
      }
    }
    postUnlessTyping({ type: "chain", view: shownChain, cursor });
  });
  const refreshAffinity = coalesced(async () => {
    await Promise.all([revealing, typing.pause()]);
    const place = heldAt && shownAffinityAt ? shownAffinityAt : await subject();
    shownAffinityAt = place;
    const view = await requestView(client, AFFINITY_AT, place);
    postUnlessTyping({ type: "affinity", view, uri: place?.uri, cursor: followed && cursorOf(followed) });
  });
  const refreshUses = coalesced(async () => {
    await typing.pause();
    const field = selected;
    const uses = field ? await request<UsesView>(client, FIELD_USES, field) : [];
    if ("empty" in uses) return;
    highlight(uses);
    if (field) post({ type: "uses", field, uses });
  });

  function select(field: FieldName | undefined): void {
    selected = field;
    refreshUses();
  }

  function setPin(place: PinnedPlace | undefined): void {
    pin = place && new Pin(place);
    post({ type: "pinned", place });
  }

  function refresh(): void {
    if (!isListening) return;
    if (expansion) post(expansion);
    expansion = undefined;
    refreshChain();
    refreshAffinity();
    if (selected) refreshUses();
  }

  function follow(editor: vscode.TextEditor | undefined): void {
    if (!isJava(editor)) return;
    followed = editor;
    refresh();
  }

  /** The panel keeps the focus, and stays in view: its next key would otherwise replace the selected name. */
  async function showSource({ uri, span, keepsChain }: Source): Promise<void> {
    const usual = followed?.viewColumn ?? vscode.ViewColumn.One;
    const column = usual === panel?.viewColumn ? vscode.ViewColumn.Beside : usual;
    try {
      followed = await reveal(uri, span, { column, preserveFocus: true });
      heldAt = keepsChain ? situation() : undefined;
    } catch (error) {
      showError(error);
    }
  }

  function receive(message: FromPanel): void {
    if (message.type !== "select") typing.end();
    switch (message.type) {
      case "ready":
        isListening = true;
        // A page that VS Code restores remembers its pin from before the window was reloaded.
        setPin(isRestored ? message.pinnedAt : pin?.place);
        isRestored = false;
        select(undefined);
        return refresh();
      case "pin":
        // The cursor may have followed a click into a callee.
        setPin(message.isPinned ? (placeOfMethod(shownChain) ?? shownAffinityAt) : undefined);
        return refresh();
      case "select":
        return select(message.field);
      case "export":
        return void saveExport(message).catch(showError);
      case "reveal":
        revealing = showSource(message);
        return refresh();
    }
  }

  function host(created: vscode.WebviewPanel): void {
    const bundleFolder = vscode.Uri.joinPath(context.extensionUri, "webview", "dist");
    panel = created;
    created.webview.options = { enableScripts: true, localResourceRoots: [bundleFolder] };
    created.webview.onDidReceiveMessage(receive);
    created.onDidChangeViewState(() => (isListening &&= created.visible));
    created.onDidDispose(() => {
      [panel, pin, isListening] = [undefined, undefined, false];
      select(undefined);
    });
    created.webview.html = panelPage(created.webview, bundleFolder);
  }

  context.subscriptions.push(
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === vscode.window.activeTextEditor) follow(textEditor);
    }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => {
      if (selected) refreshUses();
      if (followed && editors.includes(followed)) return;
      followed = editors.find(isJava);
      refresh();
    }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document.uri.toString() !== pin?.place.uri) return;
      pin.noteEdits(event);
      post({ type: "pinned", place: pin.place });
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(restored) {
        if (panel) restored.dispose();
        else {
          isRestored = true;
          followed = vscode.window.visibleTextEditors.find(isJava);
          host(restored);
        }
        return Promise.resolve();
      },
    }),
  );

  return {
    refresh,
    show(section, editor, keepsChainAside) {
      typing.end();
      followed = editor;
      heldAt = undefined;
      setPin(undefined);
      expansion = { type: "expand", section, keepsChainAside };
      // In the editor's own group the panel would cover the code that it follows.
      if (panel) panel.reveal(panel.viewColumn === editor?.viewColumn ? vscode.ViewColumn.Beside : undefined, true);
      else
        host(
          vscode.window.createWebviewPanel(VIEW_TYPE, "OOPredictor", {
            viewColumn: vscode.ViewColumn.Beside,
            preserveFocus: true,
          }),
        );
      refresh();
    },
  };
}
