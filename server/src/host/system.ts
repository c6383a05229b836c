/** The user's environment, other programs, and the event loop. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export { isDeepStrictEqual } from "node:util";
export { homedir } from "node:os";
export { setImmediate as yieldToEvents } from "node:timers/promises";

export const environment: Record<string, string | undefined> = process.env;
export const IS_WINDOWS: boolean = process.platform === "win32";

/** Nothing if it can't be started. */
export async function runProgram(
  program: string,
  args: string[],
): Promise<{ exitCode: number | null; stdout: string; stderr: string } | undefined> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  try {
    await once(child, "spawn");
  } catch {
    return undefined;
  }
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { exitCode: child.exitCode, stdout, stderr };
}
