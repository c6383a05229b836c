/** Keeps a service in step with the client's folders, settings and files on disk. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
} from "vscode-languageserver";
import { type InitializationOptions, SETTINGS_SECTION } from "../protocol/messages";
import { PROJECT_FILE } from "../protocol/settings";
import type { Service } from "../service/service";
import { type Configuration, readConfiguration } from "./configuration";
import { fileOf, isSource } from "./convert";
import { createFileWatcher } from "./file-watcher";
import { notify } from "./notify";
import { changedPaths, WATCHERS } from "./watched-files";

export interface Workspace {
  /** What is in force now. */
  configuration: () => Configuration;
  /** Whether a document belongs in the service. */
  holds: (uri: string) => boolean;
  stopWatching: () => void;
}

interface WorkspaceListener {
  changed: () => void;
  filesChanged: () => void;
  /** Also called once at the start. */
  profileSetting: (setting: Configuration["profile"]) => void;
}

/** Call it during `initialize`. */
export function syncWorkspace(
  connection: Connection,
  service: Service,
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
  const clientWatches = supports.didChangeWatchedFiles?.dynamicRegistration === true;
  const watcher = createFileWatcher(clientWatches, takeChanges, (error) =>
    notify(connection, `OOPredictor can't watch all files, and may miss changes on disk. ${String(error)}`),
  );

  function takeChanges(paths: string[]): void {
    if (paths.length === 0) return;
    if (paths.some((file) => path.basename(file) === PROJECT_FILE)) reconfigure();
    service.changedOnDisk(paths);
    listener.filesChanged();
    listener.changed();
  }

  function reconfigure(): void {
    const before = current;
    current = read();
    if (!isDeepStrictEqual(current.profile, before.profile)) listener.profileSetting(current.profile);
    showComplaints(current.complaints.filter((complaint) => !before.complaints.includes(complaint)));
    if (!isDeepStrictEqual(current.roots, before.roots)) watcher.setRoots(current.roots);
    if (!isDeepStrictEqual([current.roots, current.settings], [before.roots, before.settings]))
      service.configure(current.roots, current.settings);
    if (!isDeepStrictEqual(current, before)) listener.changed();
  }

  function showComplaints(complaints: string[]): void {
    for (const complaint of complaints) connection.console.warn(complaint);
    const more = complaints.length > 1 ? ` Its log has ${complaints.length - 1} more.` : "";
    if (complaints.length > 0) notify(connection, `OOPredictor ignores a setting. ${complaints[0]}${more}`);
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
    service.configure(current.roots, current.settings);
    listener.profileSetting(current.profile);
    showComplaints(current.complaints);
    watcher.setRoots(current.roots);
    pullSettings();
    if (supports.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: SETTINGS_SECTION })
        .catch(logRefusal);
    }
    if (clientWatches) {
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

  connection.onDidChangeWatchedFiles(({ changes }) => takeChanges(changedPaths(changes)));

  return { configuration: () => current, holds: (uri) => isSource(uri, folders), stopWatching: watcher.close };
}
