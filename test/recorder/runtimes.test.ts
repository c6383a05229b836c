/** A JVM that can't take the recorder runs without it, and is named. */
import { execFileSync } from "node:child_process";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { RECORDER_JAR } from "../../server/src/host/installation";
import { requireProgram, requireFromCondaForge, toolOrSkip } from "../../server/tools/support/tools";
import { compile, jdks, methodOf, record, recordCommand, run } from "./support";
import { scratchFolder, writeSource } from "./support";

const folder = scratchFolder();
/** Prints its arguments, or starts those after "fork" as a command. */
const STARTS = `import java.util.*;
  public class Starts {
    public static void main(String[] args) throws Exception {
      List<String> words = Arrays.asList(args);
      if (!args[0].equals("fork")) System.out.println(words);
      else System.exit(new ProcessBuilder(words.subList(1, args.length)).inheritIO().start().waitFor());
    }
  }`;
const starts = (java: string, ...args: string[]) => [java, "-cp", folder, "Starts", ...args];

describe.skipIf(process.platform === "win32").for(jdks.slice(0, 1))("beside JDK $version", (jdk) => {
  const java8 = toolOrSkip("Recording beside Java 8", () => requireFromCondaForge("openjdk=8", "bin/java"));
  const hasFallback =
    process.platform === "linux" && toolOrSkip("Forks", () => requireProgram("cc", "apt-get install gcc"));
  const image = path.join(folder, "image");
  const imageJava = path.join(image, "bin/java");

  beforeAll(() => {
    compile(jdk, folder, [writeSource(folder, "Starts.java", STARTS)], 8);
    execFileSync(path.join(jdk.home, "bin/jlink"), ["--add-modules", "java.base", "--output", image]);
  });

  it.skipIf(!java8)("a Java 8 fork", () => {
    const { result, messages, recording } = record(folder, starts(jdk.java, "fork", ...starts(java8, "ran")));
    expect(result).toEqual({ status: 0, stdout: "[ran]\n", stderr: "" });
    expect(messages).toMatch(/openjdk-8.* ran unrecorded: it is Java 1\.8/);
    expect(methodOf(recording, "Starts.main").calls).toBe(1);
  });

  it.skipIf(!java8)("Java 8 with the bare agent", () => {
    const [java, ...args] = starts(java8, "ran");
    expect(run([java, `-javaagent:${RECORDER_JAR}`, ...args], { cwd: folder })).toEqual({
      status: 0,
      stdout: "[ran]\n",
      stderr: expect.stringMatching(/^oopredict: not recording: it is Java 1\.8/),
    });
  });

  it("an image without java.instrument, as the command", () => {
    const { stdout, stderr } = run(recordCommand(path.join(folder, "none.recording"), starts(imageJava, "ran")));
    expect(stdout).toBe("[ran]\n");
    expect(stderr).toMatch(/image ran unrecorded: it lacks the module java\.instrument\n.*nothing was recorded/);
  });

  it.skipIf(!hasFallback)("such an image, started by a script of a JVM", () => {
    const script = ["sh", "-c", 'exec "$@"', "sh", ...starts(imageJava, "a b", "", "c")];
    const { result, messages, recording } = record(folder, starts(jdk.java, "fork", ...script));
    expect(result).toEqual({ status: 0, stdout: "[a b, , c]\n", stderr: "" });
    expect(messages).toContain("image/bin/java ran unrecorded: it lacks the module java.instrument");
    expect(methodOf(recording, "Starts.main").calls).toBe(1);
  });
});
