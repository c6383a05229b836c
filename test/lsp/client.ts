/** A language client that talks to the built server over stdio. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver-protocol/node";
import { onTestFinished } from "vitest";
import { cliPath } from "../../server/tools/support/tools";
import { positionIn } from "./shelf";

export const OUR_CLIENT = {
  initializationOptions: { hasCommands: true },
  capabilities: {
    window: { workDoneProgress: true },
    workspace: {
      configuration: true,
      workspaceFolders: true,
      codeLens: { refreshSupport: true },
      didChangeWatchedFiles: { dynamicRegistration: true },
    },
  },
};

/** For `expect.poll`: generous, since it ends as soon as the value arrives. */
export const EVENTUALLY = { timeout: 30_000 };

export const uriOf = (...parts: string[]): string => pathToFileURL(path.join(...parts)).href;

export function folderWith(files: Record<string, string>): string {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "oopredictor größe ")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** The server ends with the test. */
export async function startClient(params: object = OUR_CLIENT) {
  const server = spawn(process.execPath, [cliPath, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const connection = createMessageConnection(server.stdout, server.stdin);
  onTestFinished(async () => {
    connection.dispose();
    server.kill();
    await exited;
  });

  const messages = [];
  let settings = {};
  connection.onNotification((method, params) => void messages.push({ method, params }));
  connection.onRequest((method, params) => {
    messages.push({ method, params });
    return method === "workspace/configuration" ? [settings] : null;
  });
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {}, ...params });
  await connection.sendNotification("initialized", {});

  const received = (method: string) => messages.filter((message) => message.method === method).map((m) => m.params);

  function open(text: string, uri = "untitled:Untitled-1") {
    let version = 1;
    const textDocument = { uri };
    const lspPosition = (marked: string) => {
      const { line, column } = positionIn(text, marked);
      return { line: line - 1, character: column - 1 };
    };
    void connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "java", version, text },
    });
    const hover = (marked: string) =>
      connection.sendRequest("textDocument/hover", { textDocument, position: lspPosition(marked) });
    return {
      hover,
      hoverText: async (marked: string) => (await hover(marked))?.contents.value,
      lenses: () => connection.sendRequest("textDocument/codeLens", { textDocument }),
      view: (method: string, marked: string) =>
        connection.sendRequest(method, { uri, position: positionIn(text, marked) }),
      diagnostics: () => received("textDocument/publishDiagnostics").findLast((sent) => sent.uri === uri)?.diagnostics,
      close: () => connection.sendNotification("textDocument/didClose", { textDocument }),
      replace(old: string, replacement: string) {
        const range = { start: lspPosition(`^${old}`), end: lspPosition(`${old}^`) };
        text = text.replace(old, () => replacement);
        void connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: ++version },
          contentChanges: [{ range, text: replacement }],
        });
      },
    };
  }

  return {
    connection,
    exited,
    received,
    open,
    changeSettings(changed: object) {
      settings = changed;
      return connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
    },
  };
}
