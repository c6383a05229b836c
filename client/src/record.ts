/** Record a Run…: runs a command of the user's under `oopredict record`, as a task, and loads the recording. */
import { existsSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { COMPARE_COMMAND, PROFILE_COMMANDS, RECORD_RUN_COMMAND } from "../../server/src/protocol/messages";
import { showError } from "./editors";
import { recordingProcess } from "./record-process";

/** It is no setting, so a workspace can't suggest a command. */
const LAST_COMMAND_KEY = "recordedCommand";
const LAST_RUN_KEY = "recordedRun";

interface Run {
  command: string;
  kind: string;
  file: string;
}

const KINDS = [
  { label: "Calls and the heap", detail: "What is hot, and what each field costs in memory", options: ["--heap"] },
  {
    label: "Cache misses",
    detail: "Which lines wait for memory, by a simulation. The run is slower",
    options: ["--objects"],
  },
  { label: "Calls alone", detail: "What is hot. The program is not paused for heap dumps", options: [] },
  {
    label: "Threads",
    detail: "Which objects threads share. Far slower, so keep the run short",
    options: ["--threads"],
  },
];

async function chooseFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  const folders = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
  if (folders.length === 0) throw new Error("Open the program's folder first. The command runs there.");
  return folders.length === 1
    ? folders[0]
    : vscode.window.showWorkspaceFolderPick({ placeHolder: "The folder to run the command in" });
}

/** An earlier run stays, to be compared with. */
function unusedFile(folder: string): string {
  for (let number = 1; ; number++) {
    const file = path.join(folder, `oopredict-${number}.recording`);
    if (!existsSync(file)) return file;
  }
}

async function runToEnd(task: vscode.Task): Promise<void> {
  let listener: vscode.Disposable | undefined;
  try {
    const ended = new Promise<void>((resolve) => {
      listener = vscode.tasks.onDidEndTask(({ execution }) => execution.task.name === task.name && resolve());
    });
    await vscode.tasks.executeTask(task);
    await ended;
  } finally {
    listener?.dispose();
  }
}

export function registerRecording(context: vscode.ExtensionContext): void {
  let isRunning = false;

  async function record(): Promise<void> {
    if (!vscode.workspace.isTrusted) throw new Error("Recording runs your program, so it needs a trusted workspace.");
    if (isRunning) throw new Error("A run is being recorded. Wait for it, or stop it with Ctrl+C in its terminal.");
    const folder = await chooseFolder();
    const typed =
      folder &&
      (await vscode.window.showInputBox({
        title: "Record a Run",
        prompt: `The command that runs your program or its tests, in ${folder.name}.`,
        placeHolder: "java -jar target/app.jar, mvn test, ./gradlew run",
        value: context.workspaceState.get<string>(LAST_COMMAND_KEY),
        ignoreFocusOut: true,
      }));
    const command = typed?.trim();
    if (!folder || !command) return;
    await context.workspaceState.update(LAST_COMMAND_KEY, command);
    const kind = await vscode.window.showQuickPick(KINDS, { title: "Record a Run", placeHolder: "What to record" });
    if (!kind) return;

    const output = unusedFile(folder.uri.fsPath);
    const cli = context.asAbsolutePath("server/dist/cli.js");
    const recorder = [process.execPath, cli, "record", ...kind.options, "--output", output, "--"];
    const [program, ...args] = recordingProcess(recorder, command, process.platform);
    // The editor's own Node serves, so none need be installed.
    const options = { cwd: folder.uri.fsPath, env: { ELECTRON_RUN_AS_NODE: "1" } };
    const execution = new vscode.ProcessExecution(program, args, options);
    const task = new vscode.Task(
      { type: "process" },
      folder,
      `Record ${path.basename(output)}`,
      "OOPredictor",
      execution,
      [],
    );
    task.presentationOptions = { echo: false, clear: true };
    isRunning = true;
    await runToEnd(task).finally(() => (isRunning = false));
    if (!existsSync(output)) throw new Error("Nothing was recorded. The task's terminal says why.");
    await vscode.commands.executeCommand(PROFILE_COMMANDS.load, vscode.Uri.file(output));
    await vscode.commands.executeCommand("oopredictor.hotSpots.focus");
    await offerComparison({ command, kind: kind.label, file: output });
  }

  /** Only runs of the same work can be compared. */
  async function offerComparison(run: Run): Promise<void> {
    const last = context.workspaceState.get<Run>(LAST_RUN_KEY);
    await context.workspaceState.update(LAST_RUN_KEY, run);
    if (last?.command !== run.command || last.kind !== run.kind || last.file === run.file || !existsSync(last.file))
      return;
    const question = `See what has changed since the last run, ${path.basename(last.file)}?`;
    if (await vscode.window.showInformationMessage(question, "Compare"))
      await vscode.commands.executeCommand(COMPARE_COMMAND, vscode.Uri.file(last.file), vscode.Uri.file(run.file));
  }

  context.subscriptions.push(vscode.commands.registerCommand(RECORD_RUN_COMMAND, () => record().catch(showError)));
}
