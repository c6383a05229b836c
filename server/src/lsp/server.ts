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
import { Service } from "../service/service";
import { serveCodeActions } from "./code-actions";
import { serveComparisons } from "./compare";
import { describeProblem, linesOf, positionOf } from "./convert";
import { createDiagnosticsPublisher } from "./diagnostics";
import { syncDocuments } from "./documents";
import { hoverAt } from "./hover";
import { createLensTracker } from "./lens-tracker";
import { EXPLAIN_COMMAND, lensesFor } from "./lenses";
import { markupFor } from "./markup";
import { serveMisses } from "./misses";
import { notify } from "./notify";
import { createProfileKeeper } from "./profile";
import { createIndexingProgress } from "./progress";
import { affinityAt, chainAt, hotSpotsOf, statusOf } from "./views";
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
  const options = (params.initializationOptions ?? {}) as InitializationOptions;
  const hasCommands = options.hasCommands === true;
  const markup = markupFor(params.capabilities, hasCommands);
  const logFailure = (error: unknown): void => connection.console.warn(String(error));

  let refreshTimer: NodeJS.Timeout | undefined;
  function refreshSoon(): void {
    refreshTimer ??= setTimeout(() => {
      refreshTimer = undefined;
      for (const uri of open.uris()) diagnostics.refresh(uri);
      profile.refreshMatch().catch(logFailure);
      if (params.capabilities.workspace?.codeLens?.refreshSupport) refreshLenses().catch(logFailure);
      refreshMarks().catch(logFailure);
      if (hasCommands) connection.sendNotification(VIEWS_CHANGED).catch(logFailure);
    }, REFRESH_EVERY_MS);
  }

  async function refreshLenses(): Promise<void> {
    if (await lenses.haveChanged()) await connection.sendRequest("workspace/codeLens/refresh");
  }

  const service = new Service(
    {
      resultsChanged: refreshSoon,
      progress: createIndexingProgress(connection, () => service.cancelIndexing()),
      problem: (problem) => connection.console.warn(describeProblem(problem)),
    },
    { isInteractive: true, isTrusted: !options.isUntrusted },
  );
  const profile = createProfileKeeper(connection, service, options, refreshSoon);
  const workspace = syncWorkspace(connection, service, params, {
    changed: refreshSoon,
    filesChanged: () => open.checkDisk(),
    profileSetting: profile.takeSetting,
  });
  const open = syncDocuments(documents, service, workspace.holds, {
    changed: (uri) => diagnostics.schedule(uri),
    closed(uri) {
      diagnostics.clear(uri);
      lenses.forget(uri);
      // Its unsaved changes may have been part of other documents' chains.
      refreshSoon();
    },
  });
  const diagnostics = createDiagnosticsPublisher(connection, service, open);
  const fields = (): Settings["fields"] => workspace.configuration().settings.fields;
  const lenses = createLensTracker(async (uri): Promise<CodeLens[]> => {
    const file = await open.fileOf(uri);
    const report = typeof file === "string" && (await service.report(file));
    return report
      ? lensesFor(report, { uri, lines: linesOf(documents.get(uri)) }, hasCommands, workspace.configuration().lenses)
      : [];
  });

  connection.onHover(async ({ textDocument: { uri }, position }) => {
    const lineText = documents.get(uri)?.getText(Range.create(position.line, 0, position.line + 1, 0)) ?? "";
    const place = { uri, position: positionOf(position) };
    const context = { markup, place, fields: fields(), lineText, shown: workspace.configuration().hovers };
    const file = await open.fileOf(uri);
    return typeof file === "string" ? hoverAt(service, file, context) : undefined;
  });
  connection.onCodeLens(({ textDocument: { uri } }) => lenses.send(uri));
  serveCodeActions(connection, service, { documents, open }, params.capabilities);
  serveComparisons(connection);
  const refreshMarks = serveMisses(connection, service, { documents, open, profile }, params.capabilities, hasCommands);
  connection.onExecuteCommand(({ command, arguments: given = [] }, token) => {
    switch (command) {
      case PROFILE_COMMANDS.load:
        return profile.load(given, workspace.configuration().roots, token);
      case PROFILE_COMMANDS.unload:
        return profile.unload();
      case EXPLAIN_COMMAND:
        return notify(connection, String(given[0]), MessageType.Info);
      default:
        throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    }
  });
  connection.onRequest(CHAIN_AT, async (place: Place) => {
    const file = await open.fileOf(place.uri);
    return typeof file === "string" ? chainAt(service, file, place, fields()) : file;
  });
  connection.onRequest(AFFINITY_AT, async (place: Place) => {
    const file = await open.fileOf(place.uri);
    return typeof file === "string" ? affinityAt(service, file, place) : file;
  });
  connection.onRequest(HOT_SPOTS, () => hotSpotsOf(service));
  connection.onRequest(FIELD_USES, async (field: FieldName) =>
    (await service.uses(field)).map((use) => ({ ...use, file: open.uriOf(use.file) })),
  );
  connection.onRequest(STATUS, async ({ uri = "" }: { uri?: string }) =>
    statusOf(service, await open.fileOf(uri), workspace.configuration().complaints.length),
  );
  connection.onShutdown(async () => {
    profile.stop();
    workspace.stopWatching();
    await service.dispose();
  });

  return {
    serverInfo: { name: "OOPredictor" },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      hoverProvider: true,
      inlayHintProvider: true,
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix], resolveProvider: true },
      codeLensProvider: { resolveProvider: false },
      // A client that has the commands registers them itself.
      executeCommandProvider: hasCommands
        ? undefined
        : { commands: [EXPLAIN_COMMAND, ...Object.values(PROFILE_COMMANDS)] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
}
