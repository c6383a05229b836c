import { expect, onTestFinished, test } from "vitest";
import { WORKER_SCRIPT } from "../../server/src/host/installation";
import { Results } from "../../server/src/service/class-reports";
import { Analyst } from "../../server/src/service/worker-client";
import { wordsOf } from "../chains/describe";
import { SETTINGS, temporaryFolder } from "../fixtures/workspace";

test.each(["process.exit(1)", 'throw new Error("Out of luck")'])("%s loses only the file at hand", async (death) => {
  const script = temporaryFolder().write(
    "worker.cjs",
    `const { parentPort } = require("node:worker_threads");
    const listen = parentPort.on.bind(parentPort);
    parentPort.on = (event, work) => listen(event, (job) => { if (job.args[0] === "fatal") ${death}; work(job); });
    require(${JSON.stringify(WORKER_SCRIPT)});`,
  );
  const documents = new Map([
    ["before", "class Before { Object before = null; }"],
    ["fatal", "class Fatal {}"],
    ["after", "class After { Object after = null; }"],
  ]);
  const results = new Results();
  const analyst = new Analyst({ configuration: { modules: [], settings: SETTINGS }, documents, results }, { script });
  onTestFinished(() => analyst.stop());

  const analyses = await Promise.all([...documents.keys()].map((file) => analyst.analyze(file)));
  expect(analyses.flatMap(({ outline }) => outline.problems)).toMatchObject([
    { file: "fatal", kind: "internal", message: expect.stringContaining("worker thread ended") },
  ]);
  for (const analysis of analyses) results.accept(analysis);
  for (const file of ["before", "after"]) {
    const { result } = await analyst.ask("predict", file, 0, 1);
    expect(result?.methods.map(wordsOf)).toEqual([`${file}=`]);
  }
});
