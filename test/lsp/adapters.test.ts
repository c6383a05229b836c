/** The parts of the server whose cases are awkward to reach through a whole session. */
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readConfiguration } from "../../server/src/lsp/configuration";
import { fileOf } from "../../server/src/lsp/convert";
import { markupFor } from "../../server/src/lsp/markup";
import { createIndexingProgress } from "../../server/src/lsp/progress";
import { changedPaths } from "../../server/src/lsp/watched-files";
import { DEFAULT_SETTINGS, MAX_DEPTH } from "../../server/src/protocol/settings";
import { folderWith, uriOf } from "./client";

test("every spelling of a URI is the same file", () => {
  expect(fileOf("file:///c%3A/a%20b/%C3%B6.java")).toBe(fileOf("file:///C:/a b/ö.java"));
  expect(fileOf("git:/a/A.java?x")).toBe("git:/a/A.java?x");
});

test("users' text stays text in Markdown", () => {
  const { text, code } = markupFor({}, true);
  expect(text("List<a_b> [x](command:y) $(z)")).toBe("List\\<a\\_b\\> \\[x\\](command:y) \\$(z)");
  expect(code("c == '`'\n  || b")).toBe("`` c == '`' || b ``");
});

test("wrong settings take their defaults", () => {
  expect(readConfiguration([], { fields: 3, model: "best", depth: -1, classpath: "a.jar" }).settings).toEqual(
    DEFAULT_SETTINGS,
  );
  expect(readConfiguration(["remote://host/a"], null)).toMatchObject({ roots: [], settings: DEFAULT_SETTINGS });
});

test("the depth is a whole number within its limit", () => {
  const depths = [0, MAX_DEPTH, 1.5, "3", 1000].map((depth) => readConfiguration([], { depth }).settings.depth);
  expect(depths).toEqual([0, MAX_DEPTH, ...Array(3).fill(DEFAULT_SETTINGS.depth)]);
});

test("a relative class path entry is looked up in each folder", () => {
  const [first, second] = [folderWith({}), folderWith({ "lib/a.jar": "" })];
  const classpath = ["lib/a.jar", "missing.jar", path.resolve("/b.jar"), 7];
  expect(readConfiguration([uriOf(first), uriOf(second)], { classpath }).settings.classpath).toEqual([
    path.join(second, "lib/a.jar"),
    path.join(first, "missing.jar"),
    path.resolve("/b.jar"),
  ]);
});

test("build output and Git's own files are not changes", () => {
  const folder = folderWith({ "v1.0/notes.txt": "" });
  const events = (type, ...names) => names.map((name) => ({ uri: uriOf(folder, name), type }));
  const paths = changedPaths([
    ...events(1, "v1.0", "v1.0/notes.txt", "A.java", "A.java"),
    ...events(2, "pom.xml", "build.gradle.kts", ".gitignore"),
    ...events(3, "old", "A.class", ".git/index.lock"),
  ]);
  const names = paths.map((file) => path.relative(folder, file));
  expect(names).toEqual(["v1.0", "A.java", "pom.xml", "build.gradle.kts", ".gitignore", "old"]);
});

function indexingProgress() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const token = { onCancellationRequested: vi.fn() };
  const reporter = { begin: vi.fn(), report: vi.fn(), done: vi.fn(), token };
  const onCancel = vi.fn();
  const progress = createIndexingProgress({ window: { createWorkDoneProgress: async () => reporter } }, onCancel);
  const update = async (...counts) => {
    for (const done of counts) progress(done, 200);
    await vi.runAllTimersAsync();
  };
  return { reporter, onCancel, update, cancel: () => token.onCancellationRequested.mock.calls[0][0]() };
}

test("progress skips short runs, and shows the latest count of long ones", async () => {
  const { reporter, update } = indexingProgress();
  await update(1, 200);
  expect(reporter.begin).not.toHaveBeenCalled();
  await update(1, 2, 50);
  expect(reporter.report.mock.calls).toEqual([[25, "indexed 50 of 200 files"]]);
  await update(200);
  expect(reporter.done).toHaveBeenCalledOnce();
});

test("cancelling stops indexing and ends the progress", async () => {
  const { reporter, onCancel, update, cancel } = indexingProgress();
  await update(1);
  cancel();
  await update();
  expect(onCancel).toHaveBeenCalledOnce();
  expect(reporter.done).toHaveBeenCalledOnce();
});
