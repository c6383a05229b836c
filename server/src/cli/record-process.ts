/** Runs the command that is recorded, with its own input, output, signals and exit code. */
import { once } from "node:events";
import { fstatSync } from "node:fs";
import { constants } from "node:os";
import { type Readable, Transform } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import spawn from "cross-spawn";
import { forwardSignals } from "./record-signals";
import { UsageError } from "./terminal";

const IS_WINDOWS = process.platform === "win32";
/** A daemon that the command leaves behind keeps the pipe open for good. */
const DRAIN_MS = 250;
const HOLD_MS = 50;

const notice = (options: string): string => `Picked up JAVA_TOOL_OPTIONS: ${options}`;

/** Replaces a line wherever it appears. Other output, such as a prompt with no line end, passes at once. */
export function lineReplacer(line: string, replacement: string | undefined): Transform {
  // Latin-1 maps bytes to characters one to one, so output in any encoding passes unharmed.
  const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
  const variants = ["\n", "\r\n"].map((end) => ({
    from: asBytes(line + end),
    to: replacement === undefined ? "" : asBytes(replacement + end),
  }));
  let held = "";
  let timer: NodeJS.Timeout | undefined;
  const release = (stream: Transform, length: number): void => {
    if (length > 0) stream.push(Buffer.from(held.slice(0, length), "latin1"));
    held = held.slice(length);
  };
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      clearTimeout(timer);
      held = variants.reduce((text, { from, to }) => text.split(from).join(to), held + chunk.toString("latin1"));
      let undecided = Math.max(0, held.length - variants[1].from.length);
      while (!variants[1].from.startsWith(held.slice(undecided))) undecided++;
      release(this, undecided);
      if (held) timer = setTimeout(() => release(this, held.length), HOLD_MS);
      done();
    },
    flush(done): void {
      clearTimeout(timer);
      release(this, held.length);
      done();
    },
  });
}

/** After `> log 2>&1`, both streams go through the filter together, and so stay in order. */
function keepingOrder(command: string[]): string[] {
  if (IS_WINDOWS || process.stdout.isTTY) return command;
  const [out, error] = [fstatSync(1), fstatSync(2)];
  const sameFile = out.ino !== 0 && out.ino === error.ino && out.dev === error.dev;
  return sameFile ? ["/bin/sh", "-c", 'exec "$@" >&2', "oopredict", ...command] : command;
}

/** Returns the command's exit code, or what a shell would give for the signal that ended it. `ours` are lines to hide. */
export async function runCommand(command: string[], env: NodeJS.ProcessEnv, ours: string[] = []): Promise<number> {
  const [program = "", ...args] = keepingOrder(command);
  const child = spawn(program, args, { stdio: ["inherit", "inherit", "pipe"], env });
  const stopForwarding = forwardSignals(child);
  const stderr = child.stderr!;
  const inherited = process.env.JAVA_TOOL_OPTIONS;
  const filter = lineReplacer(notice(env.JAVA_TOOL_OPTIONS ?? ""), inherited ? notice(inherited) : undefined);
  const earlier = ours.reduce((stream: Readable, line) => stream.pipe(lineReplacer(line, undefined)), stderr);
  earlier.pipe(filter).pipe(process.stderr, { end: false });
  let canShow = true;
  // The command learns that its reader has gone. A full disk must not hold it up.
  process.stderr.once("error", ({ code }: NodeJS.ErrnoException) => {
    if (code === "EPIPE") stderr.destroy();
    filter.unpipe().resume();
    canShow = false;
  });

  try {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    const drained = finished(filter);
    do await Promise.race([drained, delay(DRAIN_MS, undefined, { ref: false })]);
    while (canShow && !filter.readableEnded && (filter.readableLength > 0 || process.stderr.writableNeedDrain));
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(code === "ENOENT" ? `${program} was not found.` : `${program} can't be run: ${message}`);
  } finally {
    stderr.destroy();
    stopForwarding();
  }
}
