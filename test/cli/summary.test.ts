import { expect, test } from "vitest";
import { project } from "./run";

const SOURCE = `class Chain {
  Chain a, b, c;
  Object ran() { return a.a.a.a; }
  Object idle() { return b.c.b.c.b; }
}
class Idle { int count; int get() { return count; } }`;

test("the summary ranks what the JSON does, and with a profile only what ran", () => {
  const { analyze, report } = project({ "Chain.java": SOURCE, samples: "Chain.ran 50\n" });
  expect(analyze(".")).toMatch(/^Pointer chases \(predicted\)\n {2}Chain\.idle\(\) {2}Chain\.java:4\n +5 deep: /m);
  const text = analyze(".", "--profile", "samples");
  expect(text).toContain("Run      samples. These sources match 50 of the profile's 50 samples.");
  expect(text).toMatch(/^Pointer chases \(sampled\)\n {2}Chain\.ran\(\) \(predicted odds\)/m);
  expect(text).toContain("oopredict analyze . --profile samples --method Chain#ran");
  expect(text).not.toMatch(/idle/i);

  const { hotSpots, methods } = report(".", "--profile", "samples");
  expect(hotSpots).toMatchObject({
    memory: [],
    chases: [{ class: "Chain", name: "ran", line: 3, depth: 4, text: "this.a → Chain.a → Chain.a → Chain.a" }],
    classes: [{ label: "Chain" }],
  });
  expect(methods.map(({ name }) => name)).toEqual(expect.arrayContaining(["ran", "idle", "get"]));
});
