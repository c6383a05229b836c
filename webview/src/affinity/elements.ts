/**
 * Draws a class's fields on a ring, with those that are used together side by side. Each half of the ring has one
 * field per row and its labels outside, so no label can overlap, and the same report always gives the same picture.
 */
import type { ElementDefinition } from "cytoscape";
import type { Affinity, ClassReport, FieldReport } from "../../../server/src/protocol/report";
import { counted } from "../../../server/src/protocol/wording";
import type { Drawing } from "../drawing";

const MIN_DIAMETER = 8;
const MAX_DIAMETER = 34;
const ROW_GAP = 12;
const MIN_RING_HEIGHT = 130;
const MAX_RING_RADIUS = 130;
/** Beyond about this many per field, lines hide each other. */
const PAIRS_PER_FIELD = 2.5;

export const fieldId = (index: number): string => `f${index}`;

/** Equal for two classes that are drawn alike. */
export function affinityShape({ fields, affinity }: ClassReport): string {
  return JSON.stringify([fields.map(({ name, hotness, writes }) => [name, hotness, writes]), affinity]);
}

/** Joins runs of fields at their ends, heaviest pair first. */
function ringOrder({ fields, affinity }: ClassReport): string[] {
  const runs = new Map(fields.map(({ name }) => [name, [name]]));
  for (const { a, b } of affinity) {
    const [first, second] = [runs.get(a), runs.get(b)];
    if (!first || !second || first === second) continue;
    const head = first.at(-1) === a ? first : first.toReversed();
    const tail = second[0] === b ? second : second.toReversed();
    if (head.at(-1) !== a || tail[0] !== b) continue;
    const joined = [...head, ...tail];
    for (const name of joined) runs.set(name, joined);
  }
  return [...new Set(runs.values())].sort((a, b) => b.length - a.length).flat();
}

/** Each field keeps its heaviest pair, so that none looks unused. */
function pairsToShow({ fields, affinity }: ClassReport): Affinity[] {
  const heaviest = new Set(fields.map(({ name }) => affinity.find(({ a, b }) => a === name || b === name)));
  return affinity.filter((pair, rank) => rank < PAIRS_PER_FIELD * fields.length || heaviest.has(pair));
}

interface Dot {
  index: number;
  field: FieldReport;
  diameter: number;
}

const heightOf = (dots: Dot[]): number => dots.reduce((sum, { diameter }) => sum + rowHeight(diameter), 0);
const rowHeight = (diameter: number): number => Math.max(diameter, 12) + ROW_GAP;

/** One half of the ring, from the top down. */
function arcElements(dots: Dot[], side: "left" | "right", ringHeight: number): ElementDefinition[] {
  const stretch = ringHeight / heightOf(dots);
  const radius = Math.min(MAX_RING_RADIUS, 0.7 * ringHeight);
  let top = -ringHeight / 2;
  return dots.map(({ index, field, diameter }) => {
    const y = top + (rowHeight(diameter) * stretch) / 2;
    top += rowHeight(diameter) * stretch;
    const x = Math.max(MAX_DIAMETER, radius * Math.sqrt(1 - ((2 * y) / ringHeight) ** 2));
    const writePercent = field.hotness > 0 ? Math.min(100, (100 * field.writes) / field.hotness) : 0;
    return {
      data: { id: fieldId(index), field: index, label: field.name, diameter, writePercent },
      position: { x: side === "left" ? -x : x, y },
      classes: field.hotness > 0 ? [side] : [side, "untouched"],
    };
  });
}

export function drawAffinity(report: ClassReport): Drawing {
  const { fields, affinity } = report;
  const indexes = new Map(fields.map(({ name }, index) => [name, index]));
  const indexOf = (name: string): number => indexes.get(name) ?? 0;
  const hottest = Math.max(Number.MIN_VALUE, ...fields.map(({ hotness }) => hotness));
  const dots = ringOrder(report).map((name): Dot => {
    const field = fields[indexOf(name)];
    // The eye compares areas.
    const diameter = Math.max(MIN_DIAMETER, MAX_DIAMETER * Math.sqrt(field.hotness / hottest));
    return { index: indexOf(name), field, diameter };
  });
  const half = Math.ceil(dots.length / 2);
  const [left, right] = [dots.slice(0, half).reverse(), dots.slice(half)];
  const ringHeight = Math.max(MIN_RING_HEIGHT, heightOf(left), heightOf(right));

  const pairs = pairsToShow(report);
  const edges = pairs.map(({ a, b, weight }) => {
    const [source, target] = [fieldId(indexOf(a)), fieldId(indexOf(b))];
    return { data: { id: `${source}-${target}`, source, target, strength: weight / affinity[0].weight } };
  });
  const hidden = affinity.length - pairs.length;
  return {
    elements: [...arcElements(left, "left", ringHeight), ...arcElements(right, "right", ringHeight), ...edges],
    omitted: hidden > 0 ? `${counted(hidden, "weaker pair")} hidden` : undefined,
  };
}
