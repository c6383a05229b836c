/**
 * Draws a class's fields on a ring, with those that are used together side by side and each group on a band. Each
 * half of the ring has one field per row and its labels outside, so no label can overlap, and a field keeps its row
 * while the class is edited.
 */
import type { ElementDefinition, Position } from "cytoscape";
import type { Affinity, ClassReport, FieldReport } from "../../../server/src/protocol/report";
import { isShared, rivalsOf } from "../../../server/src/present/thread-wording";
import type { Apart } from "../../../server/src/protocol/threads";
import { linkedFields } from "../../../server/src/present/wording";
import { amountAt, describeHidden, type Drawing } from "../graph/drawing";

const MIN_DIAMETER = 8;
const MAX_DIAMETER = 34;
const ROW_GAP = 12;
const LABEL_MARGIN = 8;
const LINK_HEIGHT = 14;
export const BAND_WIDTH = 22;
const APART_BEND = 100;
const MIN_RING_HEIGHT = 130;
const MAX_RING_RADIUS = 130;
/** In a narrow panel the ring gives way to its labels. */
const LABEL_ROOM = 130;
/** Beyond about this many per field, lines hide each other. */
const PAIRS_PER_FIELD = 2.5;
const MAX_PAIRS = 1_000;

/** The room above and below a dot's centre. */
interface Seat {
  above: number;
  below: number;
}

/** By field name, in the order of the ring. `drawAffinity` goes by it and updates it. */
export type Seating = Map<string, Seat>;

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

/** Two fields that pull apart are neither tied by a line nor drawn towards each other. */
function withoutRivals(report: ClassReport, pairs: Affinity[]): Affinity[] {
  return report.apart ? pairs.filter(({ a, b }) => !rivalsOf(report, a).includes(b)) : pairs;
}

/** Each field keeps its heaviest pair, so that none looks unused. */
function pairsToShow(names: Set<string>, affinity: Affinity[], detail: number): Affinity[] {
  const pairs = affinity.filter(({ a, b }) => names.has(a) && names.has(b));
  const heaviest = new Set([...names].map((name) => pairs.find(({ a, b }) => a === name || b === name)));
  const budget = amountAt(detail, Math.ceil(PAIRS_PER_FIELD * names.size), Math.min(MAX_PAIRS, pairs.length));
  return pairs.filter((pair, rank) => rank < budget || heaviest.has(pair));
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
function seatFor(dot: Dot, old: Seat | undefined): Seat {
  const above = (Math.max(widthOf(dot), 12) + ROW_GAP) / 2;
  const below = Math.max(above, ROW_GAP + dot.links.length * LINK_HEIGHT);
  const stillFits = old && old.above >= above - ROW_GAP / 3 && old.below >= below - ROW_GAP / 3;
  return stillFits ? old : { above, below };
}

type SeatedDot = Dot & Seat;
const heightOf = (dots: SeatedDot[]): number => dots.reduce((sum, { above, below }) => sum + above + below, 0);

/** Unless many fields are new, the others keep their order and their room. */
function seat(dots: Dot[], seats: Seating): SeatedDot[] {
  const places = new Map([...seats.keys()].map((name, place) => [name, place]));
  const placeOf = ({ field }: Dot): number => places.get(field.name) ?? seats.size;
  const isFamiliar = dots.filter(({ field }) => !seats.has(field.name)).length <= 2;
  const seated = (isFamiliar ? dots.toSorted((a, b) => placeOf(a) - placeOf(b)) : dots).map((dot) => ({
    ...dot,
    ...seatFor(dot, seats.get(dot.field.name)),
  }));
  seats.clear();
  for (const { field, above, below } of seated) seats.set(field.name, { above, below });
  return seated;
}

function dotElements(dot: Dot, side: "left" | "right", position: Position, linkX: number): ElementDefinition[] {
  const { index, field, letter, links, diameter, predictedDiameter } = dot;
  const id = fieldId(index);
  const words = letter ? [field.name, `[${letter}]`] : [field.name];
  const label = (side === "left" ? words : words.reverse()).join(" ");
  const writePercent = field.hotness > 0 ? Math.min(100, (100 * field.writes) / field.hotness) : 0;
  const margin = (side === "left" ? -1 : 1) * (LABEL_MARGIN + (Math.max(BAND_WIDTH, widthOf(dot)) - diameter) / 2);
  const data = { id, field: index, label, diameter, writePercent, margin };
  const beside = (name: string, more: object, dy: number, classes: string[]): ElementDefinition => ({
    data: { ...data, id: `${id}${name}`, ...more },
    position: { x: dy > 0 ? linkX : position.x, y: position.y + dy },
    classes,
  });
  const marks = [...(field.hotness > 0 ? [] : ["untouched"]), ...(isShared(field.sharing) ? ["shared"] : [])];
  return [
    { data: { ...data, key: field.name }, position, classes: ["field", "stop", side, ...marks] },
    ...links.map((link, rank) => beside(`l${rank}`, { label: `↔ ${link}` }, (rank + 1) * LINK_HEIGHT, ["link", side])),
    ...(predictedDiameter ? [beside("p", { label: "", diameter: predictedDiameter }, 0, ["predicted"])] : []),
  ];
}

/** One half of the ring, from the top down. */
function arcElements(
  dots: SeatedDot[],
  side: "left" | "right",
  ringHeight: number,
  width: number,
): ElementDefinition[] {
  const stretch = ringHeight / heightOf(dots);
  const radius = Math.min(MAX_RING_RADIUS, 0.7 * ringHeight, width / 2 - LABEL_ROOM);
  let top = -ringHeight / 2;
  const places = dots.map((dot) => {
    const y = top + dot.above * stretch;
    top += (dot.above + dot.below) * stretch;
    return { x: Math.max(MAX_DIAMETER, radius * Math.sqrt(1 - ((2 * y) / ringHeight) ** 2)), y };
  });
  const outwards = side === "left" ? -1 : 1;
  return dots.flatMap((dot, row) => {
    const { x, y } = places[row];
    // Where the ring widens, links stand clear of the lines to the next dot.
    return dotElements(dot, side, { x: outwards * x, y }, outwards * Math.max(x, places[row + 1]?.x ?? 0));
  });
}

/** In the order of the ring: group by group, then the fields that are in none. */
function dotsOf(report: ClassReport): Dot[] {
  const { fields, groups, measured } = report;
  const affinity = withoutRivals(report, report.affinity);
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

interface Choices {
  mostFields?: number;
  detail?: number;
  seats?: Seating;
  /** Of the panel. */
  width?: number;
}

export function drawAffinity(
  report: ClassReport,
  { mostFields = Infinity, detail = 0, seats = new Map(), width = Infinity }: Choices = {},
): Drawing {
  const { fields, affinity, apart = [] } = report;
  const indexOf = (name: string): number => fields.findIndex((field) => field.name === name);
  const hottest = fields.toSorted((a, b) => b.hotness - a.hotness).slice(0, mostFields);
  const names = new Set(hottest.map(({ name }) => name));
  const dots = seat(
    dotsOf(report).filter(({ field }) => names.has(field.name)),
    seats,
  );
  const half = Math.ceil(dots.length / 2);
  const [left, right] = [dots.slice(0, half).reverse(), dots.slice(half)];
  const ringHeight = Math.max(MIN_RING_HEIGHT, heightOf(left), heightOf(right));

  const pairs = pairsToShow(names, affinity, detail);
  const nodes = [...arcElements(left, "left", ringHeight, width), ...arcElements(right, "right", ringHeight, width)];
  const ends = ({ a, b }: Apart): { id: string; source: string; target: string } => {
    const [source, target] = [fieldId(indexOf(a)), fieldId(indexOf(b))];
    return { id: `${source}-${target}`, source, target };
  };
  const positionOf = (id: string): Position => nodes.find(({ data }) => data.id === id)!.position!;
  const edges = [
    ...withoutRivals(report, pairs).map((pair) => ({
      data: { ...ends(pair), strength: pair.weight / affinity[0].weight },
      classes: ["pair"],
    })),
    ...apart
      .filter(({ a, b }) => names.has(a) && names.has(b))
      .map(ends)
      .map((data) => {
        // It bends into the ring, so that it shows even between neighbours.
        const [from, to] = [positionOf(data.source), positionOf(data.target)];
        const bend = from.x * to.y < from.y * to.x ? -APART_BEND : APART_BEND;
        return { data: { ...data, strength: 1, bend }, classes: ["apart"] };
      }),
  ];
  return {
    elements: [...nodes, ...bandElements(dots), ...edges],
    omitted: describeHidden({ "colder field": fields.length - names.size, pair: affinity.length - pairs.length }),
  };
}
