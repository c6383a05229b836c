/** Gives each edge its probability. The first source that knows wins: a hint, a recording, the static model. */
import type { Block, Edge } from "../flow/graph";
import { expectedVisits } from "./markov";
import type { Model } from "./model";
import { describeCase, describeTest, isNegated, type MethodCode, type MethodShape, shapeOf } from "./features";
import { type NaturalLoop, type Structure, structureOf } from "./structure";
import { WALK_KINDS } from "./linked-loops";

/** Eclipse OMR's static odds: staying in a loop weighs 14 against 1 for leaving it. */
const STAY_IN_LOOP = 14;
export const RARE = 0.001;
export const HINTED = "as a hint says";
/** No learned guess is surer than this. */
const MIN_LEARNED = 0.02;
/** A library that calls a function back does so about three times. */
const STAY_IN_CALLBACK = 3;
/** The static odds count as this many runs of a recorded branch, so that a way that was never taken stays possible. */
const PRIOR_RUNS = 0.05;
/** Against the branches that made the same test elsewhere, they count as this many. */
const PRIOR_BRANCHES = 0.7;
/** Against a heap's objects, they count as this many. */
const PRIOR_OBJECTS = 2;
const BY_HEAP = "going by the heap";

/** Either a probability, or a weight by which the edges without one share the rest. */
type Share = { p: number } | { weight: number };

export interface BlockOdds {
  /** For each edge. */
  p: number[];
  reason: string;
}

/** Without a model, the odds are the paper's. */
export function branchOdds(method: MethodCode, model: Model | undefined): BlockOdds[] {
  const { blocks } = method.graph;
  if (blocks.every(({ edges }) => edges.length < 2))
    return blocks.map(({ edges }) => (edges.length > 0 ? CERTAIN : END));
  const structure = structureOf(blocks);
  const shape = model && shapeOf(method, structure);
  const reasons: string[] = [];
  const shares = blocks.map((block, index) => {
    if (block.edges.length < 2) return block.edges.map(() => ({ weight: 1 }));
    const guess = shape ? learnedShares(shape, index, model) : paperShares(block, index, structure);
    const [result, reason] = withKnowledge(block.edges, guess.shares);
    reasons[index] = reason ?? guess.reason;
    return result;
  });
  for (const loop of structure.loops) {
    const { trips, body, heapSteps } = blocks[loop.header].loop!;
    const kind = shape?.walks.find((each) => each.loop === loop)?.kind;
    if (trips !== undefined) fitVisits(blocks, shares, loop, { block: body, visits: trips, reason: HINTED }, reasons);
    else if (heapSteps !== undefined && isGuessed(blocks, loop))
      fitVisits(blocks, shares, loop, { block: loop.header, visits: 1 + heapSteps, reason: BY_HEAP }, reasons);
    else if (kind && isGuessed(blocks, loop)) {
      const goal = { block: loop.header, visits: 1 + model!.walks[kind], reason: `as ${WALK_KINDS[kind]} usually go` };
      fitVisits(blocks, shares, loop, goal, reasons);
    }
  }
  return shares.map((each, index) => (each.length === 1 ? CERTAIN : { p: normalize(each), reason: reasons[index] }));
}

const CERTAIN: BlockOdds = { p: [1], reason: "" };
const END: BlockOdds = { p: [], reason: "" };

interface Guess {
  shares: Share[];
  reason: string;
}

/** A JIT's graph, which the paper uses, has no such edges, so they are rare in every model. */
function isOutsideGraph({ kind }: Edge): boolean {
  return kind === "exception" || kind === "escape";
}

function paperShares({ edges }: Block, index: number, { innermostLoop }: Structure): Guess {
  const loop = innermostLoop[index];
  const shares = edges.map((edge): Share =>
    isOutsideGraph(edge) ? { p: RARE } : { weight: loop?.members.has(edge.to) ? STAY_IN_LOOP : 1 },
  );
  return { shares, reason: "by the paper's fixed odds" };
}

/** The edges that the default model takes to be rare, without asking the learned trees. */
export function rareEdges({ graph, canReturn, innermostLoop }: MethodShape, index: number): boolean[] {
  // From a loop that only a `throw` leaves, nothing can return.
  const leadsToThrow = ({ to }: Edge): boolean =>
    canReturn[index] ? !canReturn[to] : innermostLoop[index] !== undefined && graph.blocks[to].ending === "throw";
  return graph.blocks[index].edges.map(
    (edge) => isOutsideGraph(edge) || edge.kind === "assertion" || leadsToThrow(edge),
  );
}

function learnedShares(shape: MethodShape, index: number, { odds: learned }: Model): Guess {
  const { edges, test, branch } = shape.graph.blocks[index];
  const rare = rareEdges(shape, index);
  const weighted = (weights: number[], reason: string): Guess => ({
    shares: edges.map((_, edge) => (rare[edge] ? { p: RARE } : { weight: weights[edge] ?? 1 })),
    reason,
  });
  if (branch?.kind === "switch") {
    const verdicts = edges.map((_, edge) => learned.judge((add) => describeCase(shape, index, edge, add)));
    return weighted(
      verdicts.map(({ p }) => Math.max(p, MIN_LEARNED / edges.length)),
      "going by its cases' order and what they do",
    );
  }
  if (rare.includes(true))
    return weighted([], edges[0].kind === "assertion" ? "as assertions are off" : "as exceptions are rare");
  if (test?.trips) return weighted([test.trips, 1], "as its bounds are constants");
  if (!test) return weighted(branch?.kind === "loop" ? [STAY_IN_CALLBACK] : [], "as nothing is known of it");
  const { p, reason } = learned.judge((add) => describeTest(shape, index, add));
  const holds = Math.min(1 - MIN_LEARNED, Math.max(MIN_LEARNED, p));
  return weighted(isNegated(test) ? [1 - holds, holds] : [holds, 1 - holds], reason);
}

/** Puts hints and recorded counts in place of a guess, and says so. */
function withKnowledge(edges: Edge[], guess: Share[]): [Share[], string | undefined] {
  const isMeasured = edges.some(({ count }) => count);
  const hasPrecedents = edges.some(({ precedents }) => precedents);
  const isInHeap = !hasPrecedents && edges.some(({ objects }) => objects);
  const prior = isMeasured || hasPrecedents || isInHeap ? normalize(guess) : [];
  const shares = edges.map(({ hint, count = 0, precedents = 0, objects = 0 }, edge): Share => {
    if (hint !== undefined) return { p: hint };
    if (isMeasured) return { weight: count + PRIOR_RUNS * prior[edge] };
    // A way to a `throw` stays rare.
    if (!(hasPrecedents || isInHeap) || guess.some((share) => "p" in share)) return guess[edge];
    return { weight: isInHeap ? objects + PRIOR_OBJECTS * prior[edge] : precedents + PRIOR_BRANCHES * prior[edge] };
  });
  if (edges.some(({ hint }) => hint !== undefined)) return [shares, HINTED];
  if (isMeasured) return [shares, "as measured"];
  if (shares[0] === guess[0]) return [shares, undefined];
  return [shares, isInHeap ? BY_HEAP : "going by the same test elsewhere in the recording"];
}

function normalize(shares: Share[]): number[] {
  let [stated, weights] = [0, 0];
  for (const each of shares) {
    if ("p" in each) stated += each.p;
    else weights += each.weight;
  }
  // Hints on a switch's cases may add up to 1 or more, and still leave the other cases possible.
  const rest = weights === 0 ? 0 : stated < 1 ? 1 - stated : RARE;
  return shares.map((each) => ("p" in each ? each.p : (rest * each.weight) / weights) / (stated + rest));
}

/** Nothing but the model says how often it goes round. */
function isGuessed(blocks: Block[], { members }: NaturalLoop): boolean {
  return [...members].every((member) => {
    const { edges, test } = blocks[member];
    const leaves = edges.some(({ to }) => !members.has(to));
    return !leaves || (!test?.trips && edges.every(({ count, hint }) => !count && hint === undefined));
  });
}

/** How often `block` runs each time that the loop is reached. */
export function loopVisits(
  blocks: Block[],
  { members }: NaturalLoop,
  block: number,
  oddsOf: (block: number) => number[],
): number {
  // Only the loop itself is solved: the way in, its blocks, and one way out.
  const inside = [...members].sort((a, b) => a - b);
  const places = new Map(inside.map((member, place) => [member, place + 1]));
  const graph = inside.map((from) => ({
    next: blocks[from].edges.map(({ to }) => places.get(to) ?? inside.length + 1),
    p: oddsOf(from),
  }));
  return expectedVisits([{ next: [1], p: [1] }, ...graph, { next: [], p: [] }])[places.get(block) ?? 1];
}

interface Goal {
  block: number;
  visits: number;
  reason: string;
}

/** Scales all of a loop's ways out alike, by bisection, until a block of it runs as often as it should. */
function fitVisits(blocks: Block[], shares: Share[][], loop: NaturalLoop, goal: Goal, reasons: string[]): void {
  const isHint = goal.reason === HINTED;
  const exits = [...loop.members].flatMap((from) => {
    const { edges } = blocks[from];
    if (isHint) edges.forEach(({ kind }, edge) => kind === "escape" && (shares[from][edge] = { weight: RARE }));
    const leaving = shares[from].filter((share, edge) => "weight" in share && !loop.members.has(edges[edge].to));
    if (leaving.length > 0) reasons[from] = goal.reason;
    return leaving as { weight: number }[];
  });
  const original = exits.map(({ weight }) => weight);
  // A hint or a heap's length is met exactly, and a guess only roughly.
  const isExact = isHint || goal.reason === BY_HEAP;
  let [low, high] = isExact ? [-20, 20] : [-6, 6];
  for (let round = isExact ? 56 : 10; round > 0; round--) {
    const middle = (low + high) / 2;
    exits.forEach((each, index) => (each.weight = original[index] * Math.exp(middle)));
    if (loopVisits(blocks, loop, goal.block, (from) => normalize(shares[from])) > goal.visits) low = middle;
    else high = middle;
  }
}
