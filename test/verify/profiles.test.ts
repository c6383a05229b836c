import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { openProfile } from "../../server/src/profile/load";
import { cliPath, projectRoot, requireJdk, toolOrSkip } from "../../server/tools/support/tools";

const loadProfile = async (file) => (await openProfile(file)).profile;

const folder = mkdtempSync(path.join(tmpdir(), "profiles-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function written(name: string, content: string | Uint8Array) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

describe("collapsed stacks", () => {
  const STACKS = [
    "[main tid=1];shop/Main.main_[i];shop/Index$Node.find_[j] 30",
    "shop.Main.main;shop.Index$Node.find 12",
    "shop/Main.main;shop/Index.<init>_[0];JVM_ArrayCopy;libc.so.6;clear_page.isra.0_[k] 7",
    "shop/Main.main;shop/Index.put([[ILjava/lang/String|J)Lshop/Index|_[1] 5",
    "shop/Main.main;shop/Index.get(Ljava/lang/String;I)V 4",
    "shop/Main.lambda$main$0;void Copy::fill<int, 2>(char const*) 3",
    "start_thread;/usr/lib/libjvm.so;G1ParTask::work 900",
  ];
  const METHODS = [
    { class: "shop.Index$Node", name: "find", count: 42 },
    { class: "shop.Index", name: "<init>", count: 7 },
    { class: "shop.Index", name: "put", parameters: ["int[][]", "java.lang.String", "long"], count: 5 },
    { class: "shop.Index", name: "get", parameters: ["java.lang.String", "int"], count: 4 },
    { class: "shop.Main", name: "lambda$main$0", count: 3 },
  ];

  test.each([
    ["as written", STACKS.join("\n")],
    ["saved on Windows", `\uFEFF\r\n${STACKS.join(" \r\n")}\r\n\r\n`],
  ])("a sample goes to its top Java frame, %s", async (_, text) => {
    expect(await loadProfile(written("stacks.jfr", text))).toEqual({ kind: "samples", methods: METHODS });
  });

  test("lines and bytecode indexes are dropped, and native names with dots are not Java's", async () => {
    const stacks = [
      "shop/Main.main:9_[j];shop/Index.find:31_[i] 20",
      "shop.Main.main@60_[j];shop.Index.find@7_[1] 10",
      "shop/Main.main:9;shop/Index.find:32;clock_gettime@@GLIBC_2.17;[vdso] 3",
      "shop/Index.find;libjvm.so`JVM_NanoTime;libc.so.6`memcpy 2",
      "shop/Index.find;_int_free.cold;inflate.part.0.cold 1",
      "Plain.cold:4_[j] 5",
    ];
    expect((await loadProfile(written("lines.txt", stacks.join("\n")))).methods).toEqual([
      { class: "shop.Index", name: "find", count: 36 },
      { class: "Plain", name: "cold", count: 5 },
    ]);
  });

  test.each([
    ["a line without a count", "a.B.c 1\na.B.c;a.B.d\n", /bad:2: .* whole number/],
    ["no Java frame", "start_thread;run 4\n", /no samples of Java methods/],
    ["an empty file", "", /is empty/],
    ["a flame graph", "<!DOCTYPE html>\n<html>", /not a recording.*\.jfr.*collapsed/],
    ["binary data", new Uint8Array([0xca, 0xfe, 0xba, 0xbe, 0, 0, 32, 49]), /not a recording.*\.jfr.*collapsed/],
  ])("%s is refused", async (_, content, message) => {
    await expect(loadProfile(written("bad", content))).rejects.toThrow(message);
  });
});

test("a missing file and a folder are named", async () => {
  await expect(loadProfile(path.join(folder, "absent"))).rejects.toThrow(/Cannot read .*absent/);
  await expect(loadProfile(folder)).rejects.toThrow(`Cannot read ${folder}`);
});

const jdk = toolOrSkip("Profiles of real runs", () => requireJdk(17));

describe.skipIf(!jdk)("real runs", () => {
  const SPIN = `class Spin {
    static long churn(int[] seeds, String name) {
      long value = name.length();
      for (long i = 0; i < 30_000_000; i++) value = value * 31 + seeds[(int) (i & 1)];
      return value;
    }
    public static void main(String[] args) { System.out.println(churn(new int[2], "x")); }
  }`;
  const flight = path.join(folder, "spin.jfr");

  beforeAll(() => {
    execFileSync(jdk.javac, [
      "-d",
      folder,
      written("Spin.java", SPIN),
      path.join(projectRoot, "test/verify/Shelf.java"),
    ]);
    const options = [
      "-XX:CompileCommand=exclude,Spin::churn",
      `-XX:StartFlightRecording=filename=${flight},settings=profile`,
    ];
    execFileSync(jdk.java, [...options, "-cp", folder, "Spin"]);
  });

  test("a flight recording, whatever its name", async () => {
    vi.stubEnv("JAVA_HOME", jdk.home);
    const profile = await loadProfile(flight);
    expect(profile.kind).toBe("samples");
    expect(profile.methods[0]).toMatchObject({
      class: "Spin",
      name: "churn",
      parameters: ["int[]", "java.lang.String"],
    });
    expect(await loadProfile(written("spin.txt", readFileSync(flight)))).toEqual(profile);
  });

  test("a truncated flight recording", async () => {
    vi.stubEnv("JAVA_HOME", jdk.home);
    const half = written("half.jfr", readFileSync(flight).subarray(0, 5000));
    await expect(loadProfile(half)).rejects.toThrow(/half\.jfr is truncated or damaged/);
  });

  test("no JDK", async () => {
    vi.stubEnv("JAVA_HOME", folder);
    vi.stubEnv("PATH", folder);
    await expect(loadProfile(flight)).rejects.toThrow(/needs a JDK.*JAVA_HOME/);
  });

  test("a recording comes without its traces", async () => {
    const file = path.join(folder, "shelf.txt");
    const command = [cliPath, "record", "--output", file, "--", jdk.java, "-cp", folder, "Shelf"];
    execFileSync(process.execPath, command, { stdio: "pipe" });
    const profile = await loadProfile(file);
    expect(profile.kind).toBe("recording");
    expect(profile.methods.find(({ name }) => name === "count")).toMatchObject({ calls: 20, traces: [] });
  });
});
