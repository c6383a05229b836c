/** The calls of a report as the user sees them: one for each place in the code, with all its targets. */
import { timeShareOf } from "../../../server/src/present/miss-wording";
import type { Access, Call, MethodReport, Span } from "../../../server/src/protocol/report";

/** A straight callee with up to this many accesses says no more folded than open. */
const MAX_INLINE_ACCESSES = 2;

export interface Located {
  file: string;
  span: Span;
}

export interface Site extends Located {
  /** It stays the same while the code around it is edited. */
  key: string;
  text: string;
  /** One for each target. */
  calls: Call[];
  /** The different accesses in it, at any depth. */
  accessCount: number;
  /** The calls in it that are left out, at any depth. */
  gaps: Call[];
  /** Its accesses are shown in its place, like a getter's. */
  isInline: boolean;
  /** Something in it is volatile, or is under a lock that it takes. */
  holdsFence: boolean;
  /** Simulated: the share of the memory time that the accesses in it take. */
  timeShare: number;
}

export interface Sites {
  /** The sites through which a call is reached, from the method's own to the call's. */
  leadingTo(call: number | undefined): Site[];
  locate(access: Access): Located;
}

export function sitesOf({ file: ownFile, calls, states }: MethodReport): Sites {
  const fileIn = (call: number | undefined): string => (call === undefined ? ownFile : calls[call].target!.file);
  const byPlace = new Map<string, Site>();
  const namesakes = new Map<string, number>();
  const routes: Site[][] = [];
  const leadingTo = (call: number | undefined): Site[] => (call === undefined ? [] : routes[call]);

  for (const call of calls) {
    const { parent, line, column, text } = call;
    const place = `${parent} ${line}:${column} ${text}`;
    if (!byPlace.has(place)) {
      const name = parent === undefined ? text : `${routes[parent].at(-1)!.key}/${calls[parent].target!.label}/${text}`;
      namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
      const key = `${name}${namesakes.get(name)}`;
      const site = {
        key,
        text,
        file: fileIn(parent),
        span: call,
        calls: [],
        accessCount: 0,
        gaps: [],
        isInline: false,
        holdsFence: false,
        timeShare: 0,
      };
      byPlace.set(place, site);
    }
    const route = [...leadingTo(parent), byPlace.get(place)!];
    route.at(-1)!.calls.push(call);
    if (call.gap) for (const site of route) site.gaps.push(call);
    routes.push(route);
  }

  const held = states.flatMap(({ accesses }, state) => accesses.map((access) => ({ access, state })));
  for (const site of byPlace.values()) {
    const inside = held.filter(({ access }) => leadingTo(access.call).includes(site));
    const different = inside.map(({ access: { call, line, column, op, field } }) =>
      [call, line, column, op, field].join(),
    );
    site.accessCount = new Set(different).size;
    site.timeShare = timeShareOf(inside.map(({ access }) => access));
    site.holdsFence = inside.some(({ access }) => access.volatile ?? access.lock !== site.calls[0].lock);
    const isStraight = site.accessCount === 1 || inside.every(({ state }) => state === inside[0].state);
    site.isInline = site.gaps.length === 0 && isStraight && site.accessCount <= MAX_INLINE_ACCESSES;
  }
  return { leadingTo, locate: (access) => ({ file: fileIn(access.call), span: access }) };
}
