/** Passes on the signals that were sent to us alone. One from a terminal has reached the whole process group. */
import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { isRunning } from "../host/temporary";

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const ANSWER = "done";

/**
 * Node doesn't tell who sent a signal, so a second process of the group reports those that it gets. A shell runs its
 * traps before its next command, so by the time it answers a line, it has reported every earlier signal.
 */
const OBSERVER = `
${SIGNALS.map((signal) => `trap 'echo ${signal}; trapped=1' ${signal.slice("SIG".length)}`).join("\n")}
while :; do
  trapped=
  if read -r line; then echo ${ANSWER}; elif [ -z "$trapped" ]; then exit; fi
done`;

/** Returns a function that ends the forwarding. Signals are ignored from then on, so that the run is saved. */
export function forwardSignals(child: ChildProcess): () => void {
  // On Windows the console tells the child itself, and `kill` would end it before it could save.
  if (process.platform === "win32") {
    for (const signal of SIGNALS) process.on(signal, () => {});
    return () => {};
  }

  const observer = spawn("/bin/sh", ["-c", OBSERVER], { stdio: ["pipe", "pipe", "ignore"], env: {} });
  const sentToGroup: string[] = [];
  const undecided: NodeJS.Signals[] = [];
  const decide = (signal: NodeJS.Signals): void => {
    const index = sentToGroup.indexOf(signal);
    if (index >= 0) sentToGroup.splice(index, 1);
    // A command such as `timeout` leaves our group for one of its own.
    if (index < 0 || isRunning(-child.pid!)) child.kill(signal);
  };
  let isObserved = true;
  const loseObserver = (): void => {
    isObserved = false;
    undecided.splice(0).forEach(decide);
  };
  observer.on("error", loseObserver).on("close", loseObserver).stdin.on("error", loseObserver);
  createInterface(observer.stdout).on("line", (line) => {
    if (line === ANSWER) undecided.splice(0, 1).forEach(decide);
    else sentToGroup.push(line);
  });
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (!isObserved) return decide(signal);
      undecided.push(signal);
      observer.stdin.write("\n");
    });
  }
  return () => void observer.stdin.end();
}
