/** Why a chain guessed a run badly, from its scores and from what its own odds blame. */
import { percent } from "../present/notation";
import { listed } from "../present/wording";
import type { Blame, MethodReport } from "../protocol/report";
import type { ChainScore } from "./score-methods";
import { isPoor } from "./summary";

const MAX_NAMED = 2;
const BRANCHES: Blame["kind"][] = ["condition", "loop", "switch", "exception"];

function named({ blame }: MethodReport, kinds: Blame["kind"][], lead: string): string {
  const places = blame.filter(({ kind }) => kinds.includes(kind)).map(({ text, line }) => `“${text}” (line ${line})`);
  return places.length > 0 ? ` ${lead} ${listed([...new Set(places)].slice(0, MAX_NAMED))}.` : "";
}

/** Each pair is a chain and its score: with calls, and the method's own. */
export function whyPoor(
  [chain, score]: [MethodReport, ChainScore],
  [own, ownScore]: [MethodReport, ChainScore | null],
): string {
  const wrong = 1 - score.nextAccessAccuracy!;
  const unexpected = 1 - (score.matchRate ?? 1);
  if (2 * unexpected * score.tracedAccesses > wrong * score.tracedSteps) {
    const suspects = named(chain, ["gap"], "The chain leaves out") || named(chain, ["call"], "Look at");
    return `Its chain did not allow for ${percent(unexpected)} of its accesses.${suspects}`;
  }
  if (ownScore && isPoor(ownScore))
    return `Its own branches did not go the likeliest way.${named(own, BRANCHES, "The least sure:")}`;
  return `The methods that it calls did not take their likeliest paths.${named(chain, ["call", "gap"], "The least sure:")}`;
}
