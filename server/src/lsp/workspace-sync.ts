/** Keeps a session in step with the client's folders, settings and files on disk. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver";
import { type InitializationOptions, SETTINGS_SECTION } from "../protocol/messages";
import { PROJECT_FILE } from "../protocol/settings";
import type { Session } from "../workspace/session";
import { type Configuration, readConfiguration } from "./configuration";
import { fileOf, isSource } from "./convert";
import { describeProblem } from "./diagnostics";
import { changedPaths, WATCHERS } from "./watched-files";

export interface Workspace {
  /** What is in force now. */
  configuration: () => Configuration;
  /** Whether a document belongs in the session. */
  holds: (uri: string) => boolean;
}

interface WorkspaceListener {
  changed: () => void;
  /** Also called once at the start. */
  profileSetting: (file: string | undefined) => void;
}

/** Call it during `initialize`. */
export function syncWorkspace(
  connection: Connection,
  session: Session,
  params: InitializeParams,
  listener: WorkspaceListener,
): Workspace {
  const supports = params.capabilities.workspace ?? {};
  let folders = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
  const options = (params.initializationOptions ?? {}) as InitializationOptions;
  let section: unknown = options.settings;
  const read = (): Configuration => readConfiguration(folders, section, !options.isUntrusted);
  let current = read();
  const logRefusal = (error: unknown): void => connection.console.warn(`The client refused: ${String(error)}`);

  function reconfigure(): void {
    const before = current;
    current = read();
    if (current.profile !== before.profile) listener.profileSetting(current.profile);
    if (!isDeepStrictEqual(current.problems, before.problems)) showProblems();
    if (!isDeepStrictEqual([current.roots, current.settings], [before.roots, before.settings]))
      session.configure(current.roots, current.settings);
    if (!isDeepStrictEqual(current, before)) listener.changed();
  }

  function showProblems(): void {
    for (const problem of current.problems) connection.console.warn(describeProblem(problem));
    if (current.problems.length === 0) return;
    // A notification draws `[a](b)` as a link, and the details quote the file.
    const message = `OOPredictor ignores some of ${PROJECT_FILE}. Its output channel says why.`;
    connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message }).catch(logRefusal);
  }

  function takeSettings(value: unknown): void {
    section = value ?? section;
    reconfigure();
  }

  function pullSettings(): void {
    if (!supports.configuration) return;
    connection.workspace.getConfiguration(SETTINGS_SECTION).then(takeSettings, logRefusal);
  }

  connection.onInitialized(() => {
    session.configure(current.roots, current.settings);
    listener.profileSetting(current.profile);
    showProblems();
    pullSettings();
    if (supports.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: SETTINGS_SECTION })
        .catch(logRefusal);
    }
    if (supports.didChangeWatchedFiles?.dynamicRegistration) {
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS }).catch(logRefusal);
    }
    if (!supports.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = new Set(removed.map(({ uri }) => fileOf(uri)));
      folders = [...folders.filter((uri) => !gone.has(fileOf(uri))), ...added.map(({ uri }) => uri)];
      reconfigure();
    });
  });

  connection.onDidChangeConfiguration(({ settings }) => {
    const pushed = (settings as Record<string, unknown> | null)?.[SETTINGS_SECTION];
    if (pushed) takeSettings(pushed);
    else pullSettings();
  });

  connection.onDidChangeWatchedFiles(({ changes }) => {
    const paths = changedPaths(changes);
    if (paths.length === 0) return;
    if (paths.some((file) => path.basename(file) === PROJECT_FILE)) reconfigure();
    session.changedOnDisk(paths);
    listener.changed();
  });

  return { configuration: () => current, holds: (uri) => isSource(uri, folders) };
}
