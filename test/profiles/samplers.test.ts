/** What real samplers write. The JDK's `jfr` tool says how many samples there are. */
import { execFileSync } from "node:child_process";
import path from "node:path";
import AdmZip from "adm-zip";
import { describe, expect, test } from "vitest";
import { openProfile } from "../../server/src/profile/load";
import { scratchFolder } from "../recorder/support";
import { fetchLibrary } from "../../server/tools/support/libraries";
import { type Jdk, requireJdk, toolOrSkip } from "../../server/tools/support/tools";

const loadProfile = async (file) => (await openProfile(file)).profile;

const folder = scratchFolder();
const isLinux = process.platform === "linux";

async function sample(jdk: Jdk, name: string, option: string) {
  execFileSync(jdk.javac, ["-d", folder, path.join(import.meta.dirname, "Sampled.java")]);
  execFileSync(jdk.java, [option, "Sampled"], { cwd: folder, stdio: "pipe" });
  const file = path.join(folder, name);
  const { methods } = await loadProfile(file);
  const countOf = (method: string) => methods.find((each) => `${each.class}.${each.name}` === method)?.count ?? 0;
  /** The samples whose stack has a frame that matches. */
  const printed = (event: string, frame: RegExp) =>
    execFileSync(path.join(jdk.home, "bin/jfr"), ["print", "--events", event, "--stack-depth", "99", file], {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    })
      .split(`${event} {`)
      .filter((text) => frame.test(text)).length;
  return { countOf, printed, inClock: countOf("Sampled.clock") + countOf("java.lang.System.nanoTime") };
}

/** At first `clock` also calls the class loader, which may take a few of its samples. */
function expectNearlyAll(counted: number, printed: number) {
  expect(printed).toBeGreaterThan(20);
  expect(counted).toBeLessThanOrEqual(printed);
  expect(counted).toBeGreaterThan(0.9 * printed);
}

const jdk17 = isLinux && toolOrSkip("async-profiler", () => requireJdk(17));

describe.skipIf(!jdk17)("async-profiler", () => {
  function agent(options: string) {
    const { jar } = fetchLibrary({ coordinates: "tools.profiler:async-profiler:4.1" });
    new AdmZip(jar).extractEntryTo(`linux-${process.arch}/libasyncProfiler.so`, folder, false, true);
    return `-agentpath:${path.join(folder, "libasyncProfiler.so")}=start,interval=5ms,${options}`;
  }

  test("samples in native code go to the Java method below", async () => {
    const { inClock, printed } = await sample(jdk17, "cpu.jfr", agent("event=itimer,file=cpu.jfr"));
    expectNearlyAll(inClock, printed("jdk.ExecutionSample", /Sampled\.clock/));
  });

  test("a wall clock counts the threads that run, and not those that wait", async () => {
    const { inClock, countOf, printed } = await sample(jdk17, "wall.jfr", agent("event=wall,file=wall.jfr"));
    expectNearlyAll(
      inClock,
      printed("profiler.WallClockSample", /STATE_RUNNABLE[^]*Sampled\.clock|Sampled\.clock[^]*STATE_RUNNABLE/),
    );
    expect(printed("profiler.WallClockSample", /Sampled\.blocked/)).toBeGreaterThan(0);
    // It waits as long as `clock` runs, but a few samples may catch it on its way in.
    expect(countOf("Sampled.blocked")).toBeLessThan(0.1 * inClock);
  });
});

const jdk25 = isLinux && toolOrSkip("CPU-time samples", () => requireJdk(25));

test.skipIf(!jdk25)("JDK 25's CPU-time samples count, and execution samples beside them don't", async () => {
  const option =
    "-XX:StartFlightRecording=filename=time.jfr,jdk.CPUTimeSample#enabled=true,jdk.CPUTimeSample#throttle=5ms";
  const { inClock, printed } = await sample(jdk25, "time.jfr", option);
  expectNearlyAll(inClock, printed("jdk.CPUTimeSample", /Sampled\.clock/));
});
