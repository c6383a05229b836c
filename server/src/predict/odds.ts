/** Gives each edge its probability. The first source that knows wins: a hint, then the static model. */
import type { Block, Edge } from "../flow/graph";
import type { Settings } from "../protocol/settings";
import { addTo, expectedVisits, type Transitions } from "./markov";
import { structureOf, type NaturalLoop, type Structure } from "./structure";

/** Eclipse OMR's static odds: staying in a loop weighs 14 against 1 for leaving it. */
const STAY_IN_LOOP = 14;
export const RARE = 0.001;

/** Either a probability, or a weight by which the edges without one share the rest. */
type Odds = { p: number } | { weight: number };

export function branchOdds(blocks: Block[], model: Settings["model"]): Transitions {
  if (blocks.every(({ edges }) => edges.length < 2)) {
    return blocks.map(({ edges }) => new Map(edges.map(({ to }) => [to, 1])));
  }
  const structure = structureOf(blocks);
  const odds = blocks.map((block, index) => staticOdds(block, index, structure, model));
  for (const loop of structure.loops) if (blocks[loop.header].trips) fitTrips(blocks, odds, loop);
  return toTransitions(blocks, odds);
}

function staticOdds(
  { edges }: Block,
  index: number,
  { innermostLoop, canReturn }: Structure,
  model: Settings["model"],
): Odds[] {
  const loop = innermostLoop[index];
  const isRare = ({ to, kind }: Edge): boolean => {
    // A JIT's graph, which the paper uses, has no edge for these two.
    if (kind === "exception" || kind === "escape") return true;
    return model === "default" && (kind === "assertion" || (canReturn[index] && !canReturn[to]));
  };
  return edges.map((edge): Odds => {
    if (edge.hint !== undefined) return { p: edge.hint };
    return isRare(edge) ? { p: RARE } : { weight: loop?.members.has(edge.to) ? STAY_IN_LOOP : 1 };
  });
}

function toTransitions(blocks: Block[], odds: Odds[][]): Transitions {
  return blocks.map(({ edges }, index) => {
    let [stated, weights] = [0, 0];
    for (const each of odds[index]) {
      if ("p" in each) stated += each.p;
      else weights += each.weight;
    }
    // Hints on a switch's cases may add up to 1 or more, and still leave the other cases possible.
    const rest = weights === 0 ? 0 : stated < 1 ? 1 - stated : RARE;
    const next = new Map<number, number>();
    odds[index].forEach((each, edge) => {
      addTo(next, edges[edge].to, ("p" in each ? each.p : (rest * each.weight) / weights) / (stated + rest));
    });
    return next;
  });
}

/** Scales all of a loop's ways out alike, by bisection, until its body runs as often as the hint says. */
function fitTrips(blocks: Block[], odds: Odds[][], { header, members }: NaturalLoop): void {
  const { count, body } = blocks[header].trips!;
  const exits = [...members].flatMap((from) =>
    blocks[from].edges.flatMap(({ to }, edge) => (members.has(to) ? [] : [odds[from][edge]])),
  );
  const weighted = exits.filter((each) => "weight" in each);
  const original = weighted.map(({ weight }) => weight);
  const entry = blocks.findIndex(({ edges }) => edges.some(({ to }) => to === header));
  let [low, high] = [-20, 20];
  for (let round = 0; round < 56; round++) {
    const middle = (low + high) / 2;
    weighted.forEach((each, index) => (each.weight = original[index] * Math.exp(middle)));
    const next = toTransitions(blocks, odds);
    const visits = expectedVisits(next);
    if (visits[body] > count * visits[entry] * next[entry].get(header)!) low = middle;
    else high = middle;
  }
}
