import { expect, onTestFinished, test } from "vitest";
import { WORKER_SCRIPT } from "../../server/src/installation";
import { Analyst } from "../../server/src/workspace/workers/analyst";
import { wordsOf } from "../chains/describe";
import { SETTINGS, temporaryFolder } from "../fixtures/workspace";

test.each(["process.exit(1)", 'throw new Error("Out of luck")'])("%s loses only the file at hand", async (death) => {
  const script = temporaryFolder().write(
    "worker.cjs",
    `const { parentPort } = require("node:worker_threads");
    const answer = parentPort.postMessage.bind(parentPort);
    parentPort.postMessage = (analysis) => { if (analysis.report.file === "fatal") ${death}; answer(analysis); };
    require(${JSON.stringify(WORKER_SCRIPT)});`,
  );
  const files = ["before", "fatal", "after"];
  const documents = new Map(files.map((file) => [file, `class T { Object ${file} = null; }`]));
  const analyst = new Analyst({ configuration: { modules: [], settings: SETTINGS }, documents }, script);
  onTestFinished(() => analyst.stop());

  const reports = await Promise.all(files.map(async (file) => (await analyst.analyze(file, "editor")).report));
  expect(reports.map(({ methods }) => methods.map(wordsOf))).toEqual([["before="], [], ["after="]]);
  expect(reports.flatMap(({ problems }) => problems)).toMatchObject([
    { file: "fatal", kind: "internal", message: expect.stringContaining("worker thread ended") },
  ]);
});
