/** What the recorder measures, against values worked out by hand from the programs. */
import { beforeAll, describe, expect, it } from "vitest";
import type { Recording } from "../../server/src/profile/recording";
import { affinityOf, compile, jdks, methodOf, program, record, scratchFolder, tracesOf } from "./support";

describe.for(jdks)("on JDK $version", (jdk) => {
  const folder = scratchFolder();
  const recorded = (name: string) => {
    const { result, recording } = record(folder, [jdk.java, "-cp", folder, name]);
    expect(result).toMatchObject({ status: 0, stderr: "" });
    return recording;
  };
  beforeAll(() => {
    compile(jdk, folder, ["Counted", "Memory", "Near", "Phases", "Threads", "Turns"].map(program));
    compile(jdk, folder, [program("Traced")], 8);
  });

  describe("counts", () => {
    let recording: Recording;
    const events = (name: string, kind: string) => methodOf(recording, name).events.filter((e) => e.kind === kind);
    beforeAll(() => void (recording = recorded("Counted")));

    it("counts each field under the class that declares it", () => {
      const counts = recording.fields
        .filter((f) => !f.kind)
        .map((f) => `${f.class} ${f.type} ${f.name}: ${f.reads} ${f.writes}`);
      expect(counts.sort()).toEqual([
        "Counted$Base Counted$Node head: 5 3",
        "Counted$Node Counted$Node next: 6 3",
        "Counted$Node java.lang.String label: 4 0",
        "Counted$Node long weight: 6 3",
        "java.util.AbstractList int modCount: 1 0",
      ]);
    });

    it("counts both ways of each jump", () => {
      expect(methodOf(recording, "Counted$Chain.heavy").calls).toBe(2);
      expect(events("Counted$Chain.heavy", "jump")).toEqual([
        { line: 33, kind: "jump", test: "null", taken: 2, notTaken: 6 },
        { line: 34, kind: "jump", test: "<=", taken: 2, notTaken: 4 },
        { line: 34, kind: "jump", test: "nonnull", taken: 0, notTaken: 4 },
      ]);
      expect(events("Counted.fail", "jump")).toMatchObject([{ test: "<=", constant: -300, taken: 1, notTaken: 2 }]);
    });

    it("tells a switch's jump from falling into its case", () => {
      expect(events("Counted.classify", "switch")).toEqual([
        { line: 51, kind: "switch", counts: [3, 1, 2], default: 2 },
      ]);
    });

    it("counts a virtual call's receivers", () => {
      expect(methodOf(recording, "Counted.main").events.find((e) => "name" in e && e.name === "sides")).toMatchObject({
        class: "Counted$Shape",
        count: 3,
        receivers: [
          { class: "Counted$Square", count: 2 },
          { class: "Counted$$Lambda", count: 1 },
        ],
      });
    });

    it("does not count what an exception skips", () => {
      expect(events("Counted.afterFailure", "call")).toEqual([
        { line: 67, kind: "call", class: "Counted", name: "fail", count: 3 },
        { line: 68, kind: "call", class: "java.lang.Math", name: "abs", count: 1 },
      ]);
    });

    it("lists methods that never ran, and marks bridges but not lambdas as generated", () => {
      expect(methodOf(recording, "Counted.never")).toMatchObject({
        parameters: ["Counted$Node[][]", "int"],
        codeSize: 11,
        calls: 0,
        traces: [],
      });
      expect(recording.methods.filter((method) => method.generated).map((method) => method.name)).toEqual(["get"]);
      expect(methodOf(recording, "Counted.lambda$main$0").calls).toBe(1);
      expect(tracesOf(recording, "Counted$Square.sides")).toEqual(["return", "return"]);
    });
  });

  describe("traces", () => {
    let recording: Recording;
    beforeAll(() => void (recording = recorded("Traced")));

    it.for([
      ["callees and no primitives", "Traced.outer", ["b a= a c= return"], ["a= a c= return"]],
      ["recursion", "Traced.depth", ["next next next return", "next return"], ["next next return", "next return"]],
      ["a throw", "Traced.thrower", ["b= throw"], ["b= throw"]],
      ["a catch", "Traced.catcher", ["b= c= return"], ["c= return"]],
      ["a call that initialises a class", "Traced.initialises", ["a= return"], ["a= return"]],
      ["the initialiser itself", "Traced$Lazy.<clinit>", ["c return"], ["c return"]],
      ["a call that loads a class", "Traced.loads", ["a= return"], ["a= return"]],
      ["an accessor", "Traced$Inner.peek", ["this$0 secret return"], ["this$0 secret return"]],
      ["a put before super()", "Traced$Inner.<init>", ["this$0= return"], ["this$0= return"]],
      [
        "a super() that throws",
        "Traced$Child.<init>",
        ["a inParent= inChild= return", "cut"],
        ["a inChild= return", "a throw"],
      ],
      [
        "the caller of a super() that throws",
        "Traced.constructs",
        ["a inParent= b= return", "a inParent= inChild= return"],
        ["b= return", "return"],
      ],
      ["own steps after the cut", "Traced.spin", [`${"b ".repeat(256)}cut`], ["a= return"]],
      ["a long call", "Traced.longLoop", [`${"c= ".repeat(256)}cut`], [`${"c= ".repeat(256)}cut`]],
      ["a call that never ends", "Traced.exits", ["b= cut"], ["b= cut"]],
    ] as const)("follows %s", ([, method, steps, own]) => {
      expect(tracesOf(recording, method)).toEqual(steps);
      expect(tracesOf(recording, method, "own")).toEqual(own);
    });

    it("keeps 100 of many calls", () => {
      expect(methodOf(recording, "Traced.getB").calls).toBe(1001);
      expect(tracesOf(recording, "Traced.getB")).toEqual(Array(100).fill("b return"));
    });
  });

  describe("statics and elements", () => {
    let recording: Recording;
    beforeAll(() => void (recording = recorded("Memory")));
    const add = "slots size size= NONE java.lang.Object[]= made made=";

    it.for([
      ["Memory.addTwice", [`${add} ${add} last= return`]],
      ["Memory.kinds", ["byte[]= java.lang.Object[] long[] char[] return"]],
      ["Memory.fills", ["int[] int[] int[]= int[]= return"]],
      ["Memory.switches", ["int[] return", "return"]],
      ["Memory.clears", [`${"int[]= ".repeat(256)}cut`]],
    ] as const)("traces all memory in %s", ([method, steps]) => {
      expect(tracesOf(recording, method, "steps", true)).toEqual(steps);
    });

    it("keeps own steps apart, and reference fields whole", () => {
      expect(tracesOf(recording, "Memory.addTwice", "own", true)).toEqual(["last= return"]);
      expect(tracesOf(recording, "Memory.addTwice")).toEqual(["slots slots last= return"]);
      expect(tracesOf(recording, "Memory.clears")).toEqual(["last= return"]);
    });

    it("counts a static under the class or interface that declares it", () => {
      const named = (name: string) => recording.fields.filter((field) => field.name === name);
      expect(named("NONE")).toMatchObject([{ class: "Memory$Limits", kind: "static", reads: 2, writes: 1 }]);
      expect(named("made")).toMatchObject([{ class: "Memory$Base", kind: "static", reads: 2, writes: 2 }]);
    });

    it("leaves them out of affinity", () => {
      // The instance fields are: slots, then (slots size size) twice, last, last.
      expect(affinityOf(recording)).toEqual({ "size slots": 12, "last slots": 5, "last size": 8 });
    });
  });

  it("pairs a class's fields that are at most 7 accesses apart", () => {
    // The accesses are: a b a x x x x x c d.
    expect(affinityOf(recorded("Near"))).toEqual({ "a b": 2, "b c": 1, "a c": 1, "a d": 1, "c d": 1 });
  });

  it("samples a long run evenly", () => {
    const recording = recorded("Phases");
    expect(methodOf(recording, "Phases.step").events[0]).toMatchObject({ taken: 3_000_000, notTaken: 1_000_000 });
    const traces = tracesOf(recording, "Phases.step");
    const early = traces.filter((trace) => trace === "early= return").length;
    expect(traces.slice(early)).toEqual(Array(100 - early).fill("late= late= return"));
    // 25 are expected, with a standard deviation of 4.3.
    expect(early).toBeGreaterThan(12);
    expect(early).toBeLessThan(38);
    // In "early q p" repeated, each p has 5 q's within reach. In "late late s r" each r has 4 s's.
    const affinity = affinityOf(recording);
    expect(affinity["p q"] / 5_000_000).toBeCloseTo(1, 1);
    expect(affinity["r s"] / 12_000_000).toBeCloseTo(1, 1);
  });

  it("keeps threads apart, and finds the field that they share", () => {
    const recording = recorded("Threads");
    expect(methodOf(recording, "Threads.add").calls).toBe(200_000);
    expect(methodOf(recording, "Threads.work").traces).toHaveLength(100);
    expect(new Set(tracesOf(recording, "Threads.work"))).toEqual(
      new Set(["left= left= left= return", "right= right= right= return"]),
    );
    expect(recording.fields.filter((field) => field.writtenByThreads).map((field) => field.name)).toEqual(["shared"]);
    expect(affinityOf(recording)).not.toHaveProperty("left right");
    expect(recording.threads).toBeUndefined();
  });

  it("with --threads, finds what one thread writes and another reads, and counts crossings", () => {
    const { result, recording } = record(folder, [jdk.java, "-cp", folder, "Turns"], ["--threads"]);
    expect(result.status).toBe(0);
    const { uses, crossings } = recording.threads!;
    const nameOf = (field: number) => recording.fields[field].name;
    expect(Object.fromEntries(uses.map(({ field, use }) => [nameOf(field), use]))).toEqual({
      message: "shared",
      theirs: "shared",
      byHandle: "shared",
      byUpdater: "shared",
      byOffset: "shared",
      own: "written",
      mine: "written",
      fixed: "read",
    });
    // In each of 20 rounds main writes `mine`, then a new thread writes `theirs`. Main's first turn follows nothing.
    const counts = crossings.map(({ written, used, count }) => `${nameOf(written)} ${nameOf(used)} ${count}`);
    expect(counts.sort()).toEqual(["mine theirs 20", "theirs mine 19"]);
  });
});
