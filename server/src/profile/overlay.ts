/** Lays a profile over a file's summary. The stored summary stays as it is, and no source is read. */
import type { FileSummary, MethodSummary } from "../index/summary";
import type { MethodCode } from "../odds/features";
import type { Model } from "../odds/model";
import { solve } from "../odds/solve";
import { LimitExceeded } from "../protocol/limits";
import { align } from "./align";
import type { Heap } from "./heap";
import { addHeapOdds } from "./heap-odds";
import { type Found, profileLookup } from "./lookup";
import { addPrecedents } from "./precedents";
import type { Profile, Recording } from "./recording";

export function applyProfile(summary: FileSummary, profile: Profile, model: Model | undefined, heap?: Heap): void {
  const lookUp = profileLookup(profile, summary.methods);
  const graphs = profile.kind === "recording" ? summary.graphs() : [];
  summary.methods.forEach((method, index) => {
    if (method.failed) return;
    const found = lookUp(method.heading);
    const { count } = found;
    method.profile = { status: profile.kind === "samples" && count > 0 ? "sampled" : "unseen", count };
    if (profile.kind !== "recording") return;
    try {
      // For the branches that the run never reached.
      if (heap) addHeapOdds(graphs[index]!, heap);
      method.profile = measure({ name: method.heading.name, graph: graphs[index]! }, found, profile, model);
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
    }
  });
}

function measure(
  code: MethodCode,
  { count, recorded }: Found,
  recording: Recording,
  model: Model | undefined,
): MethodSummary["profile"] {
  const receivers = recorded && align(code.graph, recording, recorded);
  if (recorded && !receivers) return { status: "edited", count };
  const hasOdds = addPrecedents(code.graph, recording) || recorded;
  return {
    status: recorded ? "measured" : "unseen",
    count,
    receivers,
    nodes: hasOdds ? solve(code, model).nodes : undefined,
  };
}
