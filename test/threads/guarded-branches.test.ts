/** A lock orders only the accesses on its own path (JLS 17.4.5). */
import { describe, expect, it } from "vitest";
import { applied, changed, findingsIn } from "../advice/support";
import { flagged, MESSAGE_PASSING } from "./cases";

const WAIT = "synchronized (gate) { if (!finished) gate.wait(50); }";
const PASS = `if (from.available() == 0) { ${WAIT} } else to.write(from.read());`;
const COPIER = `import java.io.*;
class Copier extends Thread {
  private final InputStream from = System.in;
  private final OutputStream to = System.out;
  private final Object gate = new Object();
  private boolean finished;
  private int passes;
  public void run() {
    try {
      while (!finished) { ${PASS} }
    } catch (IOException | InterruptedException e) {}
  }
  void finish() { synchronized (gate) { finished = true; gate.notifyAll(); } }
}`;
const passing = (pass: string) => changed(COPIER, PASS, pass);

describe("a loop on a flag", () => {
  it.for([
    PASS,
    `if (from.available() > 0) { to.write(from.read()); continue; } ${WAIT}`,
    `switch (from.read()) { case 0: ${WAIT} break; case 1: ${WAIT} break; default: to.write(1); }`,
    `try { to.write(from.read()); } catch (EOFException e) { ${WAIT} }`,
    `int next = from.read(); if (next < 0) { ${WAIT} } else to.write(next);`,
  ])("is found if it can go round without its lock: %s", (pass) =>
    expect(flagged(passing(pass))).toEqual(["finished"]),
  );

  it("is found where a getter locks on one branch", () => {
    const getter = "boolean isOver() { if (passes > 0) synchronized (gate) { return finished; } return finished; }";
    const source = changed(
      passing("to.write(1);"),
      "(!finished)",
      "(!isOver())",
      "void finish",
      `${getter} void finish`,
    );
    expect(flagged(source)).toEqual(["finished"]);
    expect(flagged(changed(source, "if (passes > 0)", "", "} return finished;", "}"))).toEqual([]);
  });

  it("is mended by the fix", () => expect(findingsIn(applied(COPIER, findingsIn(COPIER)[0].fix!))).toEqual([]));

  it.for([
    ["on both branches", `if (from.available() == 0) { ${WAIT} } else synchronized (gate) { to.write(1); }`],
    ["after the branches", `if (from.available() > 0) to.write(1); ${WAIT}`],
    ["unless it breaks", `if (from.available() > 0) break; ${WAIT}`],
    ["unless it returns", `if (from.available() == 0) { ${WAIT} } else return;`],
    ["unless it throws", `if (from.available() > 0) throw new IOException(); ${WAIT}`],
    ["in a finally", `try { if (from.available() > 0) continue; } finally { ${WAIT} }`],
    ["at every hundredth pass", `if (++passes % 100 == 0) { ${WAIT} }`],
  ])("is silent if it locks %s", ([, pass]) => expect(flagged(passing(pass))).toEqual([]));

  it("is silent if a local counts the passes between locks", () => {
    const source = changed(
      passing(`if (i % 100 == 0) { ${WAIT} }`),
      "while (!finished)",
      "for (int i = 0; !finished; i++)",
    );
    expect(flagged(source)).toEqual([]);
  });

  it("is silent if the rest of its test locks", () => {
    const more = "synchronized boolean hasMore() { return true; } void finish";
    expect(flagged(changed(passing(""), "(!finished)", "(!finished && hasMore())", "void finish", more))).toEqual([]);
  });

  it("is silent if only the guarded read can end it", () => {
    const pass = "if (from.available() == 0) synchronized (gate) { if (finished) break; }";
    expect(flagged(changed(passing(pass), "while (!finished)", "while (true)"))).toEqual([]);
  });
});

describe("message passing", () => {
  const [SEND, RECEIVE] = ["data = 42; ready = true;", "return ready ? data : -1;"];
  const locked = (code: string) => `synchronized (this) { ${code} }`;
  const passed = (send: string, receive: string) =>
    flagged(changed(MESSAGE_PASSING, SEND, send, RECEIVE, receive, "int data;", "int data; boolean safe;"));

  it("is found if the reader or the writer locks on one branch only", () => {
    expect(passed(locked(SEND), `if (safe) ${locked(RECEIVE)} ${RECEIVE}`)).toEqual(["ready"]);
    expect(passed(`if (!safe) { ${SEND} } else ${locked(SEND)}`, locked(RECEIVE))).toEqual(["ready"]);
  });

  it("is silent if both branches lock", () => {
    expect(passed(locked(SEND), `if (safe) ${locked(RECEIVE)} ${locked(RECEIVE)}`)).toEqual([]);
  });
});
