/** Flight recordings. Their format is not public, so the JDK's own `jfr` tool reads them. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { JSONParser } from "@streamparser/json";
import type { Samples } from "../../recording/recording";
import { descriptorParameters, ProfileError, SampleCounter } from "./samples";

export const JFR_MAGIC = "FLR\0";
const PRINT_TOP_FRAMES = ["print", "--json", "--events", "jdk.ExecutionSample", "--stack-depth", "1"];

interface PrintedEvent {
  values: { stackTrace: { frames: { method: PrintedMethod | null }[] } | null };
}

interface PrintedMethod {
  type: { name: string };
  name: string;
  descriptor: string;
}

function jfrTool(): string {
  const name = process.platform === "win32" ? "jfr.exe" : "jfr";
  const inJavaHome = process.env.JAVA_HOME && path.join(process.env.JAVA_HOME, "bin", name);
  return inJavaHome && existsSync(inJavaHome) ? inJavaHome : name;
}

export async function readJfr(file: string): Promise<Samples> {
  if (file.endsWith(".jfr")) return readWithTool(path.resolve(file), file);
  // The tool refuses any other ending.
  const folder = await mkdtemp(path.join(tmpdir(), "oopredict-"));
  try {
    const copy = path.join(folder, "profile.jfr");
    await copyFile(file, copy);
    return await readWithTool(copy, file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function readWithTool(readable: string, file: string): Promise<Samples> {
  const tool = spawn(jfrTool(), [...PRINT_TOP_FRAMES, readable], { stdio: ["ignore", "pipe", "pipe"] });
  try {
    await once(tool, "spawn");
  } catch {
    throw new ProfileError(`Reading ${file} needs the jfr tool of a JDK. Set JAVA_HOME, or put jfr on the PATH.`);
  }

  const counter = new SampleCounter();
  // A sample prints as kilobytes, so each is counted and dropped as it comes.
  const parser = new JSONParser({ paths: ["$.recording.events.*"], keepStack: false });
  parser.onValue = ({ value }) => {
    const method = (value as unknown as PrintedEvent).values.stackTrace?.frames[0]?.method;
    if (!method) return;
    const { type, name, descriptor } = method;
    counter.add({ class: type.name.replaceAll("/", "."), name, parameters: descriptorParameters(descriptor) }, 1);
  };
  let outputError: Error | undefined;
  parser.onError = (error) => (outputError ??= error);
  tool.stdout.on("data", (chunk: Buffer) => parser.isEnded || outputError || parser.write(chunk));

  const [complaint] = await Promise.all([text(tool.stderr), once(tool, "close")]);
  if (tool.exitCode !== 0 || outputError) {
    const reason = complaint.split("\n").find((line) => line.startsWith("jfr ")) ?? outputError?.message ?? complaint;
    throw new ProfileError(`The jfr tool could not read ${file}. Is it complete? ${reason}`.trim());
  }
  return counter.samples(file);
}
