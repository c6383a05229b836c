/** A finished run is never lost, and nothing else is left behind. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { RECORDER_JAR } from "../../server/src/host/installation";
import { readRecording } from "../../server/src/profile/recordings/read";
import { temporaryFolder } from "../fixtures/workspace";
import { compile, jdks, methodOf, program, recordCommand, run, scratchFolder, writeSource } from "./support";

const classes = scratchFolder();

describe.skipIf(process.platform === "win32").for(jdks.slice(0, 1))("on JDK $version", (jdk) => {
  const JAVA = '"$JAVA" Forks left';

  /** A folder to run shell scripts in, with a temporary folder of its own. */
  function place() {
    const cwd = path.join(classes, String(readdirSync(classes).length));
    const tmp = path.join(cwd, "tmp");
    mkdirSync(tmp, { recursive: true });
    const options = { cwd, env: { ...process.env, TMPDIR: tmp, JAVA: jdk.java, CLASSPATH: classes } };
    const record = (output: string, script: string, more = {}) =>
      run(recordCommand(output, ["sh", "-c", script]), { ...options, ...more });
    const callsIn = (file: string) => methodOf(readRecording(path.resolve(cwd, file)), "Forks.go").calls;
    return { cwd, tmp, options, record, callsIn };
  }

  beforeAll(() => {
    const cleans = `public class Cleans {
      public static void main(String[] args) { System.out.println(new java.io.File("target").delete()); }
    }`;
    compile(jdk, classes, [program("Forks"), writeSource(classes, "Cleans.java", cleans)]);
  });

  it("makes the output's folder again if the command removed it", () => {
    const { cwd, tmp, record, callsIn } = place();
    mkdirSync(path.join(cwd, "target/runs"), { recursive: true });
    expect(record("target/runs/a.recording", `rm -r target; ${JAVA}`).status).toBe(0);
    expect(callsIn("target/runs/a.recording")).toBe(900);
    expect(readdirSync(tmp)).toEqual([]);
  });

  it("so does the bare agent", () => {
    const { cwd, options } = place();
    mkdirSync(path.join(cwd, "target"));
    const result = run([jdk.java, `-javaagent:${RECORDER_JAR}=output=target/a.recording`, "Cleans"], options);
    expect(result).toEqual({ status: 0, stdout: "true\n", stderr: "" });
    expect(methodOf(readRecording(path.join(cwd, "target/a.recording")), "Cleans.main").calls).toBe(1);
  });

  it.for([1, 2])("keeps a run of %i JVMs that can't be saved, also past the next run, and says where", (jvms) => {
    const { cwd, record, callsIn } = place();
    mkdirSync(path.join(cwd, "out"));
    const { status, stderr } = record("out/a.recording", `${`${JAVA};`.repeat(jvms)} rmdir out; touch out`);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^oopredict: could not save out\/a\.recording: .*\noopredict: the run is kept in .*\n$/);
    record("next.recording", "true");
    expect(callsIn(/kept in (.*)/.exec(stderr)[1])).toBe(900 * jvms);
  });

  it("keeps each JVM's part if there is no room to merge them", () => {
    const { cwd, options, callsIn } = place();
    // Only the soft limit is set, so that the JVMs can lift it.
    const command = recordCommand("a.recording", ["sh", "-c", `ulimit -S -f unlimited; ${JAVA}; ${JAVA}`]);
    const { status, stderr } = run(["sh", "-c", 'ulimit -S -f 0; exec "$@"', "sh", ...command], options);
    expect(status).toBe(1);
    const kept = /kept in (.*), as one recording for each JVM/.exec(stderr)[1];
    expect(readdirSync(kept).map((name) => callsIn(path.join(kept, name)))).toEqual([900, 900]);
    expect(readdirSync(cwd)).toEqual(["tmp"]);
  });

  it.skipIf(process.platform !== "linux")("saves the run even if its messages can't be written", () => {
    const { record, callsIn } = place();
    const full = openSync("/dev/full", "w");
    const { status } = record("a.recording", `seq 100000 >&2; ${JAVA}`, { stdio: ["ignore", "ignore", full] });
    closeSync(full);
    expect(status).toBe(0);
    expect(callsIn("a.recording")).toBe(900);
  });

  it("refuses an output below a file in one line, before the run", () => {
    const { cwd, record } = place();
    writeSource(cwd, "File.java", "");
    expect(record("File.java/x", "echo ran")).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^oopredict: .*File\.java is not a folder that can be written to\.\n$/),
    });
  });

  it("clears the temporary folder of a killed run, but not of one that is running", async () => {
    const { tmp, options, record } = place();
    const [node, ...args] = recordCommand("a.recording", ["sh", "-c", "echo ready; exec cat"]);
    const child = spawn(node, args, options);
    await once(child.stdout, "data");
    record("b.recording", "true");
    expect(readdirSync(tmp)).toHaveLength(1);
    child.kill("SIGKILL");
    await once(child, "exit");
    child.stdin.destroy();
    record("b.recording", "true");
    expect(readdirSync(tmp)).toEqual([]);
  });

  it("the bare agent leaves no temporary file when a write fails, and clears a killed JVM's", () => {
    const { root, at } = temporaryFolder({ "1f.recording.tmp": "left", "notes.tmp": "the user's" });
    for (const name of readdirSync(root)) utimesSync(at(name), 0, 0);
    const java = [jdk.java, "-XX:-UsePerfData", `-javaagent:${RECORDER_JAR}=output=.`, "-cp", classes, "Forks", "left"];
    const env = { ...process.env, LC_ALL: "C.UTF-8" };
    const { status, stderr } = run(["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", ...java], { cwd: root, env });
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining("could not write the recording") });
    expect(readdirSync(root)).toEqual(["notes.tmp"]);
  });
});
