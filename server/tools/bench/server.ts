/** The language server as a child process, driven as VS Code would drive it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  createProtocolConnection,
  ExecuteCommandRequest,
  ExitNotification,
  InitializedNotification,
  InitializeRequest,
  type ProtocolConnection,
  ShutdownRequest,
} from "vscode-languageserver-protocol/node";
import {
  HOT_SPOTS,
  type HotSpotsView,
  type InitializationOptions,
  PROFILE_CHANGED,
  PROFILE_COMMANDS,
  type ProfileStatus,
  STATUS,
  type StatusView,
} from "../../src/protocol/messages";
import type { Bench } from "./measure";
import { launch } from "./product";

/** Far beyond any target. It only keeps a hung server from hanging the benchmark. */
const GIVE_UP_AFTER_MS = 20 * 60_000;
const POLL_MS = 100;

export interface ServerRun<Result> {
  result: Result;
  peakMb: number;
}

export class Server {
  constructor(
    readonly pid: number,
    readonly connection: ProtocolConnection,
    private readonly startedAt: number,
  ) {}

  /** Since just before the process was started. */
  ageMs(): number {
    return performance.now() - this.startedAt;
  }

  async isIndexed(): Promise<boolean> {
    const { indexing, files } = await this.connection.sendRequest<StatusView>(STATUS, {});
    return indexing === "done" && files > 0;
  }

  async parsedFiles(): Promise<number> {
    const { parsedFiles } = await this.connection.sendRequest<{ parsedFiles?: number }>(STATUS, {});
    if (parsedFiles === undefined) throw new Error("The server's status has no count of parsed files.");
    return parsedFiles;
  }

  /** Keeps asking, as a side bar that is on show does, until it has the advice on all files. */
  async wholeSideBar(): Promise<void> {
    for (;;) {
      const isIndexed = await this.isIndexed();
      const view = await this.connection.sendRequest<HotSpotsView>(HOT_SPOTS, {});
      if (isIndexed && "spots" in view && view.spots.findings) return;
      await sleep(POLL_MS);
    }
  }

  /** Waits until it is matched against all files. */
  async loadProfile(file: string): Promise<void> {
    const matched = new Promise<NonNullable<ProfileStatus["match"]>>((resolve) => {
      this.connection.onNotification(PROFILE_CHANGED, ({ match }: ProfileStatus) => match && resolve(match));
    });
    await this.connection.sendRequest(ExecuteCommandRequest.type, {
      command: PROFILE_COMMANDS.load,
      arguments: [file],
    });
    const { isPoor, text } = await matched;
    if (isPoor) throw new Error(text);
  }
}

async function initialize(connection: ProtocolConnection, folder: string): Promise<void> {
  const uri = pathToFileURL(folder).href;
  await connection.sendRequest(InitializeRequest.type, {
    processId: process.pid,
    rootUri: uri,
    workspaceFolders: [{ uri, name: path.basename(folder) }],
    initializationOptions: { hasCommands: true } satisfies InitializationOptions,
    capabilities: { textDocument: { hover: { contentFormat: ["markdown"] } } },
  });
  await connection.sendNotification(InitializedNotification.type, {});
}

/** Runs `work` against a new server. It fails if the server dies first, and leaves no process behind. */
export async function withServer<Result>(
  bench: Bench,
  folder: string,
  cacheFolder: string,
  work: (server: Server) => Promise<Result>,
): Promise<ServerRun<Result>> {
  const { args, env, peakMb } = launch(bench, ["lsp", "--stdio"], cacheFolder);
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "inherit"], timeout: GIVE_UP_AFTER_MS });
  const exited = once(child, "exit");
  const connection = createProtocolConnection(child.stdout, child.stdin);
  connection.listen();

  const died = exited.then(([code, signal]) =>
    Promise.reject(new Error(`The server ended early (${signal ?? code}).`)),
  );
  const session = async (): Promise<Result> => {
    await initialize(connection, folder);
    const result = await work(new Server(child.pid!, connection, startedAt));
    await connection.sendRequest(ShutdownRequest.type);
    return result;
  };
  try {
    const result = await Promise.race([session(), died]);
    await connection.sendNotification(ExitNotification.type);
    await exited;
    return { result, peakMb: peakMb() };
  } finally {
    connection.dispose();
    child.kill();
    await exited;
  }
}
