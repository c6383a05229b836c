/** The language server as a child process, driven as an editor would drive it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";
import {
  createProtocolConnection,
  ExitNotification,
  InitializedNotification,
  InitializeRequest,
  type ProtocolConnection,
  ShutdownRequest,
  WorkDoneProgress,
  WorkDoneProgressCreateRequest,
} from "vscode-languageserver-protocol/node";
import { cliPath } from "../support/tools";

/** Far beyond any target. It only keeps a hung server from hanging the benchmark. */
const GIVE_UP_AFTER_MS = 20 * 60_000;

export interface Server {
  pid: number;
  connection: ProtocolConnection;
  /** `performance.now()` just before the process was started. */
  startedAt: number;
  /** As its work-done progress tells. */
  indexing: "not begun" | "running" | "done";
}

async function initialize({ connection }: Server, folder: string): Promise<void> {
  const uri = pathToFileURL(folder).href;
  await connection.sendRequest(InitializeRequest.type, {
    processId: process.pid,
    rootUri: uri,
    workspaceFolders: [{ uri, name: path.basename(folder) }],
    capabilities: { window: { workDoneProgress: true }, textDocument: { hover: { contentFormat: ["markdown"] } } },
  });
  await connection.sendNotification(InitializedNotification.type, {});
}

/** Runs `work` against a new server. It fails if the server dies first, and leaves no process behind. */
export async function withServer<T>(
  folder: string,
  cacheFolder: string,
  work: (server: Server) => Promise<T>,
): Promise<T> {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [cliPath, "lsp", "--stdio"], {
    env: { ...process.env, OOPREDICT_CACHE_DIR: cacheFolder },
    stdio: ["pipe", "pipe", "inherit"],
    timeout: GIVE_UP_AFTER_MS,
  });
  const exited = once(child, "exit");
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const server: Server = { pid: child.pid!, connection, startedAt, indexing: "not begun" };
  connection.onRequest(WorkDoneProgressCreateRequest.type, ({ token }) => {
    connection.onProgress(WorkDoneProgress.type, token, ({ kind }) => {
      server.indexing = kind === "end" ? "done" : "running";
    });
  });
  connection.listen();

  const died = exited.then(([code, signal]) =>
    Promise.reject(new Error(`The server ended early (${signal ?? code}).`)),
  );
  const session = async (): Promise<T> => {
    await initialize(server, folder);
    const result = await work(server);
    await connection.sendRequest(ShutdownRequest.type);
    await connection.sendNotification(ExitNotification.type);
    return result;
  };
  try {
    return await Promise.race([session(), died]);
  } finally {
    connection.dispose();
    child.kill();
    await exited;
  }
}
