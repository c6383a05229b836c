/** How many objects and cache lines one call of a method is expected to touch. */
import { ELEMENT, type Field, isAccess, isFieldAccess } from "../../flow/graph";
import { expand } from "../../predict/calls/expand";
import { isShown } from "../../predict/calls/effects";
import type { Frame } from "../../predict/calls/frame";
import { isModel } from "../../predict/calls/models";
import { addTo } from "../../odds/markov";
import type { ChainContext } from "../../predict/predict";
import type { MethodSummary } from "../../index/summary";
import { OBJECT_ALIGNMENT } from "../../protocol/jvm";
import type { Footprint } from "../../protocol/memory";
import { type Layouts, lineageOf } from "../../layout/layouts";
import { chanceOfAny } from "./chance";
import { countOf, type Source, Sources, visitsByEvent } from "./sources";

/** Calls that are left out less often than this, for each call of the method, hardly add to it. */
const NEGLIGIBLE_CALLS = 0.05;

const MAX_ELEMENTS = 2;

interface Place {
  /** Which 8 bytes of its object hold it. Absent if the layout is unknown. */
  word?: number;
  family: string;
}

interface Touched {
  objects: number;
  /** In how many of them each word is touched. */
  words: Map<number, number>;
}

export class Footprints {
  private readonly places = new Map<Field, Place>();
  private readonly context: ChainContext;

  constructor(
    context: ChainContext,
    private readonly layouts: Layouts,
  ) {
    this.context = context.fields === "memory" ? context : { ...context, fields: "all" };
  }

  of(method: MethodSummary): Footprint {
    const root = expand(this.context, method, this.context.depth);
    const { frames, leftOut } = framesUnder(root);
    const sources = new Sources(
      frames,
      (event) => isShown(this.context, event),
      (field, frame) => this.placeOf(field, frame).family,
    );
    const accesses: { from: Source[]; times: number; word?: number }[] = [];
    let hasUnknownLines = false;
    for (const frame of frames) {
      for (const [index, visits] of visitsByEvent(frame.nodes)) {
        const event = frame.method.events[index];
        if (!isAccess(event) || !sources.isCounted(event)) continue;
        const { word } = this.placeOf(event.field, frame);
        const isElement = event.field.name === ELEMENT;
        // How many lines an array's elements lie on depends on the indexes.
        if (
          isElement
            ? frame.runs * visits > MAX_ELEMENTS
            : word === undefined && isFieldAccess(event) && !isModel(frame.method)
        )
          hasUnknownLines = true;
        accesses.push({ from: sources.of(frame, index), times: frame.runs * visits, word });
      }
    }

    const chances = chancesOfSingles(frames[0], sources);
    const touched = new Map<Source, Touched>();
    for (const { from, times, word } of accesses) {
      // An access is shared out among its sources by how many objects each gives.
      const counts = from.map((source) => Math.min(countOf(source), Math.max(1, times)));
      const scale = Math.min(1, times / counts.reduce((a, b) => a + b, Number.MIN_VALUE));
      from.forEach((source, index) => {
        if (!touched.has(source)) touched.set(source, { objects: chances.get(source) ?? 0, words: new Map() });
        const own = touched.get(source)!;
        const objects = counts[index] * scale;
        if (!source.isSingle || from.length > 1) own.objects = Math.max(own.objects, objects);
        if (word !== undefined) addTo(own.words, word, objects);
      });
    }

    const wordsPerLine = this.layouts.chosen.cacheLine / OBJECT_ALIGNMENT;
    let [objects, cacheLines] = [0, 0];
    for (const each of touched.values()) {
      objects += each.objects;
      cacheLines += each.objects > 0 ? each.objects * linesPerObject(each, wordsPerLine) : 0;
    }
    const atLeast =
      leftOut + (root.unseenCalls ?? 0) >= NEGLIGIBLE_CALLS ||
      (this.context.depth === 0 && makesCalls(method)) ||
      (this.context.fields !== "memory" && frames.some(usesArray)) ||
      hasUnknownLines;
    return { objects: rounded(objects), cacheLines: rounded(cacheLines), atLeast: atLeast || undefined };
  }

  private placeOf(field: Field, { method }: Frame): Place {
    let place = this.places.get(field);
    if (!place) {
      // A model has only some of its class's fields.
      const layout = isModel(method) ? undefined : this.layouts.of(field.classId, method.unit);
      place = { family: field.classId };
      if (layout && layout.unknown === undefined) {
        const placed = layout.fields.find(({ classId, name }) => name === field.name && classId === field.classId);
        place.word = placed && Math.floor(placed.offset / OBJECT_ALIGNMENT);
        place.family = lineageOf(layout).findLast(({ fields }) => fields.length > 0)?.id ?? field.classId;
      }
      this.places.set(field, place);
    }
    return place;
  }
}

function makesCalls({ nodes, events }: MethodSummary): boolean {
  return nodes.some((node) => node.events.some((index) => !isAccess(events[index])));
}

/** Where elements are no accesses, an array's own lines are not counted. */
function usesArray({ method: { events, heading } }: Frame): boolean {
  const types = events.flatMap((event) => (isAccess(event) && event.kind === "get" ? event.field.type : []));
  return [...types, ...heading.parameters].some((type) => type.endsWith("[]"));
}

function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

/** All frames, the root first, and how many calls are expected that none of them stands for. */
function framesUnder(root: Frame): { frames: Frame[]; leftOut: number } {
  const frames = [root];
  let leftOut = 0;
  for (const { outcomes, runs, nodes } of frames) {
    for (const [event, each] of outcomes) {
      for (const outcome of each) {
        if (outcome.kind === "follow") frames.push(outcome.frame);
        else leftOut += runs * visitsByEvent(nodes).get(event)! * outcome.p;
      }
    }
  }
  return { frames, leftOut };
}

/** For each source that is one object, the chance that a run of a frame touches it. */
function chancesOfSingles(frame: Frame, sources: Sources): Map<Source, number> {
  const inCalls = new Map<number, Map<Source, number>>();
  for (const [event, outcomes] of frame.outcomes) {
    const chances = new Map<Source, number>();
    for (const outcome of outcomes) {
      if (outcome.kind !== "follow") continue;
      for (const [source, chance] of chancesOfSingles(outcome.frame, sources))
        addTo(chances, source, outcome.p * chance);
    }
    inCalls.set(event, chances);
  }
  const atNodes = new Map<Source, Map<number, number>>();
  const note = (source: Source, node: number, chance: number): void => {
    if (!atNodes.has(source)) atNodes.set(source, new Map());
    const chances = atNodes.get(source)!;
    chances.set(node, 1 - (1 - (chances.get(node) ?? 0)) * (1 - chance));
  };
  frame.nodes.forEach(({ events, visits }, node) => {
    for (const index of visits > 0 ? events : []) {
      const from = sources.isCounted(frame.method.events[index]) ? sources.of(frame, index) : undefined;
      if (from?.length === 1 && from[0].isSingle) note(from[0], node, 1);
      else inCalls.get(index)?.forEach((chance, source) => note(source, node, chance));
    }
  });
  const chances = new Map<Source, number>();
  for (const [source, chanceAt] of atNodes) chances.set(source, chanceOfAny(frame.nodes, chanceAt));
  return chances;
}

/**
 * An object can start at any word of a line, so a word opens a new line unless the touched word before it is near:
 * at a distance of d words, in d of as many placements as a line has words.
 */
function linesPerObject({ objects, words }: Touched, wordsPerLine: number): number {
  if (words.size < 2) return 1;
  const chances = [...words].sort((a, b) => a[0] - b[0]).map(([word, count]) => [word, Math.min(1, count / objects)]);
  let [lines, none] = [0, 1];
  chances.forEach(([word, chance], index) => {
    let [shared, noneBetween] = [0, 1];
    for (let before = index - 1; before >= 0 && word - chances[before][0] < wordsPerLine; before--) {
      shared += noneBetween * chances[before][1] * (1 - (word - chances[before][0]) / wordsPerLine);
      noneBetween *= 1 - chances[before][1];
    }
    lines += chance * (1 - shared);
    none *= 1 - chance;
  });
  return none < 1 ? Math.max(1, lines / (1 - none)) : 1;
}
