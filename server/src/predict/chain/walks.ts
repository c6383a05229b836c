/** What a method walks: its main pointer chases, written as Java is. */
import { greatest } from "d3-array";
import { accessLabel } from "../../present/notation";
import { shortened } from "../../present/shorten";
import { stepsText } from "../../present/steps";
import type { Call } from "../../protocol/report";
import { chaseTo, type Hop } from "./chase";

const MAX_WALKS = 2;
/** In one call. */
const MIN_TIMES = 0.02;
/** A hop that repeats tells more of a structure than this many that don't. */
const WEIGHT_OF_REPEAT = 3;
/** A reader looks first for what the method's own code walks. */
const WEIGHT_OF_CALL = 0.75;
const MAX_LINKS = 3;

const keys = new WeakMap<Hop, string[]>();

function keysOf(hop: Hop): string[] {
  if (!keys.has(hop))
    keys.set(
      hop,
      hop.loads.map(({ access }) => `${access.class} ${access.field}`),
    );
  return keys.get(hop)!;
}

/** `Entry.left|right ×n` */
function linksText({ loads }: Hop): string {
  const labels = [...new Set(loads.map(({ access }) => accessLabel({ ...access, through: "access" })))].sort();
  const arrays = loads.filter(({ access }) => access.kind === "element").map(({ access }) => access.class);
  const fields = loads
    .filter(({ access }) => access.kind !== "element")
    .map(({ access }) => {
      return accessLabel({ ...access, through: "access" }) + (arrays.includes(access.type) ? "[i]" : "");
    });
  const links = (fields.length > 0 ? [...new Set(fields)].sort() : labels).slice(0, MAX_LINKS);
  const owner = links[0].slice(0, links[0].lastIndexOf(".") + 1);
  return `${links.map((link, at) => (at > 0 && link.startsWith(owner) ? link.slice(owner.length) : link)).join("|")} ×n`;
}

export function walkText(hops: Hop[]): string {
  // A first or last step that is written apart from the loop is part of the walk.
  const isPartOf = (hop: Hop, walk: Hop | undefined): boolean =>
    walk?.steps !== undefined && keysOf(hop).every((key) => keysOf(walk).includes(key));
  const chase: Hop[] = [];
  for (const hop of hops) {
    while (chase.length > 0 && isPartOf(chase.at(-1)!, hop)) chase.pop();
    if (!isPartOf(hop, chase.at(-1))) chase.push(hop);
  }
  const steps: string[] = [];
  chase.forEach((hop, at) => {
    const [{ access }] = hop.loads;
    if (hop.steps !== undefined) steps.push(linksText(hop));
    else if (access.kind === "element" && at > 0 && chase[at - 1].steps === undefined)
      steps[steps.length - 1] += access.op === "put" ? "[i]=" : "[i]";
    else steps.push(accessLabel(access));
  });
  return stepsText(shortened(steps));
}

export function walksOf(hops: Hop[], calls: Call[]): string[] | undefined {
  const chases = hops.filter(({ times, previous, steps }) => times >= MIN_TIMES && (previous || steps)).map(chaseTo);
  const [walks, seen] = [[] as string[], new Set<string>()];
  const depthOf = (call: number | undefined): number =>
    call === undefined ? 0 : Number(!calls[call].library) + depthOf(calls[call].parent);
  const weightOf = (chase: Hop[]): number => {
    const fresh = seen.size === 0 ? chase : chase.filter((hop) => keysOf(hop).some((key) => !seen.has(key)));
    const length = fresh.reduce((sum, { steps }) => sum + (steps ? WEIGHT_OF_REPEAT : 1), 0);
    const {
      times,
      loads: [{ access }],
    } = chase.at(-1)!;
    // Of two ends, the one that leads on to another object says more.
    const end = access.op === "put" ? -0.5 : access.type.includes(".") ? 0.75 : 0;
    const nearness =
      WEIGHT_OF_CALL ** depthOf((fresh.findLast(({ steps }) => steps) ?? fresh.at(0) ?? chase[0]).loads[0].access.call);
    return length < 2 ? 0 : (length + end) * Math.min(2, times) ** 0.3 * nearness;
  };
  while (walks.length < MAX_WALKS) {
    const chase = greatest(chases, weightOf);
    if (!chase || weightOf(chase) === 0) break;
    walks.push(walkText(chase));
    for (const key of chase.flatMap(keysOf)) seen.add(key);
  }
  return walks.length > 0 ? walks : undefined;
}
