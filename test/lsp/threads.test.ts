import { expect, test } from "vitest";
import { COUNTERS } from "../threads/cases";
import { EVENTUALLY, startClient } from "./client";

test("a field's hover says who shares it, and follows an edit", async () => {
  const document = (await startClient()).open(COUNTERS);
  const hover = () => document.hoverText("long ^left");
  await expect
    .poll(hover, EVENTUALLY)
    .toMatch(
      /Shared between threads: written by Counters.countLeft\(\) in the thread started at \S+:13; read by .* in the main thread/,
    );
  expect(await hover()).toContain("Keep it on another cache line than what other threads use: `right`");

  document.replace("first.start();", "first.run();");
  document.replace("second.start();", "second.run();");
  await expect.poll(hover, EVENTUALLY).toContain("Usually used with `right`");
});
