import { expect, onTestFinished, test, vi } from "vitest";
import { progressMeter } from "../../server/src/cli/terminal";

test("a log's progress ends on its total, and a short stage shows none", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    vi.useRealTimers();
  });
  const progress = progressMeter();
  progress(1, 90, "Analysed");
  vi.setSystemTime(Date.now() + 2_000);
  for (const done of [30, 60, 90]) progress(done, 90, "Analysed");
  for (const done of [45, 90]) progress(done, 90, "Predicted");
  expect(write.mock.calls.flat()).toEqual(["Analysed 30 of 90 files\n", "Analysed 90 of 90 files\n"]);
});
