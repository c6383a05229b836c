/** What a profile says of each method of one file. */
import { group } from "d3-array";
import type { MethodSummary } from "../index/summary";
import type { MethodHeading } from "../protocol/report";
import { matchSummaries } from "./match";
import type { Profile, RecordedMethod, Samples } from "./recording";

export interface Found {
  count: number;
  /** Present if a recording saw it run. */
  recorded?: RecordedMethod;
}

const samplesByMethod = new WeakMap<Samples, Map<string, Samples["methods"]>>();

/** javac versions number lambdas differently, so those of one method go together. */
function sampleKey({ class: className, name }: { class: string; name: string }): string {
  return `${className} ${name.replace(/^(lambda\$.*)\$\d+$/, "$1")}`;
}

export function profileLookup(profile: Profile, methods: MethodSummary[]): (method: MethodHeading) => Found {
  if (profile.kind === "recording") {
    const matches = matchSummaries(profile.methods, methods);
    return (method) => {
      const recorded = matches.get(method);
      return recorded?.calls ? { count: recorded.calls, recorded } : { count: 0 };
    };
  }
  if (!samplesByMethod.has(profile)) samplesByMethod.set(profile, group(profile.methods, sampleKey));
  const overloads = group(
    methods.map(({ heading }) => heading),
    sampleKey,
  );
  return (method) => {
    const namesakes = overloads.get(sampleKey(method))!;
    let count = 0;
    for (const sampled of samplesByMethod.get(profile)!.get(sampleKey(method)) ?? []) {
      // Samples that don't say which overload they are of are shared out.
      const meant = namesakes.filter(({ parameters }) => parameters.join() === sampled.parameters?.join());
      const owners = meant.length > 0 ? meant : namesakes;
      if (owners.includes(method)) count += sampled.count / owners.length;
    }
    return { count };
  };
}
