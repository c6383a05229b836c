/** An edit to one body redoes that member, drops only what read it, and gives what a fresh start gives. */
import path from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import * as lowering from "../../server/src/flow/lowering";
import { modelOf } from "../../server/src/odds/model";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { FileAnalyzer } from "../../server/src/service/file-analyzer";
import { Queries } from "../../server/src/service/queries";
import { runs } from "./java-methods";

/** Each `$` is a place for a statement. */
const TEMPLATE = `import java.lang.invoke.*;
class T {
  static VarHandle NEXT;
  static { $ }
  T next; Object key; int[] counts; Other other; Runnable task = () -> { $ };
  T() { $ }
  T first() { $ return next; } T second() { $ return first().next; }
  T second(int steps) { $ Runnable r = () -> key = null; r.run(); return second(); }
  Object handled() { $ return NEXT.getAcquire(this); }
  synchronized void walk() { $ for (T t = this; t != null; t = t.first()) counts[0]++; }
  void later() { $ task = () -> { Runnable inner = () -> walk(); $ }; task.run(); }
  class Inner { T own; Object get() { $ return own; } }
  interface View { default Object of(T t) { return t.second().key; } }
  void last() { $ new Object() { Object peek() { $ return key; } }.peek(); }
}`;
const OTHER =
  "class Other { Other link; T owner; Object via() { return owner.second().key; } void idle() { link = null; } }";
const STATEMENTS = [
  "",
  "",
  "\n",
  "key = next;",
  "\n\n next.next = null;",
  "other.link.idle();",
  "missing.field = 1;",
  "counts[1] = counts[2];",
  "Runnable extra = () -> next = null; extra.run();",
  "new Object() { Object held = key; };",
  "synchronized (this) { first(); }",
  "/* oopredict: 90% */ if (key == null) first();",
  "new Thread(this::walk).start();",
  'NEXT = MethodHandles.lookup().findVarHandle(T.class, "next", T.class);',
  'NEXT = MethodHandles.lookup().findVarHandle(T.class, "key", Object.class);',
  "if (",
];
const PLACES = TEMPLATE.split("$").length - 1;
const [FILE, OTHER_FILE] = ["T.java", "Other.java"].map((name) => path.resolve("/in-memory", name));
const model = modelOf();

function start() {
  const sources = [OTHER_FILE, FILE];
  const modules = [{ root: path.dirname(FILE), sources, supportingSources: [], dependencies: [], classpath: [] }];
  const analyzer = new FileAnalyzer({ modules, model: "default", release: 25 }, model);
  const queries = new Queries(DEFAULT_SETTINGS, model, analyzer);
  analyzer.setText(OTHER_FILE, OTHER);
  let isFirst = true;
  return (statements: string[]) => {
    let at = 0;
    analyzer.setText(
      FILE,
      TEMPLATE.replace(/\$/g, () => statements[at++] ?? ""),
    );
    const analyses = sources.slice(isFirst ? 0 : 1).map((file) => analyzer.analyze(file));
    isFirst = false;
    for (const { file, summary, digests } of analyses)
      queries.setSummary(file, { bytes: summary!, digest: digests.summary });
    const { digests, consulted, outline } = analyses.at(-1)!;
    const methods = sources.flatMap((file) => queries.predict(file).methods);
    return { digests, consulted, outline, methods };
  };
}

test("edits in bodies give the bytes and the chains of a fresh start", () => {
  const edit = fc.tuple(fc.nat(PLACES - 1), fc.constantFrom(...STATEMENTS));
  for (const edits of fc.sample(fc.noBias(fc.array(edit, { minLength: 6, maxLength: 6 })), runs(10))) {
    const [type, statements] = [start(), Array<string>(PLACES).fill("")];
    type(statements);
    for (const [place, statement] of edits) {
      statements[place] = statement;
      const result = type(statements);
      // A broken member keeps its last good tree, which a fresh start has not seen.
      if (statements.includes("if (")) statements[place] = "";
      else expect(result).toEqual(start()(statements));
    }
  }
});

test("an edit lowers its own method again, and keeps the chains that don't go through it", () => {
  const type = start();
  const before = type([]).methods;
  const lowered = vi.spyOn(lowering, "buildFlowGraph");
  // In `second()`.
  const after = type(["", "", "", "", "key = null;"]).methods;
  const labels = lowered.mock.calls.map(([{ label }]) => label);
  lowered.mockRestore();
  // Constructors, initialisers and methods with a class in them are always done again.
  expect(labels.filter((label) => /^T\.(?!last)/.test(label))).toEqual(["T.second()"]);
  const kept = after.filter((report) => before.includes(report)).map(({ label }) => label);
  expect(kept).toEqual(expect.arrayContaining(["T.first()", "T.walk()", "T.later()", "Other.idle()"]));
  expect(["T.second()", "T.second(int)", "T.View.of(T)", "Other.via()"].filter((each) => kept.includes(each))).toEqual(
    [],
  );
});
