/** A real run decides what is hot and what is numerous. */
import path from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../fixtures/workspace";
import { compile, jdks, record } from "../recorder/support";
import { underlined } from "./support";

// `Tick` is in no collection and `Meter` holds a thread, so the sources suggest that only `Rare` and `Idle` are numerous.
const SOURCE = `import java.util.*;
import java.util.concurrent.atomic.*;

public class T {
  static class Rare { private final AtomicLong rare = new AtomicLong(); }
  static class Idle { private final AtomicLong idle = new AtomicLong(); }
  static class Tick { private final AtomicLong tick = new AtomicLong(); }
  static class Meter { private final AtomicLong meter = new AtomicLong(); Thread owner; }

  final List<Rare> rares = new ArrayList<>();
  final List<Idle> idles = new ArrayList<>();
  final List<Meter> meters = new ArrayList<>();

  void run(boolean useIdle) {
    for (int i = 0; i < 10; i++) rares.add(new Rare());
    for (int i = 0; i < 2000; i++) { idles.add(new Idle()); meters.add(new Meter()); new Tick().tick.get(); }
    for (int i = 0; i < 500; i++) for (Rare each : rares) each.rare.get();
    for (int i = 0; i < 5; i++) for (Meter each : meters) each.meter.get();
    if (useIdle) visitIdle();
  }

  void visitIdle() { for (Idle each : idles) each.idle.get(); }

  public static void main(String[] args) { new T().run(false); }
}`;

describe.each(jdks.slice(0, 1))("recorded on JDK $version", (jdk) => {
  test("a recording dismisses what is rare or cold, and ranks the rest by its counts", () => {
    expect(underlined(SOURCE).sort()).toEqual(["inline-object idle", "inline-object rare"]);
    const { root } = temporaryFolder({ "T.java": SOURCE });
    compile(jdk, root, [path.join(root, "T.java")], 17);
    const { recording } = record(root, [jdk.java, "-cp", root, "T"]);
    expect(underlined(SOURCE, {}, { kind: "recording", ...recording })).toEqual([
      "inline-object meter",
      "inline-object tick",
    ]);
  });
});
