/** Finds the loops that walk a linked structure, as `n = n.next` does. Their lengths are learned apart from others'. */
import { type FlowEvent, type FlowGraph, isAccess, type Origin } from "../flow/graph";
import type { NaturalLoop } from "./structure";

export interface Walk {
  loop: NaturalLoop;
  /** The loads and getters whose result is, on a later pass, their own object. */
  links: FlowEvent[];
  /** Where its first object comes from. */
  starts: Origin[];
}

/** A link is seldom further from the one before than `node.children[i].target`. */
const MAX_HOPS = 4;

/** The object that it loads from, if it could be a link. */
function holderOf(event: FlowEvent): Origin[] {
  if (isAccess(event)) return event.kind === "get" && event.field.isReference ? event.object : [];
  return event.kind === "call" && event.callee?.inLibrary === false && !event.creates ? event.receiver : [];
}

export function walksIn({ blocks, events }: FlowGraph, loops: NaturalLoop[]): Walk[] {
  const taken = new Set<number>();
  return loops.flatMap((loop) => {
    const inside = new Set([...loop.members].flatMap((block) => blocks[block].events));
    const isInside = (origin: Origin): origin is number => typeof origin === "number" && inside.has(origin);
    const leadsBack = (link: number): boolean => {
      let reached = [link];
      for (let hop = 0; hop < MAX_HOPS && reached.length > 0; hop++) {
        reached = [...new Set(reached.flatMap((event) => holderOf(events[event]).filter(isInside)))];
        if (reached.includes(link)) return true;
      }
      return false;
    };
    // An inner loop comes first, and its links are not those of the loops around it.
    const links = [...inside].filter((event) => !taken.has(event) && leadsBack(event));
    if (links.length === 0) return [];
    for (const link of links) taken.add(link);
    const starts = links.flatMap((link) => holderOf(events[link])).filter((origin) => !isInside(origin));
    return { loop, links: links.map((link) => events[link]), starts };
  });
}
