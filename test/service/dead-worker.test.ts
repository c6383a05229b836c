import { expect, test } from "vitest";
import { WORKER_SCRIPT } from "../../server/src/host/installation";
import { startThread } from "../../server/src/host/workers";
import { wordsOf } from "../chains/describe";
import { SETTINGS, startSession, temporaryFolder } from "../fixtures/workspace";

test.each(["process.exit(1)", 'throw new Error("Out of luck")'])("%s loses only the file at hand", async (death) => {
  const script = temporaryFolder().write(
    "worker.cjs",
    `require("node:worker_threads").parentPort.on("message", ({ a: [job] }) => { if (job.args[0] === "fatal") ${death}; });
    require(${JSON.stringify(WORKER_SCRIPT)});`,
  );
  const { session } = startSession([], SETTINGS, { startThread: () => startThread(script) });
  session.setText("before", "class Before { Object before = null; }");
  session.setText("fatal", "class Fatal {}");
  session.setText("after", "class After { Object after = null; }");

  const [before, fatal, after] = await Promise.all(["before", "fatal", "after"].map((file) => session.report(file)));
  expect(fatal!.problems).toMatchObject([
    { kind: "internal", message: expect.stringContaining("worker thread ended") },
  ]);
  expect([before, after].map((report) => report!.methods.map(wordsOf))).toEqual([["before="], ["after="]]);
});
