/** `oopredict record` and the bare agent: files, forks and signals. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, it } from "vitest";
import { lineReplacer } from "../../server/src/cli/record-process";
import { RECORDER_JAR } from "../../server/src/host/installation";
import { readRecording } from "../../server/src/profile/recordings/read";
import { cliPath } from "../../server/tools/support/tools";
import { compile, jdks, methodOf, program, record, recordCommand, run, scratchFolder } from "./support";
import { tracesOf, writeSource } from "./support";

const folder = scratchFolder();
const inFolder = (name: string) => path.join(folder, name);

it("drops the JVM's notice even when it arrives in pieces", async () => {
  const pieces = ["one\nPicked", " up\r\ntwo\nPicked up\nPick", "les\nPick"].map((piece) => Buffer.from(piece));
  expect(await text(Readable.from(pieces).pipe(lineReplacer("Picked up", undefined)))).toBe("one\ntwo\nPickles\nPick");
});

it("says what is missing in a build without the recorder", () => {
  const cli = inFolder("bare/server/dist/cli.js");
  cpSync(cliPath, cli);
  const { status, stderr } = run([process.execPath, cli, "record", "--", "java"]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/no recorder.*JDK.*Maven/) });
});

describe.for(jdks.slice(0, 1))("on JDK $version", (jdk) => {
  const java = (...args: string[]) => [jdk.java, "-cp", folder, ...args];
  const agent = (file: string, more = "") => `-javaagent:${RECORDER_JAR}=output=${file.replaceAll(",", "%2C")}${more}`;
  const start = ([command, ...args]: string[]) => spawn(command, args, { stdio: ["ignore", "pipe", "ignore"] });

  beforeAll(() => {
    const launcher = `package org.codehaus.plexus.classworlds.launcher;
      public class Launcher {
        public static void main(String[] args) throws Exception { new ProcessBuilder(args).start().waitFor(); }
      }`;
    compile(jdk, folder, [
      ...["Forks", "Waits", "Awkward", "Recovers"].map(program),
      writeSource(folder, "Launcher.java", launcher),
    ]);
  });

  const expectBothForks = (recording: ReturnType<typeof readRecording>) => {
    expect(methodOf(recording, "Forks.go")).toMatchObject({ calls: 1000 });
    expect(methodOf(recording, "Forks.go").events[0]).toMatchObject({ taken: 100, notTaken: 900 });
    expect(Object.fromEntries(recording.fields.flatMap((f) => (f.kind ? [] : [[f.name, f.writes]])))).toEqual({
      left: 900,
      right: 100,
    });
    const traces = tracesOf(recording, "Forks.go");
    expect(traces).toHaveLength(100);
    // 10 are expected, with a standard deviation of 2.8.
    expect(traces.filter((trace) => trace === "right= return").length).toSatisfy((n: number) => n > 1 && n < 20);
  };

  it("merges the JVMs that a command forks", () => {
    const { result, recording, messages } = record(folder, java("Forks"));
    expect(result).toEqual({ status: 0, stdout: "0\n0\n", stderr: "" });
    expect(messages).toContain("from 3 JVMs");
    expectBothForks(recording);
  });

  it("leaves out Maven's own JVM", () => {
    const command = java("org.codehaus.plexus.classworlds.launcher.Launcher", ...java("Forks", "left"));
    const { recording } = record(folder, command);
    expect(new Set(recording.methods.map((method) => method.class))).toEqual(new Set(["Forks"]));
  });

  it("keeps the parts of all JVMs that give the bare agent one file", async () => {
    const file = inFolder("shared.recording");
    await Promise.all(["left", "right"].map((side) => once(start(java(agent(file), "Forks", side)), "exit")));
    expectBothForks(readRecording(file));
  });

  it("leaves the last snapshot of a killed run", async () => {
    const file = inFolder("killed.recording");
    const child = start(java(agent(file, ",snapshot=0.05"), "Waits"));
    try {
      const traces = () => tracesOf(readRecording(file), "Waits.prepare");
      await expect.poll(traces, { timeout: 50_000 }).toEqual(["state= return"]);
    } finally {
      child.kill("SIGKILL");
    }
    await once(child, "exit");
    expect(readRecording(file).partial).toBe(true);
    expect(tracesOf(readRecording(file), "Waits.main")).toEqual(["state= cut"]);
  });

  it("goes on with its snapshots after the program has recovered from a full heap", async () => {
    const file = inFolder("full.recording");
    const child = start(java("-Xmx16m", "-XX:+UseSerialGC", agent(file, ",snapshot=0.2"), "Recovers", "1000"));
    try {
      await once(child.stdout, "data");
      await expect.poll(() => methodOf(readRecording(file), "Recovers.afterwards").calls, { timeout: 20_000 }).toBe(1);
    } finally {
      child.kill("SIGKILL");
    }
  });

  it.skipIf(process.platform === "win32")("passes a signal on, and saves what ran until then", async () => {
    const file = inFolder("stopped.recording");
    const child = start(recordCommand(file, java("Waits")));
    await once(child.stdout, "data");
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([143, null]);
    expect(readRecording(file).partial).toBe(false);
    expect(methodOf(readRecording(file), "Waits.prepare").calls).toBe(1);
  });

  it("keeps an earlier recording when the command fails, and replaces it when it succeeds", () => {
    const file = inFolder("kept.recording");
    run(recordCommand(file, java("Forks", "left")));
    const before = readFileSync(file);
    expect(run(recordCommand(file, ["no-such-program"])).stderr).toBe("oopredict: no-such-program was not found.\n");
    expect(run(recordCommand(file, java("NoSuchClass"))).stderr).toContain("nothing was recorded");
    expect(run(recordCommand(file, java("Awkward", "exit"))).status).toBe(7);
    expect(readFileSync(file)).toEqual(before);
    expect(methodOf(readRecording(inFolder("kept.failed.recording")), "Awkward.main").calls).toBe(1);
    run(recordCommand(file, java("Forks", "right")));
    expect(methodOf(readRecording(file), "Forks.go").calls).toBe(100);
  });

  it("never overwrites a file that is not a recording", () => {
    const file = inFolder("notes.txt");
    writeFileSync(file, "my notes");
    const refused = run(recordCommand(file, java("Forks")));
    expect(refused).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("is not a recording") });
    const bare = run(java(agent(file), "Forks", "left"));
    expect(bare).toMatchObject({ status: 0, stderr: expect.stringContaining("oopredict: not recording") });
    expect(readFileSync(file, "utf8")).toBe("my notes");
  });

  it.skipIf(process.platform === "win32")("keeps the order of output and errors that go to one file", () => {
    const log = inFolder("both.log");
    const script = "for (let i = 0; i < 200; i++) require('fs').writeSync(1 + (i % 2), `${i},`)";
    const descriptor = openSync(log, "w");
    run(recordCommand(inFolder("log.recording"), [process.execPath, "-e", script]), {
      stdio: [0, descriptor, descriptor],
    });
    closeSync(descriptor);
    expect(readFileSync(log, "utf8")).toContain(Array.from({ length: 200 }, (_, i) => i).join());
  });

  it("fails when the command starts no JVM", () => {
    const file = inFolder("none.recording");
    const { status, stderr } = run(recordCommand(file, [process.execPath, "--version"]));
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("nothing was recorded") });
    expect(existsSync(file)).toBe(false);
  });

  it("works from a folder with spaces, and keeps the user's own JAVA_TOOL_OPTIONS", () => {
    const dist = inFolder("my tools/server/dist");
    for (const file of [cliPath, RECORDER_JAR]) cpSync(file, path.join(dist, path.basename(file)));
    const env = { ...process.env, JAVA_TOOL_OPTIONS: "-Dmine=1", TMPDIR: folder };
    const command = [process.execPath, path.join(dist, "cli.js"), "record", "--", ...java("Forks", "left")];
    expect(run(command, { env, cwd: folder }).stderr).toBe(
      "Picked up JAVA_TOOL_OPTIONS: -Dmine=1\noopredict: recorded 3 methods in oopredict.recording\n",
    );
  });
});
