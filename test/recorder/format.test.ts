import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { mergeRecordings } from "../../server/src/profile/recordings/merge";
import { readRecording, RecordingError } from "../../server/src/profile/recordings/read";
import { writeRecording } from "../../server/src/profile/recordings/write";
import { affinityOf, methodOf, scratchFolder, tracesOf } from "./support";

/** Three parts, of `Counted`, `Traced` and `Loaders`. Every release must open it, so it is never recorded again. */
const fixture = path.join(import.meta.dirname, "fixtures/version-1.recording");
const bytes = readFileSync(fixture);
const file = path.join(scratchFolder(), "some.recording");

function errorFor(contents: Buffer | string) {
  writeFileSync(file, contents);
  try {
    readRecording(file);
  } catch (error) {
    expect(error).toBeInstanceOf(RecordingError);
    return (error as Error).message.replace(file, "FILE");
  }
  return undefined;
}

it("opens a recording of version 1 whole", () => {
  const expected: unknown = JSON.parse(readFileSync(fixture.replace(/recording$/, "json"), "utf8"));
  expect(readRecording(fixture)).toEqual(expected);
});

it("can skip the traces", () => {
  const whole = readRecording(fixture);
  const methods = whole.methods.map((method) => ({ ...method, traces: [] }));
  expect(readRecording(fixture, { traces: false })).toEqual({ ...whole, methods });
});

it("reads back what it wrote, with counts past 32 bits", () => {
  const recording = { ...readRecording(fixture), partial: true };
  recording.fields[0] = { ...recording.fields[0], name: "größe", reads: 2 ** 52 + 1, writtenByThreads: true };
  writeRecording(file, recording);
  expect(readRecording(file)).toEqual(recording);
});

it("keeps and adds up what threads share", () => {
  const threads = { uses: [{ field: 1, use: "shared" as const }], crossings: [{ written: 0, used: 2, count: 7 }] };
  writeRecording(file, { ...readRecording(fixture), threads });
  const sum = mergeRecordings([file, fixture, file], (each) => readRecording(each));
  expect(sum.threads).toEqual({ uses: threads.uses, crossings: [{ written: 0, used: 2, count: 14 }] });
});

it("adds up runs, but keeps two versions of a method apart", () => {
  const [first, second] = [readRecording(fixture), readRecording(fixture)];
  methodOf(second, "Traced.outer").events.pop();
  const sum = mergeRecordings([first, second], (recording) => recording);
  expect(sum.methods.filter((method) => method.name === "outer").map((method) => method.calls)).toEqual([1, 1]);
  expect(methodOf(sum, "Counted.classify").events[0]).toMatchObject({ counts: [6, 2, 4] });
  expect(tracesOf(sum, "Traced.catcher")).toEqual(["b= c= return", "b= c= return"]);
  expect(affinityOf(sum)["next weight"]).toBe(2 * affinityOf(readRecording(fixture))["next weight"]);
  expect(sum.skipped).toHaveLength(1);
});

/** The fixture as if a static had been recorded with it. */
function withStatic() {
  const recording = { ...readRecording(fixture), hasMemory: true as const };
  const field = recording.fields.length;
  recording.fields.push({ ...recording.fields[0], name: "shared", kind: "static" });
  const outer = methodOf(recording, "Traced.outer");
  outer.events.push({ line: 1, kind: "get", field });
  outer.traces[0].memory = { steps: [2 * field], end: "cut", own: [], ownEnd: "return" };
  return recording;
}

it("reads back statics and traces of all memory", () => {
  writeRecording(file, withStatic());
  expect(readRecording(file)).toEqual(withStatic());
});

it("adds a run to one of version 1 on what both hold", () => {
  const old = () => readRecording(fixture);
  const expected = mergeRecordings([old, old], (load) => load());
  expect(mergeRecordings([withStatic, old], (load) => load())).toEqual(expected);
  expect(mergeRecordings([old, withStatic], (load) => load())).toEqual(expected);
});

it("notices a cut anywhere", () => {
  const errors = new Set<string | undefined>();
  for (let length = 8; length < bytes.length; length += length < 40 ? 1 : 37)
    errors.add(errorFor(bytes.subarray(0, length)));
  expect([...errors]).toEqual(["FILE is truncated. Copy or record it again."]);
});

it("notices damage", () => {
  const damaged = Buffer.from(bytes);
  damaged[200] ^= 1;
  expect(errorFor(damaged)).toMatch(/^FILE is damaged/);
  expect(errorFor(Buffer.concat([bytes, bytes]))).toMatch(/^FILE is damaged/);
});

it("refuses a file with no parts", () => {
  expect(errorFor(Buffer.concat([bytes.subarray(0, 12), Buffer.alloc(4)]))).toMatch(/^FILE holds no run/);
});

it("refuses foreign, newer and missing files", () => {
  expect(errorFor("")).toMatch(/^FILE is not a recording/);
  expect(errorFor("main;work 12\n")).toMatch(/^FILE is not a recording/);
  const newer = Buffer.from(bytes);
  newer.writeUInt32BE(3, 8);
  expect(errorFor(newer)).toBe("FILE has format version 3, which needs a newer OOPredictor.");
  expect(() => readRecording(`${file}.gone`)).toThrow(/does not exist/);
  expect(() => readRecording(path.dirname(file))).toThrow(/is not a recording/);
});
