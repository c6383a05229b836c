/** The side bar's ranking of the workspace. It costs nothing while it is hidden. */
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { HOT_SPOT_LISTS, type HotSpot, type HotSpots, listsOf, NO_HEAP } from "../../server/src/protocol/hot-spots";
import { HOT_SPOTS, type HotSpotsView, PROFILE_COMMANDS, RECORD_RUN_COMMAND } from "../../server/src/protocol/messages";
import { type Row, sideBarRows } from "../../server/src/present/side-bar";
import { PARTIAL, withoutLinks } from "../../server/src/present/wording";
import { coalesced } from "./coalesced";
import { diagnosticAt, rangeOf, reveal } from "./editors";
import type { Panel } from "./panel/panel";
import { request } from "./views";

const VIEW = "oopredictor.hotSpots";
const OPEN_COMMAND = "oopredictor.openHotSpot";

type List = keyof HotSpots;
type Entry = { list: List; rank: number; spot: HotSpot; row: Row };
/** Why a list is empty. */
type Excuse = { list: List; excuse: string; command?: vscode.Command };

const ICONS: Record<List, string> = {
  misses: "watch",
  memory: "database",
  chases: "arrow-right",
  hardMethods: "warning",
  classes: "symbol-class",
  findings: "lightbulb",
  leads: "question",
};

function entryItem(entry: Entry): vscode.TreeItem {
  const { list, rank, spot, row } = entry;
  const place = `${vscode.workspace.asRelativePath(vscode.Uri.parse(spot.file))}:${spot.line}`;
  return {
    id: `${list} ${rank}`,
    ...row,
    tooltip: `${spot.label}\n${spot.figures}\n${spot.explanation}\n${place}`,
    command: { title: "Open", command: OPEN_COMMAND, arguments: [entry] },
  };
}

/** Returns the function that brings it up to date. */
export function registerHotSpots(context: vscode.ExtensionContext, client: LanguageClient, panel: Panel): () => void {
  let spots: HotSpots | undefined;
  const changes = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<List | Entry | Excuse>(VIEW, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getChildren(list) {
        if (!spots || typeof list === "object") return [];
        if (!list) return [...new Set<List>(["findings", ...listsOf(spots)])];
        const found = spots[list];
        if (found?.length) return sideBarRows(found, list).map((row, rank) => ({ list, rank, spot: found[rank], row }));
        if (found) return [{ list, excuse: HOT_SPOT_LISTS[list].whenEmpty }];
        if (list !== "memory") return [{ list, excuse: "Still being worked out…" }];
        return [
          { list, excuse: "Record a run…", command: { title: "Record a Run", command: RECORD_RUN_COMMAND } },
          { list, excuse: "Load a heap dump…", command: { title: "Load Profile", command: PROFILE_COMMANDS.load } },
        ];
      },
      getTreeItem(node) {
        if (typeof node === "object")
          return "spot" in node
            ? entryItem(node)
            : {
                id: `${node.list} ${node.excuse}`,
                label: node.excuse,
                command: node.command,
                tooltip: node.command && NO_HEAP,
              };
        const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
        const first = spots?.misses ? "misses" : spots?.memory ? "memory" : "chases";
        const description = String(spots?.[node]?.length ?? (node === "memory" ? "needs a heap" : ""));
        const isLong = (spots?.[first]?.length ?? 0) > 5 && node !== first && node !== "findings";
        return {
          // With a new id it takes up the state below, which a heap changes.
          id: `${node} after ${first}`,
          label: HOT_SPOT_LISTS[node].title,
          description,
          iconPath: new vscode.ThemeIcon(ICONS[node]),
          collapsibleState: isLong ? Collapsed : Expanded,
        };
      },
    },
  });

  const refresh = coalesced(async () => {
    if (!view.visible) return;
    if (!spots) view.message ??= "Ranking the workspace…";
    const answer = await request<HotSpotsView>(client, HOT_SPOTS, {});
    const before = JSON.stringify(spots);
    spots = "empty" in answer ? undefined : answer.spots;
    view.message = "empty" in answer ? answer.empty : answer.partial ? PARTIAL : undefined;
    if (JSON.stringify(spots) !== before) changes.fire();
  });

  async function open({ list, spot }: Entry): Promise<void> {
    const editor = await reveal(spot.file, spot, { column: vscode.ViewColumn.One });
    if (list === "classes" || list === "memory") return panel.show("affinity", editor, list === "memory");
    if (list !== "findings" && list !== "leads") return panel.show("chain", editor);
    if (list === "findings" && !(await diagnosticAt(editor.document.uri, rangeOf(spot)))) {
      refresh();
      return void vscode.window.showInformationMessage(withoutLinks(`Before your last edits: ${spot.explanation}`));
    }
    if (editor.selection.isEqual(rangeOf(spot)))
      await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
  }

  context.subscriptions.push(
    view,
    changes,
    view.onDidChangeVisibility(refresh),
    vscode.workspace.onDidSaveTextDocument(({ languageId }) => languageId === "java" && refresh()),
    vscode.commands.registerCommand(OPEN_COMMAND, open),
  );
  return refresh;
}
