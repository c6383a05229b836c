/**
 * Draws a class's fields on a ring, with those that are used together side by side and each group on a band. Each
 * half of the ring has one field per row and its labels outside, so no label can overlap, and the same report always
 * gives the same picture.
 */
import type { ElementDefinition, Position } from "cytoscape";
import type { Affinity, ClassReport, FieldReport } from "../../../server/src/protocol/report";
import { isShared, rivalsOf } from "../../../server/src/protocol/thread-wording";
import type { Apart } from "../../../server/src/protocol/threads";
import { counted, linkedFields } from "../../../server/src/protocol/wording";
import type { Drawing } from "../drawing";

const MIN_DIAMETER = 8;
const MAX_DIAMETER = 34;
const ROW_GAP = 12;
const LABEL_MARGIN = 5;
const LINK_HEIGHT = 14;
export const BAND_WIDTH = 22;
const MIN_RING_HEIGHT = 130;
const MAX_RING_RADIUS = 130;
/** Beyond about this many per field, lines hide each other. */
const PAIRS_PER_FIELD = 2.5;

export const fieldId = (index: number): string => `f${index}`;

/** Equal for two classes that are drawn alike. */
export function affinityShape({ fields, affinity, groups, links, apart }: ClassReport): string {
  const dots = fields.map(({ name, hotness, predictedHotness, writes, sharing }) => [
    name,
    hotness,
    predictedHotness,
    writes,
    isShared(sharing),
  ]);
  return JSON.stringify([dots, affinity, groups, links, apart]);
}

/** Joins runs of fields at their ends, heaviest pair first. */
function inRuns(names: string[], affinity: Affinity[]): string[] {
  const runs = new Map(names.map((name) => [name, [name]]));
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
  /** A letter tells its group without colour. */
  letter?: string;
  links: string[];
  diameter: number;
  predictedDiameter?: number;
}

const widthOf = ({ diameter, predictedDiameter = 0 }: Dot): number => Math.max(diameter, predictedDiameter);
/** The links hang below the label, which is level with the dot. */
const heightAbove = (dot: Dot): number => (Math.max(widthOf(dot), 12) + ROW_GAP) / 2;
const rowHeight = (dot: Dot): number =>
  heightAbove(dot) + Math.max(heightAbove(dot), ROW_GAP + dot.links.length * LINK_HEIGHT);
const heightOf = (dots: Dot[]): number => dots.reduce((sum, dot) => sum + rowHeight(dot), 0);

function dotElements(dot: Dot, side: "left" | "right", position: Position): ElementDefinition[] {
  const { index, field, letter, links, diameter, predictedDiameter } = dot;
  const id = fieldId(index);
  const words = letter ? [field.name, `[${letter}]`] : [field.name];
  const label = (side === "left" ? words : words.reverse()).join(" ");
  const writePercent = field.hotness > 0 ? Math.min(100, (100 * field.writes) / field.hotness) : 0;
  const margin = (side === "left" ? -1 : 1) * (LABEL_MARGIN + (Math.max(BAND_WIDTH, widthOf(dot)) - diameter) / 2);
  const data = { id, field: index, label, diameter, writePercent, margin };
  const beside = (name: string, more: object, dy: number, classes: string[]): ElementDefinition => ({
    data: { ...data, id: `${id}${name}`, ...more },
    position: { x: position.x, y: position.y + dy },
    classes,
  });
  const marks = [...(field.hotness > 0 ? [] : ["untouched"]), ...(isShared(field.sharing) ? ["shared"] : [])];
  return [
    { data, position, classes: ["field", side, ...marks] },
    ...links.map((link, rank) => beside(`l${rank}`, { label: `↔ ${link}` }, (rank + 1) * LINK_HEIGHT, ["link", side])),
    ...(predictedDiameter ? [beside("p", { label: "", diameter: predictedDiameter }, 0, ["predicted"])] : []),
  ];
}

/** One half of the ring, from the top down. */
function arcElements(dots: Dot[], side: "left" | "right", ringHeight: number): ElementDefinition[] {
  const stretch = ringHeight / heightOf(dots);
  const radius = Math.min(MAX_RING_RADIUS, 0.7 * ringHeight);
  let top = -ringHeight / 2;
  return dots.flatMap((dot) => {
    const y = top + heightAbove(dot) * stretch;
    top += rowHeight(dot) * stretch;
    const x = Math.max(MAX_DIAMETER, radius * Math.sqrt(1 - ((2 * y) / ringHeight) ** 2));
    return dotElements(dot, side, { x: side === "left" ? -x : x, y });
  });
}

/** In the order of the ring: group by group, then the fields that are in none. */
function dotsOf(report: ClassReport): Dot[] {
  const { fields, affinity, groups, measured } = report;
  const sharesOf = (figures: number[]): number[] => {
    const total = figures.reduce((a, b) => a + b, 0) || 1;
    return figures.map((figure) => figure / total);
  };
  const shares = sharesOf(fields.map(({ hotness }) => hotness));
  const predicted = sharesOf(fields.map(({ predictedHotness = 0 }) => predictedHotness));
  const largest = Math.max(Number.MIN_VALUE, ...shares, ...predicted);
  // The eye compares areas.
  const diameterOf = (share: number): number => Math.max(MIN_DIAMETER, MAX_DIAMETER * Math.sqrt(share / largest));
  const names = fields.map(({ name }) => name);
  const grouped = new Set(groups.flat());
  return [...groups, names.filter((name) => !grouped.has(name))].flatMap((members, group) =>
    inRuns(members, affinity).map((name): Dot => {
      const index = names.indexOf(name);
      return {
        index,
        field: fields[index],
        letter: group < groups.length ? groupLetter(group) : undefined,
        links: linkedFields(report, name),
        diameter: diameterOf(shares[index]),
        predictedDiameter: measured && predicted[index] > 0 ? diameterOf(predicted[index]) : undefined,
      };
    }),
  );
}

export function groupLetter(group: number): string {
  return String.fromCharCode(65 + (group % 26)).repeat(1 + Math.floor(group / 26));
}

function bandElements(dots: Dot[]): ElementDefinition[] {
  return dots.slice(1).flatMap(({ index, letter }, before) => {
    if (!letter || letter !== dots[before].letter) return [];
    const data = { id: `g${index}`, source: fieldId(dots[before].index), target: fieldId(index), strength: 1 };
    return [{ data, classes: ["group"] }];
  });
}

export function drawAffinity(report: ClassReport): Drawing {
  const { fields, affinity, apart = [] } = report;
  const indexOf = (name: string): number => fields.findIndex((field) => field.name === name);
  const dots = dotsOf(report);
  const half = Math.ceil(dots.length / 2);
  const [left, right] = [dots.slice(0, half).reverse(), dots.slice(half)];
  const ringHeight = Math.max(MIN_RING_HEIGHT, heightOf(left), heightOf(right));

  const pairs = pairsToShow(report);
  const edge = ({ a, b }: Apart, kind: string, strength: number): ElementDefinition => {
    const [source, target] = [fieldId(indexOf(a)), fieldId(indexOf(b))];
    return { data: { id: `${source}-${target}`, source, target, strength }, classes: [kind] };
  };
  // Two fields that pull apart get no line that ties them together.
  const edges = [
    ...pairs
      .filter(({ a, b }) => !rivalsOf(report, a).includes(b))
      .map((pair) => edge(pair, "pair", pair.weight / affinity[0].weight)),
    ...apart.map((pair) => edge(pair, "apart", 1)),
  ];
  const hidden = affinity.length - pairs.length;
  return {
    elements: [
      ...arcElements(left, "left", ringHeight),
      ...arcElements(right, "right", ringHeight),
      ...bandElements(dots),
      ...edges,
    ],
    omitted: hidden > 0 ? `${counted(hidden, "weaker pair")} hidden` : undefined,
  };
}
