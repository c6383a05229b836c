/** A real Gradle, whose project asks for a daemon and for its caches. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readRecording } from "../../server/src/profile/recordings/read";
import { fetchLibrary } from "../../server/tools/support/libraries";
import { requireFromCondaForge, toolOrSkip } from "../../server/tools/support/tools";
import { jdks, methodOf, recordCommand, run, scratchFolder, writeSource } from "./support";

const folder = scratchFolder();
const gradle =
  jdks.length > 0 &&
  process.platform !== "win32" &&
  toolOrSkip("Recording Gradle", () => requireFromCondaForge("gradle=9.3.1", "bin/gradle"));

function isAlive(pid: number) {
  return /^[^Z]/.test(run(["ps", "-o", "stat=", "-p", String(pid)]).stdout.trim());
}

it.skipIf(!gradle)("records tests that are up to date, and leaves no daemon", { timeout: 300_000 }, async () => {
  const { jar, dependencies } = fetchLibrary({ coordinates: "junit:junit:4.13.2" });
  const files = {
    "settings.gradle": "rootProject.name = 'app'",
    "gradle.properties": "org.gradle.daemon=true\norg.gradle.caching=true\n",
    "build.gradle": `plugins { id 'java' }
      dependencies { testImplementation files(${JSON.stringify([jar, ...dependencies])}) }
      file('daemon.pid').text = ProcessHandle.current().pid()`,
    "src/test/java/app/BoxTest.java": "package app; public class BoxTest { @org.junit.Test public void opens() {} }",
  };
  for (const [name, text] of Object.entries(files)) writeSource(folder, name, text);
  const env = { ...process.env, JAVA_HOME: jdks[0].home, GRADLE_USER_HOME: path.join(folder, "home") };
  onTestFinished(() => void run([gradle, "--stop"], { cwd: folder, env }));

  for (const name of ["first.recording", "again.recording"]) {
    const command = recordCommand(name, [gradle, "--offline", "--quiet", "test"], ["--include", "app"]);
    const { status, stderr } = run(command, { cwd: folder, env });
    expect(status, stderr).toBe(0);
    expect(stderr).toMatch(new RegExp(`(^|\\n)oopredict: recorded 2 methods in ${name}\\n$`));
    const recording = readRecording(path.join(folder, name));
    expect(recording.partial).toBe(false);
    expect(methodOf(recording, "app.BoxTest.opens").calls).toBe(1);
    const daemon = Number(readFileSync(path.join(folder, "daemon.pid"), "utf8"));
    await expect.poll(() => isAlive(daemon), { timeout: 20_000 }).toBe(false);
  }
});
