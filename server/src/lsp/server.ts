import { setFlagsFromString } from "node:v8";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  CodeActionKind,
  type CodeLens,
  type Connection,
  createConnection,
  ErrorCodes,
  type InitializeParams,
  type InitializeResult,
  MessageType,
  Range,
  ResponseError,
  ShowMessageNotification,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import {
  AFFINITY_AT,
  CHAIN_AT,
  FIELD_USES,
  HOT_SPOTS,
  type InitializationOptions,
  type Place,
  PROFILE_COMMANDS,
  STATUS,
  VIEWS_CHANGED,
} from "../protocol/messages";
import type { FieldName } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { createSession } from "../workspace/session";
import { fileOf, positionOf } from "./convert";
import { createDiagnosticsPublisher, describeProblem } from "./diagnostics";
import { quickFixes } from "./findings";
import { hoverAt } from "./hover";
import { createLensTracker } from "./lens-tracker";
import { EXPLAIN_COMMAND, lensesFor } from "./lenses";
import { markupFor } from "./markup";
import { createProfileKeeper } from "./profile";
import { createIndexingProgress } from "./progress";
import { affinityAt, chainAt, hotSpotsOf, NOT_A_SOURCE, statusOf, withUris } from "./views";
import { syncWorkspace } from "./workspace-sync";

/** Indexing changes results many times a second. */
const REFRESH_EVERY_MS = 400;

/** Serves over the transport that the command line names: `--stdio` or `--node-ipc`. */
export function startServer(): void {
  // Left to itself, V8 lets a heap grow to four times what is alive before it collects.
  setFlagsFromString("--heap-growing-percent=50");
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
  const options = (params.initializationOptions ?? {}) as InitializationOptions;
  const hasCommands = options.hasCommands === true;
  const markup = markupFor(params.capabilities, hasCommands);
  const logFailure = (error: unknown): void => connection.console.warn(String(error));

  let refreshTimer: NodeJS.Timeout | undefined;
  function refreshSoon(): void {
    refreshTimer ??= setTimeout(() => {
      refreshTimer = undefined;
      for (const uri of documents.keys().filter(workspace.holds)) diagnostics.schedule(uri);
      if (params.capabilities.workspace?.codeLens?.refreshSupport) refreshLenses().catch(logFailure);
      if (hasCommands) connection.sendNotification(VIEWS_CHANGED).catch(logFailure);
    }, REFRESH_EVERY_MS);
  }

  async function refreshLenses(): Promise<void> {
    if (await lenses.haveChanged()) await connection.sendRequest("workspace/codeLens/refresh");
  }

  const session = createSession({
    resultsChanged: refreshSoon,
    progress: createIndexingProgress(connection, () => session.cancelIndexing()),
    problem: (problem) => connection.console.warn(describeProblem(problem)),
  });
  const diagnostics = createDiagnosticsPublisher(connection, session);
  const profile = createProfileKeeper(connection, session, options, refreshSoon);
  const workspace = syncWorkspace(connection, session, params, {
    changed: refreshSoon,
    profileSetting: profile.takeSetting,
  });
  const fields = (): Settings["fields"] => workspace.configuration().settings.fields;
  const lenses = createLensTracker(async (uri): Promise<CodeLens[]> => {
    const report = await session.report(fileOf(uri));
    return report ? lensesFor(report, uri, hasCommands, workspace.configuration().lenses) : [];
  });

  documents.onDidChangeContent(({ document }) => {
    if (!workspace.holds(document.uri)) return;
    session.setText(fileOf(document.uri), document.getText());
    diagnostics.schedule(document.uri);
  });
  documents.onDidClose(({ document }) => {
    session.close(fileOf(document.uri));
    diagnostics.clear(document.uri);
    lenses.forget(document.uri);
    // Its unsaved changes may have been part of other documents' chains.
    refreshSoon();
  });

  connection.onHover(({ textDocument: { uri }, position }) => {
    const lineText = documents.get(uri)?.getText(Range.create(position.line, 0, position.line + 1, 0)) ?? "";
    const place = { uri, position: positionOf(position) };
    return hoverAt(session, { markup, place, fields: fields(), lineText, shown: workspace.configuration().hovers });
  });
  connection.onCodeLens(({ textDocument: { uri } }) => lenses.send(uri));
  connection.onCodeAction((request) => {
    const { uri } = request.textDocument;
    const findings = session.findings().filter(({ file }) => file === fileOf(uri));
    const takesVersions = params.capabilities.workspace?.workspaceEdit?.documentChanges;
    return quickFixes(findings, request, takesVersions ? documents.get(uri)?.version : undefined);
  });
  connection.onExecuteCommand(({ command, arguments: [argument] = [] }) => {
    switch (command) {
      case PROFILE_COMMANDS.load:
        return profile.load(argument, workspace.configuration().roots);
      case PROFILE_COMMANDS.unload:
        return profile.unload();
      case EXPLAIN_COMMAND:
        return connection.sendNotification(ShowMessageNotification.type, {
          type: MessageType.Info,
          message: String(argument),
        });
      default:
        throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    }
  });
  connection.onRequest(CHAIN_AT, async (place: Place) =>
    workspace.holds(place.uri) ? chainAt(session, place, fields()) : NOT_A_SOURCE,
  );
  connection.onRequest(AFFINITY_AT, async (place: Place) =>
    workspace.holds(place.uri) ? affinityAt(session, place) : NOT_A_SOURCE,
  );
  connection.onRequest(HOT_SPOTS, () => hotSpotsOf(session));
  connection.onRequest(FIELD_USES, async (field: FieldName) => withUris(await session.uses(field)));
  connection.onRequest(STATUS, ({ uri }: { uri?: string }) =>
    statusOf(session, uri, workspace.configuration().problems.length),
  );
  connection.onShutdown(async () => {
    profile.stopWatching();
    await session.dispose();
  });

  return {
    serverInfo: { name: "OOPredictor" },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      hoverProvider: true,
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      codeLensProvider: { resolveProvider: false },
      // A client that has the commands registers them itself.
      executeCommandProvider: hasCommands
        ? undefined
        : { commands: [EXPLAIN_COMMAND, ...Object.values(PROFILE_COMMANDS)] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
}
