/** Keeps a session in step with the client's folders, settings and files on disk. */
import { isDeepStrictEqual } from "node:util";
import {
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
} from "vscode-languageserver";
import { type InitializationOptions, SETTINGS_SECTION } from "../protocol/messages";
import type { Session } from "../workspace/session";
import { type Configuration, readConfiguration } from "./configuration";
import { fileOf, isSource } from "./convert";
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
  let section: unknown = (params.initializationOptions as InitializationOptions | undefined)?.settings;
  let current = readConfiguration(folders, section);
  const logRefusal = (error: unknown): void => connection.console.warn(`The client refused: ${String(error)}`);

  function reconfigure(): void {
    const before = current;
    current = readConfiguration(folders, section);
    if (current.profile !== before.profile) listener.profileSetting(current.profile);
    if (isDeepStrictEqual([current.roots, current.settings], [before.roots, before.settings])) return;
    session.configure(current.roots, current.settings);
    listener.changed();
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
    pullSettings();
    if (supports.didChangeConfiguration?.dynamicRegistration) {
      const options = { section: SETTINGS_SECTION };
      connection.client.register(DidChangeConfigurationNotification.type, options).catch(logRefusal);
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
    session.changedOnDisk(paths);
    listener.changed();
  });

  return { configuration: () => current, holds: (uri) => isSource(uri, folders) };
}
