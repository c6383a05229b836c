/** Offsets are HotSpot's: a header of 12 bytes, or 8 if it is compact. JMH's jar is not at hand, as it may not be. */
import { describe, expect, it } from "vitest";
import { changed, findingsIn, underlined } from "../advice/support";
import { analyzeSources } from "../../server/tools/support/analyze";

const IMPORT = "import org.openjdk.jmh.annotations.*;";
const STATE = "@State(Scope.Group) public static class Pair { long seen, bumped; }";
const LINES = `${IMPORT}
public class Lines {
  ${STATE}
  @Benchmark @Group("near") public long look(Pair s) { return s.seen; }
  @Benchmark @Group("near") public void bump(Pair s) { s.bumped++; }
}`;
const pairIn = (source: string | Record<string, string>) =>
  analyzeSources(source).classes.find(({ name }) => name.endsWith("Pair"))!;

describe("the methods of a group", () => {
  it("are threads", () => {
    expect(findingsIn(LINES)).toMatchObject([{ rule: "false-sharing", line: 3 }]);
    expect(findingsIn(LINES)[0].message).toContain(
      "Lines.bump(Pair) in a thread of the benchmark near writes bumped while Lines.look(Pair) in a thread of the benchmark near reads seen.",
    );
  });

  it.for([
    ["a state of the whole benchmark", "Scope.Group", "Scope.Benchmark"],
    ["names in full", IMPORT, "", "@", "@org.openjdk.jmh.annotations."],
    [
      "a constant for a name",
      '"near") public void',
      "NEAR) public void",
      STATE,
      `${STATE} static final String NEAR = "near";`,
    ],
    [
      "a Blackhole",
      "long look(Pair s) { return s.seen; }",
      "void look(Pair s, Blackhole hole) { hole.consume(s.seen); }",
    ],
    [
      "an inherited scope",
      STATE,
      "@State(Scope.Group) static class Base {} static class Pair extends Base { long seen, bumped; }",
    ],
    ["an abstract class", "public class Lines", "class Run extends Lines {} abstract class Lines"],
    [
      "the benchmark as its own state",
      STATE,
      "long seen, bumped;",
      "Pair s",
      "",
      " s.",
      " ",
      "public class",
      "@State(Scope.Group) class",
    ],
    [
      "an object that a setup makes",
      ...[
        STATE,
        "static class Cell { long seen, bumped; } @State(Scope.Group) static class Pair { Cell cell; @Setup public void up() { cell = new Cell(); } }",
      ],
      ...[" s.", " s.cell."],
    ],
  ])("are threads with %s", ([, ...pairs]) =>
    expect(underlined(changed(LINES, ...pairs))).toEqual(["false-sharing bumped"]),
  );

  it.for([
    ["a state for each thread", "Scope.Group", "Scope.Thread"],
    ["two groups", '"near") public void', '"far") public void'],
    ["no group", '@Group("near")', ""],
    ["no thread for one method", "public void", "@GroupThreads(0) public void"],
    ["another library's annotations", IMPORT, "import timing.*;"],
    ["padding", "seen, bumped", "seen, a, b, c, d, e, f, g, bumped"],
  ])("are silent with %s", ([, ...pairs]) => expect(underlined(changed(LINES, ...pairs))).toEqual([]));
});

it("several threads on one method share a state, unless each has its own", () => {
  const source = changed(LINES, '@Group("near")', "@Threads(4)", "Scope.Group", "Scope.Benchmark");
  const evidence = (text: string) => pairIn(text).fields[1].sharing?.evidence;
  expect(evidence(source)).toBe("threads");
  expect(evidence(changed(source, "@Threads(4)", "@Threads(1)"))).toBeUndefined();
  expect(evidence(changed(source, "Scope.Benchmark", "Scope.Thread"))).toBeUndefined();
});

describe("a flag in @Fork", () => {
  const FLAG = '"-XX:-RestrictContended"';
  const CONTENDED = changed(
    LINES,
    "long seen, bumped;",
    "long seen; @jdk.internal.vm.annotation.Contended long bumped;",
  );
  const forked = (options: string, source = CONTENDED) =>
    changed(source, "public class", `@Fork(${options}) public class`);
  const ignored = (source: string | Record<string, string>) =>
    findingsIn(source).filter(({ rule }) => rule === "broken-padding").length;

  it.for([
    ["jvmArgsAppend", forked(`value = 1, jvmArgsAppend = ${FLAG}`)],
    ["a list", forked(`jvmArgs = { "-Xmx1g", ${FLAG} }, warmups = 0`)],
    ["a constant", changed(forked("jvmArgsPrepend = Lines.ON"), "@State", `static final String ON = ${FLAG}; @State`)],
    ["the methods", changed(CONTENDED, "@Benchmark", `@Fork(jvmArgs = ${FLAG}) @Benchmark`)],
    [
      "the class, if the methods set something else",
      changed(forked(`jvmArgs = ${FLAG}`), "@Benchmark", "@Fork(3) @Benchmark"),
    ],
    [
      "a superclass",
      `${changed(CONTENDED, "class Lines", "class Lines extends Base")} @Fork(jvmArgs = ${FLAG}) class Base {}`,
    ],
  ])("counts in %s", ([, source]) => expect(findingsIn(source)).toEqual([]));

  it.for([
    ["there is none", CONTENDED],
    ["a later one undoes it", forked(`jvmArgsAppend = "-XX:+RestrictContended", jvmArgs = ${FLAG}`)],
    ["the methods replace it", changed(forked(`jvmArgs = ${FLAG}`), "@Benchmark", '@Fork(jvmArgs = "-ea") @Benchmark')],
  ])("doesn't count if %s", ([, source]) => expect(ignored(source)).toBe(1));

  it("reaches a state in another file, but no other class there", () => {
    const marked = "{ long seen; @jdk.internal.vm.annotation.Contended long bumped; }";
    const files = {
      "Lines.java": forked(`jvmArgs = ${FLAG}`, changed(LINES, STATE, "")),
      "Pair.java": `${IMPORT} @State(Scope.Group) class Pair ${marked}\nclass Other ${marked}`,
    };
    expect(findingsIn(files)).toMatchObject([{ rule: "broken-padding", class: "Other" }]);
  });

  it("decides the layout that is shown", () => {
    const layoutWith = (flag: string, fields: string) =>
      pairIn(forked(`jvmArgs = "${flag}"`, changed(LINES, "bumped; }", `bumped; ${fields} }`))).layout;
    expect(layoutWith("-XX:+UseCompactObjectHeaders", "")).toMatchObject({ jvm: "JDK 25, compact headers", size: 24 });
    expect(layoutWith("-XX:-UseCompressedOops", "Object a;")!.size).toBe(40);
    expect(layoutWith("-ea", "Object a;")!.size).toBe(32);
  });
});
