/** A document that is edited all day must not keep its earlier versions. */
import { types } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { startInProcess, startSession, temporaryFolder } from "../fixtures/workspace";

const FILE = "untitled:Untitled-1";
const METHODS = 300;
const EDITS = 60;

function liveBytes() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed;
}

test.each([
  ["go round a few methods", () => ""],
  ["break and mend a method", (edit) => `void half() { n = 1${edit % 2 ? " +" : ";"} }`],
  ["now and then change a declaration", (edit) => `int g${Math.floor(edit / 5)};`],
])("edits that %s leave nothing behind", async (_, lastMember) => {
  const { session } = startSession([], DEFAULT_SETTINGS, { startThread: startInProcess });
  const numbers = new Array(METHODS).fill(0);
  const method = (number: number, at: number) =>
    `T m${at}(T p) { Runnable r = () -> f${at} = p; r.run(); return n > ${number} ? p.f${at} : this; } T f${at};`;
  const type = async () => {
    for (let edit = 0; edit < EDITS; edit++) {
      numbers[edit % 3]++;
      session.setText(FILE, `class T { int n;\n${numbers.map(method).join("\n")}\n${lastMember(edit)}\n}`);
      const report = await session.method(FILE, ({ methods }) => methods.find(({ name }) => name === `m${edit % 3}`));
      expect(report!.conditions[0].text).toBe(`n > ${numbers[edit % 3]}`);
    }
    return liveBytes();
  };
  const warm = await type();
  // A version has 600 methods and lambdas, and nothing that tells of one takes less than 50 bytes.
  expect(((await type()) - warm) / EDITS).toBeLessThan(2 * METHODS * 50);
});

// The collector doesn't see the size of shared memory, so only a forced collection would free it in time.
test("only a closed file's summary is in shared memory", async () => {
  const { root, at } = temporaryFolder({ "Open.java": "class Open {}", "Closed.java": "class Closed {}" });
  const { session } = startSession([root], DEFAULT_SETTINGS, { startThread: startInProcess });
  session.setText(at("Open.java"), "class Open { int n; }");
  await session.finishIndexing();
  const isShared = (name) => types.isSharedArrayBuffer(session.workspace.analyses.get(at(name))!.summary!.buffer);
  expect([isShared("Open.java"), isShared("Closed.java")]).toEqual([false, true]);
});
