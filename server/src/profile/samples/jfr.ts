/**
 * Flight recordings. Their format is not public, so a small program reads them through the JDK's API. The `jfr` tool
 * would print gigabytes to reach the Java frames below async-profiler's native ones.
 */
import { JDK_SIGNATURES } from "../../host/installation";
import type { Samples } from "../recording";
import { isFile } from "../../host/files";
import { path } from "../../host/paths";
import { environment, IS_WINDOWS, runProgram } from "../../host/system";
import { descriptorParameters, ProfileError, SampleCounter } from "./samples";

export const JFR_MAGIC = "FLR\0";
const READER = path.join(path.dirname(JDK_SIGNATURES), "TopFrames.java");

/** A JRE or Java 8 in JAVA_HOME can't run a source file. */
function javaLauncher(): string {
  const [java, javac] = IS_WINDOWS ? ["java.exe", "javac.exe"] : ["java", "javac"];
  const home = environment.JAVA_HOME;
  const isUsable = home && isFile(path.join(home, "bin", javac)) && isFile(path.join(home, "lib/modules"));
  return isUsable ? path.join(home, "bin", java) : java;
}

async function runReader(file: string): Promise<string> {
  // The default class path is the current folder, which may hold the user's code.
  const options = ["-XX:TieredStopAtLevel=1", "-cp", path.dirname(READER)];
  const java = await runProgram(javaLauncher(), [...options, READER, path.resolve(file)]);
  const needsJdk = `Reading ${file} needs a JDK, 11 or later. Set JAVA_HOME, or put its java on the PATH.`;
  if (java?.exitCode === 0) return java.stdout;
  const reason = java?.stderr.split(/\r?\n/).find((line) => line && !line.includes("Picked up "));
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
