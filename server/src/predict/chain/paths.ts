/**
 * The likeliest access chains. Each loop is folded into one item, so a path stands for all the runs that differ only
 * inside its loops, and the probabilities of all paths add up to 1.
 */
import { choiceText, loopText, sequenceText } from "../../protocol/notation";
import type { Path } from "../../protocol/report";
import { addTo, bypass, loopHeaders, type Transitions } from "../markov";
import { components } from "./components";

const MOST_PATHS = 3;
/** How many of the best continuations are kept at each node. More than are shown, since equal ones merge later. */
const BEAM = 8;
/** A loop shows the ways round it that are at least this likely, next to its likeliest. */
const LEAST_ALTERNATIVE = 0.2;
/** A loop that is expected to access something less often than this is not shown. */
const LEAST_PASSES = 0.01;
const MOST_ALTERNATIVE_ITEMS = 6;

interface Item {
  text: string;
  blocks: number[];
}

/** Routes that read the same have the same `id`. */
interface Route {
  id: number;
  item?: Item;
  rest?: Route;
}

interface Weighted {
  route: Route;
  p: number;
}

interface Folding {
  /** The text of each access or gap in each block. */
  labels: string[][];
  next: Transitions;
  visits: number[];
  ids: Map<string, number>;
}

const END: Weighted[] = [{ route: { id: 0 }, p: 1 }];

export function likeliestPaths(
  labels: string[][],
  transitions: Transitions,
  visits: number[],
  stateOf: Map<number, number>,
): Path[] {
  const exit = labels.length - 1;
  const headers = loopHeaders(transitions);
  const empty = [...labels.keys()].filter(
    (block) => block > 0 && block < exit && labels[block].length === 0 && !headers.has(block),
  );
  const folding: Folding = { labels, next: bypass(transitions, empty).next, visits, ids: new Map() };
  return routesFrom(folding, 0, exit, () => true)
    .slice(0, MOST_PATHS)
    .map(({ route, p }) => {
      const items = itemsOf(route);
      const states = [0, ...items.flatMap(({ blocks }) => blocks), exit].flatMap((block) => stateOf.get(block) ?? []);
      return { p: Math.min(1, p), text: sequenceText(items.map(({ text }) => text)), states: [...new Set(states)] };
    });
}

function itemsOf(route: Route): Item[] {
  const items: Item[] = [];
  for (let at: Route | undefined = route; at?.item; at = at.rest) items.push(at.item);
  return items;
}

/** The best routes from `start` to the next arrival at `end` that stay inside a region. */
function routesFrom(folding: Folding, start: number, end: number, isInside: (block: number) => boolean): Weighted[] {
  const { next, labels, visits } = folding;
  const best = new Map<number, Weighted[]>();
  const successors = (block: number): number[] => [...next[block].keys()].filter((to) => to !== end && isInside(to));
  for (const group of components([start], successors)) {
    const [first] = group;
    let items = labels[first].map((text) => ({ text, blocks: [first] }));
    let exits = next[first];
    if (group.length > 1 || (first !== end && exits.has(first))) {
      const members = new Set(group);
      exits = new Map();
      for (const from of group)
        for (const [to, p] of next[from]) if (!members.has(to)) addTo(exits, to, visits[from] * p);
      const entries = [...exits.values()].reduce((a, b) => a + b, 0) || 1;
      for (const [to, flow] of exits) exits.set(to, flow / entries);
      items = foldLoop(folding, first, members, entries);
    }
    const merged = new Map<number, Weighted>();
    for (const [to, chance] of exits) {
      for (const { route, p } of to === end ? END : (best.get(to) ?? [])) {
        const same = merged.get(route.id);
        merged.set(route.id, {
          route: same && same.p >= chance * p ? same.route : route,
          p: (same?.p ?? 0) + chance * p,
        });
      }
    }
    const kept = [...merged.values()].sort((a, b) => b.p - a.p).slice(0, BEAM);
    const routes = kept.map(({ route, p }) => ({
      route: items.reduceRight((rest, item) => prepend(folding, item, rest), route),
      p,
    }));
    for (const member of group) best.set(member, routes);
  }
  return best.get(start)!;
}

function prepend({ ids }: Folding, item: Item, rest: Route): Route {
  const key = `${rest.id} ${item.text}`;
  if (!ids.has(key)) ids.set(key, ids.size + 1);
  return { id: ids.get(key)!, item, rest };
}

/** `entries` is how often the loop is reached in one call. */
function foldLoop(folding: Folding, header: number, members: Set<number>, entries: number): Item[] {
  const rounds = routesFrom(folding, header, header, (block) => members.has(block));
  const firstWithAccess = rounds.find(({ route }) => route.item);
  if (!firstWithAccess) return [];
  const likely = rounds.filter((round) => round === firstWithAccess || round.p >= LEAST_ALTERNATIVE * rounds[0].p);
  const body = factor(likely.map(({ route }) => itemsOf(route)));
  let passes = 0;
  for (const [to, p] of folding.next[header]) if (members.has(to)) passes += folding.visits[header] * p;
  const idle = folding.labels[header].length === 0 ? (folding.next[header].get(header) ?? 0) : 0;
  if (passes - folding.visits[header] * idle < LEAST_PASSES * entries) return [];
  return [
    {
      text: loopText(
        body.map(({ text }) => text),
        passes / entries,
      ),
      blocks: body.flatMap(({ blocks }) => blocks),
    },
  ];
}

/** Writes alternatives as what they share at both ends, around one choice. */
function factor(alternatives: Item[][]): Item[] {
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
  let room = MOST_ALTERNATIVE_ITEMS;
  const shown = options.filter(({ length }, index) => (room -= length) >= 0 || index === 0);
  const text = choiceText(
    shown.map((items) => items.map((item) => item.text)),
    {
      isOptional: options.length < middles.length,
      hasMore: shown.length < options.length,
    },
  );
  const choice = { text, blocks: shown.flat().flatMap(({ blocks }) => blocks) };
  return [...first.slice(0, head), choice, ...first.slice(first.length - tail)];
}
