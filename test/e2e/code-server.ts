/** Runs real VS Code, as code-server in Chromium, with the extension installed from its .vsix. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";
import { projectRoot, requireBrowser, requireFromCondaForge } from "../../server/tools/support/tools";

const CODE_SERVER = "code-server=4.114.0";

const QUIET_WORKBENCH = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "files.autoSave": "off",
  "git.enabled": false,
};

export interface EditorTools {
  codeServer: string;
  browser: string;
}

export interface RunningEditor {
  page: Page;
  /** That of every process of the editor. */
  processGroup: number;
  stop(): Promise<void>;
}

export function requireEditorTools(): EditorTools {
  const browser = requireBrowser();
  return { codeServer: requireFromCondaForge(CODE_SERVER), browser };
}

/** Packs the bundles as they are. Building them again would pull them from under the other tests. */
export function packageExtension(vsix: string): void {
  execFileSync("npm", ["run", "package", "--ignore-scripts", "--", "--out", vsix], { cwd: projectRoot, stdio: "pipe" });
}

async function addressIn(log: NodeJS.ReadableStream): Promise<string> {
  const lines: string[] = [];
  for await (const line of createInterface(log)) {
    const address = /HTTP server listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
    if (address) return address;
    lines.push(line);
  }
  throw new Error(`code-server did not start:\n${lines.join("\n")}`);
}

export async function startEditor(
  tools: EditorTools,
  options: { vsix: string; folder: string; file: string; settings?: object },
): Promise<RunningEditor> {
  const home = mkdtempSync(path.join(tmpdir(), "oopredictor-editor-"));
  mkdirSync(path.join(home, "data/User"), { recursive: true });
  writeFileSync(
    path.join(home, "data/User/settings.json"),
    JSON.stringify({ ...QUIET_WORKBENCH, ...options.settings }),
  );

  // The package's own launcher would take the Node on PATH, which is too old for it.
  const node = path.join(tools.codeServer, "bin/node");
  const entry = path.join(tools.codeServer, "share/code-server/out/node/entry.js");
  const common = [entry, "--user-data-dir", path.join(home, "data"), "--extensions-dir", path.join(home, "extensions")];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  execFileSync(node, [...common, "--install-extension", options.vsix], { env, stdio: "pipe" });

  const disabled = ["telemetry", "update-check", "workspace-trust", "proxy"].map((feature) => `--disable-${feature}`);
  const server = spawn(node, [...common, "--bind-addr", "127.0.0.1:0", "--auth", "none", ...disabled], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
    // Its own process group, so that the extension host and the language server end with it.
    detached: true,
  });
  const exited = once(server, "exit");
  let closeBrowser = async () => {};
  async function stop() {
    await closeBrowser();
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    const address = await addressIn(server.stdout);
    server.stdout.resume();
    const browser = await chromium.launch({
      executablePath: tools.browser,
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    closeBrowser = () => browser.close();
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const payload = JSON.stringify([["openFile", `vscode-remote://${address}${options.file}`]]);
    await page.goto(`http://${address}/?${new URLSearchParams({ folder: options.folder, payload })}`);
    await page.locator(".monaco-editor .view-line").first().waitFor({ timeout: 120_000 });
    // With a file in its address, a reloaded window would not restore its editors.
    await page.evaluate(
      (query) => history.replaceState(null, "", `?${query}`),
      String(new URLSearchParams({ folder: options.folder })),
    );
    return { page, stop, processGroup: server.pid };
  } catch (error) {
    await stop();
    throw error;
  }
}
