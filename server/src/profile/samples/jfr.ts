/**
 * Flight recordings. Their format is not public, so a small program reads them through the JDK's API. The `jfr` tool
 * would print gigabytes to reach the Java frames below async-profiler's native ones.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { JDK_SIGNATURES } from "../../host/installation";
import type { Samples } from "../recording";
import { isFile } from "../../host/files";
import { descriptorParameters, ProfileError, SampleCounter } from "./samples";

export const JFR_MAGIC = "FLR\0";
const READER = path.join(path.dirname(JDK_SIGNATURES), "TopFrames.java");

/** A JRE or Java 8 in JAVA_HOME can't run a source file. */
function javaLauncher(): string {
  const [java, javac] = process.platform === "win32" ? ["java.exe", "javac.exe"] : ["java", "javac"];
  const home = process.env.JAVA_HOME;
  const isUsable = home && isFile(path.join(home, "bin", javac)) && isFile(path.join(home, "lib/modules"));
  return isUsable ? path.join(home, "bin", java) : java;
}

async function runReader(file: string): Promise<string> {
  // The default class path is the current folder, which may hold the user's code.
  const options = ["-XX:TieredStopAtLevel=1", "-cp", path.dirname(READER)];
  const java = spawn(javaLauncher(), [...options, READER, path.resolve(file)], { stdio: ["ignore", "pipe", "pipe"] });
  const needsJdk = `Reading ${file} needs a JDK, 11 or later. Set JAVA_HOME, or put its java on the PATH.`;
  try {
    await once(java, "spawn");
  } catch {
    throw new ProfileError(needsJdk);
  }
  const [output, complaint] = await Promise.all([text(java.stdout), text(java.stderr), once(java, "close")]);
  if (java.exitCode === 0) return output;
  const reason = complaint.split(/\r?\n/).find((line) => line && !line.includes("Picked up "));
  throw new ProfileError(reason ? `${needsJdk} This one said: ${reason}` : needsJdk);
}

export async function readJfr(file: string): Promise<Samples> {
  const counter = new SampleCounter();
  // Other lines are the JVM's own, if the environment turns on its logging.
  for (const line of (await runReader(file)).split(/\r?\n/)) {
    const [kind, ...values] = line.split("\t");
    if (kind === "damaged") throw new ProfileError(`${file} is truncated or damaged: ${values[0]}`);
    if (kind !== "samples") continue;
    const [count, className, name, descriptor] = values;
    counter.add({ class: className, name, parameters: descriptorParameters(descriptor) }, Number(count));
  }
  return counter.samples(file);
}
