/**
 * Draws a chain. A state is a box, and each of its accesses is a node of its own on top of it, so that it can be
 * styled and clicked. Nothing here depends on source positions: `chainShape` tells when to draw again.
 */
import type { ElementDefinition } from "cytoscape";
import { accessLabel, percent } from "../../../server/src/protocol/notation";
import type { MethodReport } from "../../../server/src/protocol/report";
import { counted } from "../../../server/src/protocol/wording";
import type { Drawing, MeasureText } from "../drawing";
import { layOut, type Point, type Route, type Size } from "./layout";
import { type Edge, RARE, type ThinChain, thinChain } from "./thin";

export const MAX_ROWS = 12;
const ROW_HEIGHT = 17;
const PADDING = 4;
const ODDS_HEIGHT = 13;
/** How far a self-loop reaches out of its box. */
const LOOP_REACH = 30;

interface Row {
  label: string;
  kind: "read" | "write" | "more";
}

interface Box extends Size {
  centre: Point;
}

export const stateId = (state: number): string => `s${state}`;
export const accessId = (state: number, access: number): string => `s${state}a${access}`;

/** Equal for two methods that are drawn alike. */
export function chainShape({ states, paths }: MethodReport): string {
  return JSON.stringify([states.map(({ accesses, next }) => [accesses.map(accessLabel), next]), paths.at(0)?.states]);
}

function rowsOf({ states }: MethodReport, state: number): Row[] {
  const rows = states[state].accesses.map((access): Row => ({
    label: accessLabel(access),
    kind: access.op === "put" ? "write" : "read",
  }));
  if (rows.length <= MAX_ROWS) return rows;
  return [...rows.slice(0, MAX_ROWS - 1), { label: `… ${rows.length - MAX_ROWS + 1} more`, kind: "more" }];
}

function stateSize(rows: Row[], measure: MeasureText): Size {
  return {
    width: Math.max(measure("entry"), ...rows.map(({ label }) => measure(label))) + 4 * PADDING,
    height: Math.max(1, rows.length) * ROW_HEIGHT + 2 * PADDING,
  };
}

function oddsSize({ p }: Edge, measure: MeasureText): Size {
  return p < RARE ? { width: 1, height: 1 } : { width: measure(percent(p)) + 2, height: ODDS_HEIGHT };
}

export function drawChain(method: MethodReport, measure: MeasureText): Drawing {
  const chain = thinChain(method);
  const loops = chain.edges.filter(({ from, to }) => from === to);
  const steps = chain.edges.filter(({ from, to }) => from !== to);
  const sizes = chain.states.map((state) => stateSize(rowsOf(method, state), measure));

  const loopRoom = 2 * LOOP_REACH + measure("100%");
  const withRoom = chain.states.map((state, index): [number, Size] => {
    const { width, height } = sizes[index];
    return [state, { width: loops.some(({ from }) => from === state) ? width + loopRoom : width, height }];
  });
  const links = steps.map((edge) => ({ ...edge, label: oddsSize(edge, measure), weight: layoutWeight(edge) }));
  const { centres, routes } = layOut(method.entry, new Map(withRoom), links);

  const boxes: Box[] = [];
  for (const [index, state] of chain.states.entries()) {
    boxes[state] = { ...sizes[index], centre: centres.get(state) ?? { x: 0, y: 0 } };
  }
  return {
    elements: [
      ...chain.states.flatMap((state) => stateElements(method, state, boxes[state])),
      ...steps.flatMap((edge, index) => stepElements(edge, routes[index], boxes, measure)),
      ...loops.flatMap((edge) => loopElements(edge, boxes[edge.from], measure)),
    ],
    omitted: describeOmitted(chain),
  };
}

function layoutWeight({ isLikeliest, p }: Edge): number {
  if (isLikeliest) return 4;
  return p > 0.5 ? 2 : 1;
}

function describeOmitted({ hiddenStates, hiddenEdges }: ThinChain): string | undefined {
  if (hiddenEdges === 0) return undefined;
  const states = hiddenStates > 0 ? ` and ${counted(hiddenStates, "state")}` : "";
  return `${counted(hiddenEdges, "less likely edge")}${states} hidden`;
}

function stateElements(method: MethodReport, state: number, { width, height, centre }: Box): ElementDefinition[] {
  const rows = rowsOf(method, state);
  const label = state === method.entry ? "entry" : state === method.exit ? "exit" : "";
  const classes = [label ? "terminal" : "state", ...(method.paths.at(0)?.states.includes(state) ? ["likeliest"] : [])];
  return [
    { data: { id: stateId(state), state, label, width, height }, position: { ...centre }, classes },
    ...rows.map(({ label, kind }, access) => ({
      data: { id: accessId(state, access), state, access, label, width: width - 2 * PADDING, height: ROW_HEIGHT - 1 },
      position: { x: centre.x, y: centre.y + (access - (rows.length - 1) / 2) * ROW_HEIGHT },
      classes: ["access", kind],
    })),
  ];
}

function edgeClasses({ isLikeliest, p }: Edge): string[] {
  if (isLikeliest) return ["likeliest"];
  return p < RARE ? ["rare"] : [];
}

/** Cytoscape wants each bend as a share of the way from source to target, and a distance from that line. */
function segments(source: Point, target: Point, bends: Point[]): { weights: number[]; distances: number[] } {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const length = Math.hypot(dx, dy);
  return {
    weights: bends.map(({ x, y }) => ((x - source.x) * dx + (y - source.y) * dy) / length ** 2),
    distances: bends.map(({ x, y }) => ((y - source.y) * dx - (x - source.x) * dy) / length),
  };
}

function edgeData({ from, to, p }: Edge): Record<string, unknown> {
  return { id: `e${from}-${to}`, source: stateId(from), target: stateId(to), p };
}

/** The label is a node, since only a node can be put exactly where the layout left room for it. */
function oddsElement(edge: Edge, position: Point, measure: MeasureText): ElementDefinition {
  const label = edge.p < RARE ? "" : percent(edge.p);
  const data = { id: `p${edge.from}-${edge.to}`, label, ...oddsSize(edge, measure) };
  return { data, position, classes: ["odds", ...edgeClasses(edge)] };
}

function stepElements(edge: Edge, { bends, label }: Route, boxes: Box[], measure: MeasureText): ElementDefinition[] {
  const data = { ...edgeData(edge), ...segments(boxes[edge.from].centre, boxes[edge.to].centre, bends) };
  const line = { data, classes: edgeClasses(edge) };
  return edge.p < RARE ? [line] : [line, oddsElement(edge, label, measure)];
}

/** Cytoscape's own loops can't be routed. This one is an edge to its label that ends back on the box. */
function loopElements(edge: Edge, { centre, width }: Box, measure: MeasureText): ElementDefinition[] {
  const spread = ROW_HEIGHT / 2 + 2;
  const tip = { x: centre.x + width / 2 + LOOP_REACH, y: centre.y };
  const odds = oddsElement(edge, tip, measure);
  const bends = [spread, -spread].map((dy) => ({ x: tip.x, y: tip.y + dy }));
  const ends = { start: `${width / 2}px ${spread}px`, end: `${-LOOP_REACH}px ${-spread}px` };
  const data = { ...edgeData(edge), ...segments(centre, tip, bends), ...ends, target: odds.data.id };
  return [odds, { data, classes: ["loop", ...edgeClasses(edge)] }];
}
