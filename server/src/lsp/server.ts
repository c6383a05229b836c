import { TextDocument } from "vscode-languageserver-textdocument";
import {
  type Connection,
  createConnection,
  type InitializeParams,
  type InitializeResult,
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { AFFINITY_AT, CHAIN_AT, type InitializationOptions, type Place, VIEWS_CHANGED } from "../protocol/messages";
import { createSession } from "../workspace/session";
import { fileOf, positionOf } from "./convert";
import { createDiagnosticsPublisher, describeProblem } from "./diagnostics";
import { hoverAt } from "./hover";
import { EXPLAIN_COMMAND, lensesFor } from "./lenses";
import { markupFor } from "./markup";
import { createIndexingProgress } from "./progress";
import { affinityAt, chainAt } from "./views";
import { syncWorkspace } from "./workspace-sync";

/** Indexing changes results many times a second. */
const REFRESH_EVERY_MS = 400;

/** Serves over the transport that the command line names: `--stdio` or `--node-ipc`. */
export function startServer(): void {
  const connection = createConnection();
  const documents = new TextDocuments(TextDocument);
  documents.listen(connection);
  connection.onInitialize((params) => initialize(connection, documents, params));
  connection.listen();
}

function initialize(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  params: InitializeParams,
): InitializeResult {
  const hasCommands = (params.initializationOptions as InitializationOptions | undefined)?.hasCommands === true;
  const markup = markupFor(params.capabilities, hasCommands);
  const logFailure = (error: unknown): void => connection.console.warn(String(error));

  let refreshTimer: NodeJS.Timeout | undefined;
  function refreshSoon(): void {
    refreshTimer ??= setTimeout(() => {
      refreshTimer = undefined;
      for (const uri of documents.keys()) diagnostics.schedule(uri);
      if (params.capabilities.workspace?.codeLens?.refreshSupport) {
        connection.sendRequest("workspace/codeLens/refresh").catch(logFailure);
      }
      if (hasCommands) connection.sendNotification(VIEWS_CHANGED).catch(logFailure);
    }, REFRESH_EVERY_MS);
  }

  const session = createSession({
    resultsChanged: refreshSoon,
    progress: createIndexingProgress(connection, () => session.cancelIndexing()),
    problem: (problem) => connection.console.warn(describeProblem(problem)),
  });
  const diagnostics = createDiagnosticsPublisher(connection, session);
  const settings = syncWorkspace(connection, session, params, refreshSoon);

  documents.onDidChangeContent(({ document }) => {
    session.setText(fileOf(document.uri), document.getText());
    diagnostics.schedule(document.uri);
  });
  documents.onDidClose(({ document }) => {
    session.close(fileOf(document.uri));
    diagnostics.clear(document.uri);
  });

  connection.onHover(({ textDocument: { uri }, position }) =>
    hoverAt(session, { markup, place: { uri, position: positionOf(position) }, fields: settings().fields }),
  );
  connection.onCodeLens(async ({ textDocument: { uri } }) => {
    const report = await session.report(fileOf(uri));
    return report ? lensesFor(report, uri, hasCommands) : [];
  });
  connection.onExecuteCommand(({ arguments: [message] = [] }) =>
    connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message: String(message) }),
  );
  connection.onRequest(CHAIN_AT, (place: Place) => chainAt(session, place, settings().fields));
  connection.onRequest(AFFINITY_AT, (place: Place) => affinityAt(session, place));
  connection.onShutdown(() => session.dispose());

  return {
    serverInfo: { name: "OOPredictor" },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      hoverProvider: true,
      codeLensProvider: { resolveProvider: false },
      executeCommandProvider: hasCommands ? undefined : { commands: [EXPLAIN_COMMAND] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
}
