/** Results go to standard output; progress and messages to standard error. */
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import path from "node:path";
import { plain } from "../present/methods";
import type { Stage } from "../service/report";

/** The user can put it right, so it is shown without a stack. */
export class UsageError extends Error {}

const QUIET_MS = 1_000;
const EVERY_MS = { terminal: 100, log: 5_000 };
const CHUNK = 1 << 16;
const STDOUT = 1;

/** Shows nothing for a short run. A terminal gets one line that is rewritten, and a log a line now and then. */
export function progressMeter(): (done: number, total: number, stage: Stage) => void {
  const { stderr } = process;
  let due = Date.now() + QUIET_MS;
  /** The total that a log last showed of each stage under way. Its last line must not look as if work had stopped. */
  const logged = new Map<Stage, number>();
  const lineOf = (done: number, total: number, stage: Stage): string =>
    stage === "Read" || stage === "Replayed"
      ? `${stage} ${done}% of the ${stage === "Read" ? "heap" : "recording"}`
      : `${stage} ${done} of ${total} files`;
  return (done, total, stage) => {
    if (done === total) {
      const all = logged.get(stage);
      logged.delete(stage);
      due = Math.max(due, Date.now() + QUIET_MS);
      if (stderr.isTTY) stderr.write("\r\x1b[K");
      else if (all !== undefined) stderr.write(`${lineOf(all, all, stage)}\n`);
      return;
    }
    if (Date.now() < due) return;
    due = Date.now() + (stderr.isTTY ? EVERY_MS.terminal : EVERY_MS.log);
    logged.set(stage, total);
    stderr.write(stderr.isTTY ? `\r${lineOf(done, total, stage)}` : `${lineOf(done, total, stage)}\n`);
  };
}

export function outputFailure({ message }: Error): string {
  return `the output is incomplete: ${message}`;
}

/** Returns whether there is room for more. Node's own stream for a file takes a write that is cut short for a whole. */
export function writeOutput(piece: string | Uint8Array): boolean {
  if (process.stdout instanceof Socket) return process.stdout.write(piece);
  try {
    writeFileSync(STDOUT, piece);
    return true;
  } catch (error) {
    throw new UsageError(outputFailure(error as Error));
  }
}

export async function print(pieces: AsyncIterable<string | Uint8Array> | (string | Uint8Array)[]): Promise<void> {
  let buffer = "";
  for await (const piece of pieces) {
    if (typeof piece === "string" && (buffer += piece).length < CHUNK) continue;
    let hasRoom = writeOutput(buffer);
    if (typeof piece !== "string") hasRoom = writeOutput(piece);
    if (!hasRoom) await once(process.stdout, "drain");
    buffer = "";
  }
  writeOutput(buffer);
}

export function say(message: string): void {
  console.error(`oopredict: ${plain(message)}`);
}

export function shortPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith("..") ? file : relative;
}
