/**
 * The likeliest access chains. Each loop is folded into one item, so a path stands for all the runs that differ only
 * inside its loops, and the probabilities of all paths add up to 1.
 */
import { choiceOf, loopOf, stepsText } from "../../present/steps";
import type { Path, Step } from "../../protocol/report";
import { addEdge, bypass, type Edges, loopHeaders, type Transitions } from "../../odds/markov";
import { components } from "./components";
import { endsBeforePass } from "./loop-tests";

/** How many of the best continuations are kept at each node. More than are shown, since equal ones merge later. */
const BEAM = 6;
/** A loop shows the ways round it that are at least this likely, next to its likeliest. */
const MIN_ALTERNATIVE = 0.2;
/** A loop that is expected to access something less often than this is not shown. */
const MIN_PASSES = 0.01;
const MAX_ALTERNATIVE_ITEMS = 6;

interface Part {
  step: Step;
  blocks: number[];
}

/** Two are the same if they read the same. */
interface Item extends Part {
  text: string;
}

/** A sequence of texts, from its end. Routes that read the same share one. */
interface Reading {
  text: string;
  /** Those that put one more text in front of it. */
  longer: Reading[];
  /** Its best route among those that are being merged. */
  merged: Weighted | undefined;
}

interface Route {
  reading: Reading;
  items: Item[];
  rest: Route | undefined;
}

interface Weighted {
  route: Route;
  p: number;
}

interface Folding {
  /** The text of each access or gap in each block. */
  labels: string[][];
  graph: Transitions;
  /** With the blocks that `graph` bypasses. */
  whole: Transitions;
  visits: number[];
  end: Weighted[];
}

function foldingOf(labels: string[][], transitions: Transitions, visits: number[]): Folding {
  const isKept = loopHeaders(transitions).map(
    (isHeader, block) => isHeader || block === 0 || block === labels.length - 1 || labels[block].length > 0,
  );
  const nothing: Route = { reading: { text: "", longer: [], merged: undefined }, items: [], rest: undefined };
  return { labels, graph: bypass(transitions, isKept), whole: transitions, visits, end: [{ route: nothing, p: 1 }] };
}

/** A block, or a whole loop. */
export interface Unit extends Edges {
  steps: Step[];
}

/** The chain with no loops left, in order from the entry to the exit. */
export function unitsOf(labels: string[][], transitions: Transitions, visits: number[]): Unit[] {
  const folding = foldingOf(labels, transitions, visits);
  const groups = components([0], (block) => folding.graph[block].next).reverse();
  const folded = groups.map((group) => fold(folding, group, -1));
  const unitOf = new Map<number, number>();
  let count = 0;
  groups.forEach((group, at) => {
    for (const block of group) unitOf.set(block, count);
    count += 1 + (folded[at].lastPasses?.length ?? 0);
  });
  return folded.flatMap(({ items, exits: { next, p }, lastPasses = [] }, at): Unit[] => {
    const onward = next.map((to) => unitOf.get(to)!);
    const own = unitOf.get(groups[at][0])!;
    return [
      { steps: stepsOf(items), next: lastPasses.length > 0 ? onward.map((_, exit) => own + 1 + exit) : onward, p },
      ...lastPasses.map((pass, exit) => ({ steps: stepsOf(pass), next: [onward[exit]], p: [1] })),
    ];
  });
}

/** Best first. Some may read the same once they are shortened, so there are more than are shown. */
export function likeliestPaths(
  labels: string[][],
  transitions: Transitions,
  visits: number[],
  stateOf: number[],
): Required<Omit<Path, "text">>[] {
  const exit = labels.length - 1;
  return routesFrom(foldingOf(labels, transitions, visits), 0, exit).map(({ route, p }) => {
    const items = itemsOf(route);
    const states = new Set([0]);
    for (const { blocks } of items) for (const block of blocks) if (stateOf[block] >= 0) states.add(stateOf[block]);
    return { p: Math.min(1, p), steps: stepsOf(items), states: [...states.add(stateOf[exit])] };
  });
}

function stepsOf(parts: Part[]): Step[] {
  return parts.map(({ step }) => step);
}

function itemsOf(route: Route): Item[] {
  const items: Item[] = [];
  for (let at: Route | undefined = route; at; at = at.rest) for (const item of at.items) items.push(item);
  return items;
}

/** The best routes from `start` to the next arrival at `end` that stay inside a region. */
function routesFrom(folding: Folding, start: number, end: number, region?: Set<number>): Weighted[] {
  const { graph } = folding;
  const best: (Weighted[] | undefined)[] = [];
  const successors = (block: number): number[] =>
    graph[block].next.filter((to) => to !== end && (!region || region.has(to)));
  for (const group of components([start], successors)) {
    const { items, exits, lastPasses } = fold(folding, group, end);
    const routes = likeliestOnward(exits, (to, exit) => {
      const onward = to === end ? folding.end : best[to];
      const pass = lastPasses?.[exit];
      return pass?.length ? onward?.map(({ route, p }) => ({ route: prepend(pass, route), p })) : onward;
    });
    if (items.length > 0) for (const each of routes) each.route = prepend(items, each.route);
    for (const member of group) best[member] = routes;
  }
  return best[start]!;
}

/** A loop has a last pass for each of its exits. */
function fold(folding: Folding, group: number[], end: number): { items: Item[]; exits: Edges; lastPasses?: Item[][] } {
  const { graph, labels, visits } = folding;
  const [first] = group;
  if (group.length === 1 && (first === end || !graph[first].next.includes(first)))
    return { items: labels[first].map((text) => ({ step: text, text, blocks: group })), exits: graph[first] };
  const members = new Set(group);
  const flows: Edges = { next: [], p: [] };
  for (const from of group)
    graph[from].next.forEach((to, at) => members.has(to) || addEdge(flows, to, visits[from] * graph[from].p[at]));
  const entries = flows.p.reduce((a, b) => a + b, 0) || 1;
  const exits = { next: flows.next, p: flows.p.map((flow) => flow / entries) };
  const items = foldLoop(folding, first, members, entries);
  return { items, exits, lastPasses: lastPassesOf(folding, group, new Set(items[0]?.blocks), exits.next) };
}

/** The likeliest way from a loop's header to each exit, without the blocks that are `shown`. A retry does its work there. */
function lastPassesOf(
  { graph, labels }: Folding,
  group: number[],
  shown: Set<number>,
  exits: number[],
): Item[][] | undefined {
  const isNew = (block: number): boolean => labels[block].length > 0 && !shown.has(block);
  if (!group.some(isNew)) return undefined;
  const best = new Map<number, { p: number; from?: number }>([[group[0], { p: 1 }]]);
  for (const from of group.toSorted((a, b) => a - b)) {
    graph[from].next.forEach((to, edge) => {
      const p = (best.get(from)?.p ?? 0) * graph[from].p[edge];
      if ((to > from || exits.includes(to)) && to !== group[0] && p > (best.get(to)?.p ?? 0)) best.set(to, { p, from });
    });
  }
  return exits.map((exit) => {
    const blocks: number[] = [];
    for (let block = best.get(exit)?.from; block !== undefined; block = best.get(block)!.from) blocks.unshift(block);
    return blocks
      .filter(isNew)
      .flatMap((block) => labels[block].map((text) => ({ step: text, text, blocks: [block] })));
  });
}

function likeliestOnward(
  { next, p }: Edges,
  routesAt: (block: number, edge: number) => Weighted[] | undefined,
): Weighted[] {
  const candidates: Weighted[] = [];
  for (let at = 0; at < next.length; at++) {
    for (const { route, p: onward } of routesAt(next[at], at) ?? []) {
      const chance = p[at] * onward;
      const same = route.reading.merged;
      if (!same) candidates.push((route.reading.merged = { route, p: chance }));
      else {
        if (chance > same.p) same.route = route;
        same.p += chance;
      }
    }
  }
  const kept: Weighted[] = [];
  for (const candidate of candidates) {
    candidate.route.reading.merged = undefined;
    let place = kept.length;
    for (; place > 0 && kept[place - 1].p < candidate.p; place--) if (place < BEAM) kept[place] = kept[place - 1];
    if (place < BEAM) kept[place] = candidate;
  }
  return kept;
}

function prepend(items: Item[], rest: Route): Route {
  let { reading } = rest;
  for (let at = items.length - 1; at >= 0; at--) {
    const { text } = items[at];
    let longer = reading.longer.find((each) => each.text === text);
    if (!longer) reading.longer.push((longer = { text, longer: [], merged: undefined }));
    reading = longer;
  }
  return { reading, items, rest };
}

/** `entries` is how often the loop is reached in one call. */
function foldLoop(folding: Folding, header: number, members: Set<number>, entries: number): Item[] {
  const rounds = routesFrom(folding, header, header, members);
  const firstWithAccess = rounds.find(({ route }) => route.rest);
  if (!firstWithAccess) return [];
  const likely = rounds.filter((round) => round === firstWithAccess || round.p >= MIN_ALTERNATIVE * rounds[0].p);
  const body = factor(likely.map(({ route }) => itemsOf(route)));
  const { next, p } = folding.graph[header];
  const passes = folding.visits[header] * next.reduce((sum, to, at) => sum + (members.has(to) ? p[at] : 0), 0);
  const idle = folding.labels[header].length === 0 ? (p[next.indexOf(header)] ?? 0) : 0;
  if (passes - folding.visits[header] * idle < MIN_PASSES * entries) return [];
  const trips = Math.min(passes, folding.visits[header] - endsBeforePass(folding.whole, folding.visits, header));
  // With less than one trip, a loop would be shown as one that may be skipped, though its condition always runs.
  const step = loopOf(stepsOf(body), (trips >= entries ? trips : passes) / entries);
  return [{ step, text: stepsText([step]), blocks: body.flatMap(({ blocks }) => blocks) }];
}

/** Writes alternatives as what they share at both ends, around one choice. */
function factor(alternatives: Item[][]): Part[] {
  const [first] = alternatives;
  if (alternatives.length === 1) return first;
  const shortest = Math.min(...alternatives.map(({ length }) => length));
  const shared = (place: (count: number) => number, limit: number): number => {
    let count = 0;
    while (
      count < limit &&
      alternatives.every((items) => items.at(place(count))!.text === first.at(place(count))!.text)
    )
      count++;
    return count;
  };
  const head = shared((count) => count, shortest);
  const tail = shared((count) => -1 - count, shortest - head);
  const middles = alternatives.map((items) => items.slice(head, items.length - tail));
  const options = middles.filter(({ length }) => length > 0);
  let room = MAX_ALTERNATIVE_ITEMS;
  const shown = options.filter(({ length }, index) => (room -= length) >= 0 || index === 0);
  const step = choiceOf(shown.map(stepsOf), {
    isOptional: options.length < middles.length,
    hasMore: shown.length < options.length,
  });
  const choice = { step, blocks: shown.flat().flatMap(({ blocks }) => blocks) };
  return [...first.slice(0, head), choice, ...first.slice(first.length - tail)];
}
