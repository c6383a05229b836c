/** Offsets are HotSpot's: a header of 12 bytes, so the first long is at 16. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { readRecording } from "../../server/src/profile/recordings/read";
import { changed, findingsIn, underlined } from "../advice/support";
import { analyzeSources } from "../../server/tools/support/analyze";
import { cliPath, requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { COUNTERS, RING } from "./cases";

const jdk = toolOrSkip("False sharing against a JVM", () => requireJdk(17));
const folder = mkdtempSync(path.join(tmpdir(), "oopredict-threads-"));
afterAll(() => rmSync(folder, { recursive: true }));

const bytes = (count: number) => `byte ${Array.from({ length: count }, (_, index) => `p${index}`).join(", ")};`;
const padded = (count: number) =>
  changed(COUNTERS, "volatile long left;", "", "class Counters", "class Counters extends Pad") +
  `class Left { volatile long left; } class Pad extends Left { ${bytes(count)} }`;

describe("two counters", () => {
  it("are found once, with both threads and both offsets", () => {
    expect(findingsIn(COUNTERS).map(({ message }) => message)).toEqual([
      "left (offset 16) and right (offset 24) share a cache line in 88% of objects on JDK 25. " +
        "Counters.countLeft() in the thread started at T.java:13 writes left while " +
        "Counters.countRight() in the thread started at T.java:14 writes right. " +
        "Move left into a superclass, and put a class of 64 byte fields between that and Counters: the two are then 72 bytes apart.",
    ]);
  });

  it("are found where one is only read", () => {
    const source = changed(COUNTERS, "i++) right++;", "i++) if (right < 0) return;");
    expect(underlined(source)).toEqual(["false-sharing left"]);
  });

  it.for([
    ["the advised padding", () => padded(64)],
    ["a common lock", () => changed(COUNTERS, "void count", "synchronized void count")],
    ["a join", () => changed(COUNTERS, "first.start();", "first.start(); first.join();")],
    ["an object each", () => changed(COUNTERS, "counters::countRight", "new Counters()::countRight")],
    ["no thread", () => changed(COUNTERS, ".start()", ".run()")],
    ["no loop", () => changed(COUNTERS, "for (int i = 0; i < 100_000; i++)", "")],
    [
      "a slow loop",
      () =>
        changed(
          COUNTERS,
          "left++;",
          "{ left++; System.out.println(); }",
          "right++;",
          "{ right++; System.out.println(); }",
        ),
    ],
    [
      "both threads on both",
      () => changed(COUNTERS, "left++;", "left += right++;", "i++) right++;", "i++) right += left++;"),
    ],
    ["a line between them", () => changed(COUNTERS, "long left;", "long left, a, b, c, d, e, f, g;")],
  ] as const)("are silent with %s", ([, twin]) => expect(underlined(twin())).toEqual([]));
});

describe("the two ends of a queue", () => {
  it("are found, through a handle too", () => expect(underlined(RING)).toEqual(["false-sharing tail"]));

  it("are silent under one lock, and with no sign of threads", () => {
    expect(
      underlined(changed(RING, "public boolean", "synchronized boolean", "public Object", "synchronized Object")),
    ).toEqual([]);
    expect(
      underlined(
        changed(
          RING,
          "volatile ",
          "",
          "(long) HEAD.getAcquire(this)",
          "head",
          "HEAD.setRelease(this, at + 1)",
          "head = at + 1",
        ),
      ),
    ).toEqual([]);
  });
});

describe("a field that is spun on, beside an inherited one that is fought over", () => {
  const source = `import java.util.concurrent.atomic.*;
    class Link {
      static final AtomicReferenceFieldUpdater<Link, Link> NEXT = AtomicReferenceFieldUpdater.newUpdater(Link.class, Link.class, "next");
      volatile Link next;
    }
    class Waiter extends Link {
      volatile int state;
      void await() { for (;;) { if (state == 1) { state = 2; return; } Thread.onSpinWait(); } }
    }
    class Line {
      volatile Link last;
      void add(Link link) { for (;;) { Link end = last; if (Link.NEXT.compareAndSet(end, null, link)) break; } last = link; }
    }`;

  it("is found, and the padding goes between the two classes", () => {
    expect(underlined(source)).toEqual(["false-sharing state"]);
    // `next` takes 12 to 16, and the padding 16 to 80.
    expect(findingsIn(source)[0].message).toMatch(
      /64 byte fields between Waiter and its superclass: the two are then 68 bytes apart/,
    );
  });

  it("is silent behind padding", () => {
    const twin = changed(
      source,
      "class Waiter extends Link",
      `class Pad extends Link { ${bytes(64)} } class Waiter extends Pad`,
    );
    expect(underlined(twin).filter((each) => each.startsWith("false-sharing"))).toEqual([]);
  });
});

const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: folder, stdio: "pipe" });

it.skipIf(!jdk)("the advised padding parts the fields by as much as it says, in a running JVM", () => {
  const probe = `class Probe { public static void main(String[] args) throws Exception {
    var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    var unsafe = (sun.misc.Unsafe) field.get(null);
    System.out.print(unsafe.objectFieldOffset(Counters.class.getDeclaredField("right"))
      - unsafe.objectFieldOffset(Left.class.getDeclaredField("left")));
  } }`;
  const [, count, distance] = /(\d+) byte fields.* (\d+) bytes apart/.exec(
    findingsIn(COUNTERS, { jvm: "17" })[0].message,
  )!;
  writeFileSync(path.join(folder, "Probe.java"), probe + changed(padded(Number(count)), "public class", "class"));
  expect(run(jdk!.java, "Probe.java").toString()).toBe(distance);
});

describe.skipIf(!jdk)("a recording", () => {
  // The threads take turns of `stride` steps, which the analysis can't know.
  const source = changed(
    COUNTERS,
    ...["100_000", "200", "left++;", "{ await(0); left++; STEP.incrementAndGet(); }"],
    ...["right++;", "{ await(1); right++; STEP.incrementAndGet(); }", "volatile long right;"],
    `volatile long right;
     static final java.util.concurrent.atomic.AtomicInteger STEP = new java.util.concurrent.atomic.AtomicInteger();
     static final int STRIDE = Integer.getInteger("stride");
     static void await(int turn) { while (STEP.get() / STRIDE % 2 != turn) Thread.yield(); }`,
  );
  const recorded = (stride: number) => {
    writeFileSync(path.join(folder, "Counters.java"), source);
    run(jdk!.javac, "Counters.java");
    const java = [jdk!.java, `-Dstride=${stride}`, "-cp", ".", "Counters"];
    run(process.execPath, cliPath, "record", "--threads", "--output", "run.recording", "--", ...java);
    return analyzeSources(
      { "Counters.java": source },
      {},
      { kind: "recording", ...readRecording(path.join(folder, "run.recording")) },
    );
  };

  it("confirms it when the threads alternate", () => {
    const { findings, classes } = recorded(1);
    expect(findings()).toMatchObject([
      { message: expect.stringMatching(/recording confirms it, with (39|40)\d crossings/) },
    ]);
    // The main thread reads both at the end.
    expect(classes[0].fields.map(({ sharing }) => sharing?.recorded)).toEqual([true, true]);
  });

  it("dismisses it when one runs after the other", () => {
    expect(underlined(source)).toEqual(["false-sharing left"]);
    expect(recorded(200).findings()).toEqual([]);
  });
});
