import { readdirSync, truncateSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { trimCache } from "../../server/src/host/cache";
import * as chains from "../../server/src/predict/predict";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { ProgramReport, withReport } from "../../server/src/service/report";
import { PADDING, startInProcess, startSession, temporaryFolder } from "../fixtures/workspace";

function emptyCache() {
  const cache = temporaryFolder();
  vi.stubEnv("OOPREDICT_CACHE_DIR", cache.root);
  return cache;
}

const options = { settings: DEFAULT_SETTINGS, startThread: startInProcess, workers: 1 };

test("an interrupted run keeps what it had done, and the editor starts from it", async () => {
  emptyCache();
  const { root } = temporaryFolder(PADDING);
  const onProgress = (done) => done === 70 && void report.service.dispose();
  const report = new ProgramReport([root], { ...options, onProgress });
  await report.index();

  const { session } = startSession([root], DEFAULT_SETTINGS, { startThread: startInProcess, useCache: true });
  await session.finishIndexing();
  expect(session.health()).toMatchObject({ files: 100, parsedFiles: 30 });
});

test("after an edit, the ranking predicts only the methods whose chains go through it", async () => {
  emptyCache();
  const list = (step) => `class List { List next, down;
    List step() { return ${step}; }
    List other() { return down.down.down; } }`;
  const { root, write } = temporaryFolder({
    "List.java": list("next"),
    "User.java": `class User { List list;
      void walk() { for (List at = list; at != null; at = at.step()); }
      Object peek() { return list.other().next; } }`,
  });
  const ranked = (useCache) =>
    withReport([root], { ...options, useCache }, (report) => report.index().then(() => report.hotSpots()));
  const before = await ranked(true);
  write("List.java", list("down.next"));
  const predict = vi.spyOn(chains, "predict");
  const after = await ranked(true);
  const names = predict.mock.calls.map(([, { heading }]) => heading.name);
  predict.mockRestore();
  expect(names.sort()).toEqual(["step", "walk"]);
  expect(after).not.toEqual(before);
  expect(after).toEqual(await ranked(false));
});

test("loading a profile parses no file again", async () => {
  const { root, at } = temporaryFolder({
    "A.java": "class A { A next; A get() { return next; } }",
    "run.collapsed": "A.get 7\n",
  });
  const { session } = startSession([root], DEFAULT_SETTINGS, { startThread: startInProcess });
  session.setText(at("A.java"), "class A { A next; A get() { return next; } }");
  await session.finishIndexing();
  const { parsedFiles } = session.health();
  await session.setProfiles([at("run.collapsed")]);
  const { methods } = await session.report(at("A.java"));
  expect(methods.find(({ name }) => name === "get").measured).toEqual({ status: "sampled", count: 7 });
  expect(session.health().parsedFiles).toBe(parsedFiles);
});

test("past 1 GB the oldest entries go, and nothing else", () => {
  const { root, write } = emptyCache();
  ["old.oopredict-cache", "middle.oopredict-cache", "new.oopredict-cache", "other"].forEach((name, age) => {
    // Sparse, so it takes no room.
    truncateSync(write(name, ""), 400e6);
    utimesSync(path.join(root, name), age + 1, age + 1);
  });
  trimCache();
  expect(readdirSync(root).sort()).toEqual(["middle.oopredict-cache", "new.oopredict-cache", "other"]);
});
