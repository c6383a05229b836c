/**
 * Draws a chain. A state is a box, and each of its accesses and calls is a node of its own on top of it, so that it can
 * be styled and clicked. Nothing here depends on source positions: `chainShape` tells when to draw again.
 */
import type { ElementDefinition } from "cytoscape";
import { describeHidden, type Drawing, type MeasureText } from "../graph/drawing";
import type { Fences } from "./fences";
import type { FoldedChain, Gap, Row } from "./fold";
import { gapLabel, oddsLabel, rowLabel } from "./labels";
import { layOut, type Point, type Route, type Size } from "./layout";
import { type Edge, gapsToDraw, RARE, thinChain } from "./thin";

export const MAX_ROWS = 12;
const ROW_HEIGHT = 17;
const PADDING = 4;
const FENCE_HEIGHT = 2.5;
const ODDS_HEIGHT = 13;
const NO_LABEL: Size = { width: 1, height: 1 };
/** The arrow at the end of a call's row, which leads to the callee. */
const ARROW_WIDTH = 18;
/** How far a self-loop reaches out of its box. */
const LOOP_REACH = 30;

interface Look extends Fences {
  label: string;
  classes: string[];
}

interface Box extends Size {
  centre: Point;
}

export const stateId = (state: number): string => `s${state}`;
const rowId = (state: number, row: number): string => `s${state}r${row}`;
export const gapId = (gap: number): string => `g${gap}`;

/** The rows that a box has no room for share its last one. */
export function drawnRowId({ states }: FoldedChain, state: number, row: number): string {
  return rowId(state, states[state].rows.length > MAX_ROWS ? Math.min(row, MAX_ROWS - 1) : row);
}

/** Equal for two chains that are drawn alike. */
export function chainShape({ states, likeliest, gaps }: FoldedChain): string {
  return JSON.stringify([
    states.map(({ rows, next }) => [rows.map(lookOf), next]),
    likeliest,
    gaps.map(({ site, after }) => [gapLabel(site), after]),
  ]);
}

function lookOf(row: Row): Look {
  const classes = row.kind === "access" ? ["access", row.access.op === "put" ? "write" : "read"] : ["call", row.kind];
  return { label: rowLabel(row), classes, fenceAbove: row.fenceAbove, fenceBelow: row.fenceBelow };
}

function looksOf(rows: Row[]): Look[] {
  if (rows.length <= MAX_ROWS) return rows.map(lookOf);
  const more = { label: `… ${rows.length - MAX_ROWS + 1} more`, classes: ["access", "more"] };
  return [...rows.slice(0, MAX_ROWS - 1).map(lookOf), more];
}

const arrowWidth = ({ classes }: Look): number => (classes.includes("call") ? ARROW_WIDTH : 0);

function stateSize(looks: Look[], measure: MeasureText): Size {
  return {
    width: Math.max(measure("entry"), ...looks.map((look) => measure(look.label) + arrowWidth(look))) + 4 * PADDING,
    height: Math.max(1, looks.length) * ROW_HEIGHT + 2 * PADDING,
  };
}

function gapSize({ site }: Gap, measure: MeasureText): Size {
  return { width: Math.max(...gapLabel(site).split("\n").map(measure)) + PADDING, height: 2 * ROW_HEIGHT };
}

function oddsSize(edge: Edge, measure: MeasureText): Size {
  // Room for two digits, so that odds that shift with an edit move nothing.
  return isLabelled(edge)
    ? { width: measure(oddsLabel(edge).padEnd("99%".length, "9")) + 2, height: ODDS_HEIGHT }
    : NO_LABEL;
}

/** An edge that a run never took still shows what was predicted of it. */
function isLabelled({ p, predicted = 0 }: Edge): boolean {
  return Math.max(p, predicted) >= RARE;
}

export function drawChain(chain: FoldedChain, measure: MeasureText, detail = 0): Drawing {
  const thin = thinChain(chain, detail);
  const loops = thin.edges.filter(({ from, to }) => from === to);
  const steps = thin.edges.filter(({ from, to }) => from !== to);
  const gaps = gapsToDraw(chain, thin.states, detail);
  /** In the layout, gaps are numbered on from the states. */
  const gapBox = (gap: number): number => chain.states.length + gap;
  const sizes = new Map([
    ...thin.states.map((state) => [state, stateSize(looksOf(chain.states[state].rows), measure)] as const),
    ...gaps.map(([index, gap]) => [gapBox(index), gapSize(gap, measure)] as const),
  ]);

  const withRoom = new Map(sizes);
  for (const loop of loops) {
    const { width, height } = sizes.get(loop.from)!;
    withRoom.set(loop.from, { width: width + 2 * loopReach(loop, measure) + oddsSize(loop, measure).width, height });
  }
  const { centres, routes } = layOut(chain.entry, withRoom, [
    ...steps.map((edge) => ({ ...edge, label: oddsSize(edge, measure), weight: layoutWeight(edge) })),
    ...gaps.map(([index, { after }]) => ({ from: after, to: gapBox(index), label: NO_LABEL, weight: 1 })),
  ]);

  const boxes: Box[] = [];
  for (const [box, size] of sizes) boxes[box] = { ...size, centre: centres.get(box)! };
  return {
    elements: [
      ...thin.states.flatMap((state) => stateElements(chain, state, boxes[state])),
      ...steps.flatMap((edge, index) => stepElements(edge, routes[index], boxes, measure)),
      ...loops.flatMap((edge) => loopElements(edge, boxes[edge.from], measure)),
      ...gaps.flatMap(([index, gap], rank) =>
        gapElements(index, gap, routes[steps.length + rank], boxes[gap.after], boxes[gapBox(index)]),
      ),
    ],
    omitted: describeHidden({
      state: thin.hiddenStates,
      edge: thin.hiddenEdges,
      "left-out call": chain.gaps.length - gaps.length,
    }),
  };
}

function layoutWeight({ isLikeliest, p }: Edge): number {
  if (isLikeliest) return 20;
  return p > 0.5 ? 2 : 1;
}

function stateElements(chain: FoldedChain, state: number, box: Box): ElementDefinition[] {
  const { width, height, centre } = box;
  const { rows } = chain.states[state];
  const looks = looksOf(rows);
  const label = state === chain.entry ? "entry" : state === chain.exit ? "exit" : "";
  const classes = [label ? "terminal" : "state"];
  if (chain.likeliest.includes(state)) classes.push("likeliest");
  if (rows.some(({ within }) => within.some(({ isInline }) => !isInline))) classes.push("inside");
  // By its key, a box is recognised after an edit.
  const key = label || looks[0].label;
  if (label) classes.push("stop");
  return [
    { data: { id: stateId(state), key, state, label, width, height }, position: { ...centre }, classes },
    ...looks.flatMap((look, row) => rowElements(look, state, row, box, (row - (looks.length - 1) / 2) * ROW_HEIGHT)),
  ];
}

function rowElements(look: Look, state: number, row: number, { width, centre }: Box, dy: number): ElementDefinition[] {
  const [y, inner, arrow] = [centre.y + dy, width - 2 * PADDING, arrowWidth(look)];
  const data = { id: rowId(state, row), state, row, label: look.label, width: inner - arrow, height: ROW_HEIGHT - 1 };
  const main = { data, position: { x: centre.x - arrow / 2, y }, classes: [...look.classes, "stop"] };
  const fence = (side: -1 | 1): ElementDefinition => ({
    data: { id: `${data.id}f${side}`, label: "", width: inner, height: FENCE_HEIGHT },
    position: { x: centre.x, y: y + (side * ROW_HEIGHT) / 2 },
    classes: ["fence"],
  });
  const parts = [main, ...(look.fenceAbove ? [fence(-1)] : []), ...(look.fenceBelow ? [fence(1)] : [])];
  if (arrow === 0) return parts;
  const arrowData = { ...data, id: `${data.id}c`, label: "↗", width: arrow - 2 };
  return [
    ...parts,
    { data: arrowData, position: { x: centre.x + (inner - arrow) / 2 + 1, y }, classes: ["callee", "stop"] },
  ];
}

/** The chain has no odds for a gap, so it hangs from its box by a line with no arrow. */
function gapElements(gap: number, { site, after }: Gap, { bends }: Route, from: Box, box: Box): ElementDefinition[] {
  const { width, height, centre } = box;
  const line = { id: `${gapId(gap)}e`, source: stateId(after), target: gapId(gap), p: 0 };
  return [
    {
      data: { id: gapId(gap), gap, label: gapLabel(site), width, height },
      position: { ...centre },
      classes: ["gap", "stop"],
    },
    { data: { ...line, ...segments(from.centre, centre, bends) }, classes: ["aside"] },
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
  const label = isLabelled(edge) ? oddsLabel(edge) : "";
  const data = { id: `p${edge.from}-${edge.to}`, label, ...oddsSize(edge, measure) };
  return { data, position, classes: ["odds", ...edgeClasses(edge)] };
}

function stepElements(edge: Edge, { bends, label }: Route, boxes: Box[], measure: MeasureText): ElementDefinition[] {
  const data = { ...edgeData(edge), ...segments(boxes[edge.from].centre, boxes[edge.to].centre, bends) };
  const line = { data, classes: edgeClasses(edge) };
  return isLabelled(edge) ? [line, oddsElement(edge, label, measure)] : [line];
}

function loopReach(edge: Edge, measure: MeasureText): number {
  return Math.max(LOOP_REACH, oddsSize(edge, measure).width / 2 + 3 * PADDING);
}

/** Cytoscape's own loops can't be routed. This one is an edge to its label that ends back on the box. */
function loopElements(edge: Edge, { centre, width }: Box, measure: MeasureText): ElementDefinition[] {
  const spread = ROW_HEIGHT / 2 + 2;
  const reach = loopReach(edge, measure);
  const tip = { x: centre.x + width / 2 + reach, y: centre.y };
  const odds = oddsElement(edge, tip, measure);
  const bends = [spread, -spread].map((dy) => ({ x: tip.x, y: tip.y + dy }));
  const ends = { start: `${width / 2}px ${spread}px`, end: `${-reach}px ${-spread}px` };
  const data = { ...edgeData(edge), ...segments(centre, tip, bends), ...ends, target: odds.data.id };
  return [odds, { data, classes: ["loop", ...edgeClasses(edge)] }];
}
