/** Keeps Gradle from leaving a daemon behind with the recorder in it, and from skipping the tests that are to be recorded. */
import { writeFileSync } from "node:fs";
import path from "node:path";

const GRADLE = /^gradlew?(\.bat)?$/i;
/** These outrank gradle.properties, and reach a Gradle that a script starts. */
const PROPERTIES = [
  "-Dorg.gradle.daemon=false",
  // A script's own --daemon outranks the first.
  "-Dorg.gradle.daemon.idletimeout=1000",
  // The cache may keep a test task's environment, with or without the recorder, for the next build.
  "-Dorg.gradle.configuration-cache=false",
];
const RERUN_TESTS = "allprojects { tasks.withType(Test).configureEach { outputs.upToDateWhen { false } } }\n";

export function adaptToGradle(
  command: string[],
  env: NodeJS.ProcessEnv,
  folder: string,
): { command: string[]; env: NodeJS.ProcessEnv } {
  const withoutDaemon = { ...env, GRADLE_OPTS: [env.GRADLE_OPTS ?? [], PROPERTIES].flat().join(" ") };
  const [program, ...args] = command;
  if (!GRADLE.test(path.basename(program))) return { command, env: withoutDaemon };
  const script = path.join(folder, "oopredict.init.gradle");
  writeFileSync(script, RERUN_TESTS);
  return {
    command: [program, "--init-script", script, ...args.filter((arg) => arg !== "--daemon")],
    env: withoutDaemon,
  };
}
