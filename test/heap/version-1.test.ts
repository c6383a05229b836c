import path from "node:path";
import { expect, test } from "vitest";
import { openProfile } from "../../server/src/profile/load";
import counts from "./fixtures/fb0ef87.json";

// The recorder of commit fb0ef87 recorded `Counted`, and the reader of that commit gave the counts.
test("a recording of version 1 gives the counts that it gave before, and no heap", async () => {
  const { profile, heap } = await openProfile(path.join(import.meta.dirname, "fixtures/fb0ef87.recording"));
  expect(counts.methods.length).toBeGreaterThan(5);
  expect(profile).toMatchObject(counts);
  expect(heap).toBeUndefined();
});
