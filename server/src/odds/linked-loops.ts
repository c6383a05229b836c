/** Finds the loops that walk a linked structure, as `n = n.next` does. Their lengths are learned apart from others'. */
import { type FlowEvent, type FlowGraph, isAccess, type Origin } from "../flow/graph";
import type { NaturalLoop } from "./structure";

/** Each finishes "as … usually go". */
export const WALK_KINDS = {
  descent: "descents of a tree",
  edge: "walks down one side of a tree",
  ascent: "walks up a tree",
  bucket: "a hash table's buckets",
  list: "walks through a whole list",
} as const;
export type WalkKind = keyof typeof WALK_KINDS;

export interface Walk {
  loop: NaturalLoop;
  /** Without one, its length is left to the odds of its branches. */
  kind?: WalkKind;
}

/** A link is seldom further from the one before than `node.children[i].target`. */
const MAX_HOPS = 4;

/** The object that it loads from, if it could be a link. */
function holderOf(event: FlowEvent): Origin[] {
  if (isAccess(event)) return event.kind === "get" && event.field.isReference ? event.object : [];
  const isGetter = event.args.length === 0 || /^(get|child|next)/.test(event.name);
  return isGetter && event.callee?.inLibrary === false && !event.creates ? event.receiver : [];
}

const nameOf = (event: FlowEvent): string => (isAccess(event) ? event.field.name : event.name);

function kindOf(links: FlowEvent[], starts: FlowEvent[]): WalkKind | undefined {
  const names = [...new Set(links.map(nameOf))];
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const startsAt = (pattern: RegExp): boolean => starts.some((start) => pattern.test(nameOf(start)));
  if (has(/parent|enclosing|outer|super/i)) return "ascent";
  if (has(/left|right|child|lower|higher/i)) {
    const choosesChild =
      names.length > 1 || links.some((link) => !isAccess(link) && link.args.length > 0 && /child/i.test(link.name));
    return choosesChild || startsAt(/root/i) ? "descent" : "edge";
  }
  if (startsAt(/^\[]$|^get$|bucket|tab/i)) return "bucket";
  return startsAt(/first|head|last|tail/i) ? "list" : undefined;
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
    const starts = links
      .flatMap((link) => holderOf(events[link]))
      .flatMap((origin) => (typeof origin === "number" && !inside.has(origin) ? events[origin] : []));
    return {
      loop,
      kind: kindOf(
        links.map((link) => events[link]),
        starts,
      ),
    };
  });
}
