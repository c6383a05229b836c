/** The graphs of the methods that ran, with the recorded counts on their edges. */
import type { Program as Index } from "../../src/index/program";
import type { MethodCode } from "../../src/odds/features";
import { align } from "../../src/profile/align";
import { profileLookup } from "../../src/profile/lookup";
import type { RecordedMethod, Recording } from "../../src/profile/recording";
import { readRecording } from "../../src/profile/recordings/read";
import type { Program } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { configurationFor } from "./scoring";

export function measuredIn(index: Index, recording: Recording): MethodCode[] {
  const profile = { kind: "recording" as const, ...recording };
  return index.files().flatMap((file) => {
    const summary = index.summaryOf(file)!;
    const headings = summary.methods.map(({ heading }) => heading);
    const recorded = headings.map(profileLookup(profile, summary.methods)).map((found) => found.recorded);
    if (!recorded.some(Boolean)) return [];
    return summary
      .graphs()
      .flatMap((graph, at) =>
        graph && recorded[at] && align(graph, profile, recorded[at]) ? { name: headings[at].name, graph } : [],
      );
  });
}

/** The runs of inputs a and b are added up. Input c would count a's operations twice. */
export function measuredMethods(program: Program): MethodCode[] {
  const [first, ...others] = program.inputs
    .slice(0, 2)
    .map((input) => readRecording(program.recordings[input], { traces: false }));
  for (const other of others) addCounts(first, other);
  return measuredIn(indexAll(configurationFor(program, { model: "paper" }, first)).queries.program, first);
}

/** A class that only the other run loaded is passed over. */
function addCounts(into: Recording, other: Recording): void {
  const keyOf = (method: RecordedMethod): string =>
    `${method.class} ${method.name} ${method.parameters.join()} ${method.codeSize} ${method.events.length}`;
  const counterparts = new Map(other.methods.map((method) => [keyOf(method), method]));
  for (const method of into.methods) {
    const counterpart = counterparts.get(keyOf(method));
    method.calls += counterpart?.calls ?? 0;
    counterpart?.events.forEach((added, index) => {
      const event = method.events[index];
      if (event.kind === "jump" && added.kind === "jump") {
        event.taken += added.taken;
        event.notTaken += added.notTaken;
      }
      if (event.kind === "switch" && added.kind === "switch")
        added.counts.forEach((count, at) => (event.counts[at] += count));
    });
  }
}
