/** The entry to `locality/`: hotness and affinity of every class, from all the methods that touch it. */
import { isFieldAccess } from "../flow/graph";
import { nodesOf, type World } from "../predict/calls/targets";
import type { FlowNode, MethodSummary } from "../index/summary";
import { LimitExceeded } from "../protocol/limits";
import type { LayoutOutcome } from "../protocol/memory";
import type { Affinity, ClassOutline, ClassReport, Link } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { type Copying, copyOrders } from "./copying/copy-order";
import { methodRuns } from "./frequency";
import { fieldGroups, withoutRivals } from "./groups";
import { addPaperAffinity } from "./paper-affinity";
import { type FieldTally, Tallies } from "./tally";
import type { ClassSharing } from "../concurrency/report";
import { addWindowAffinity } from "./window-affinity";

const MAX_LINKS = 8;

/** What is known of a class beyond its own file. */
export interface ClassFigures extends Partial<Copying> {
  fields: Map<string, Pick<FieldTally, "hotness" | "predictedHotness" | "writes" | "methods">>;
  affinity: Affinity[];
  links: Link[];
  groups: string[][];
  measured?: true;
}

const NO_FIGURES: ClassFigures = { fields: new Map(), affinity: [], links: [], groups: [] };

/** By class id. */
export function classFigures(world: World, model: Settings["model"]): Map<string, ClassFigures> {
  const { program } = world;
  const methods = program.files().flatMap((file) => program.summaryOf(file)!.methods);
  const { estimated, runs } = methodRuns(world, model);

  const tallies = new Tallies();
  const measured = new Set<string>();
  for (const method of methods) {
    const touched = new Set<FieldTally>();
    forEachAccess(tallies, method, nodesOf(world, method), (tally, visits, isWrite) => {
      tally.hotness += runs.get(method)! * visits;
      if (isWrite) tally.writes += runs.get(method)! * visits;
      touched.add(tally);
    });
    for (const tally of touched) {
      tally.methods++;
      if (method.profile?.count) measured.add(tally.field.classId);
    }
    if (world.useProfile)
      forEachAccess(
        tallies,
        method,
        method.nodes,
        (tally, visits) => (tally.predictedHotness += estimated.get(method)! * visits),
      );
  }
  if (model === "default") addWindowAffinity(world, tallies, runs);
  else
    for (const method of methods)
      unlessTooLarge(() => addPaperAffinity(tallies, method, nodesOf(world, method), runs.get(method)!));
  const figures = gather(tallies, measured);
  for (const [classId, copying] of copyOrders(world, runs)) Object.assign(figures.get(classId)!, copying);
  return figures;
}

/** Such a method still counts for hotness. */
function unlessTooLarge(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
  }
}

function forEachAccess(
  tallies: Tallies,
  { events }: MethodSummary,
  nodes: FlowNode[],
  visit: (tally: FieldTally, visits: number, isWrite: boolean) => unknown,
): void {
  for (const node of nodes) {
    for (const index of node.events) {
      const event = events[index];
      if (isFieldAccess(event)) visit(tallies.of(event.field), node.visits, event.kind === "put");
    }
  }
}

function gather(tallies: Tallies, measured: Set<string>): Map<string, ClassFigures> {
  const figures = new Map<string, ClassFigures>();
  const figuresOf = ({ field: { classId } }: FieldTally): ClassFigures => {
    if (!figures.has(classId))
      figures.set(classId, {
        fields: new Map(),
        affinity: [],
        links: [],
        groups: [],
        measured: measured.has(classId) || undefined,
      });
    return figures.get(classId)!;
  };
  const link = (own: FieldTally, { field }: FieldTally, weight: number): void => {
    const { links } = figuresOf(own);
    if (links.length === MAX_LINKS && weight <= links[MAX_LINKS - 1].weight) return;
    links.push({ field: own.field.name, otherClass: field.class, otherField: field.name, weight });
    links.sort((a, b) => b.weight - a.weight).splice(MAX_LINKS);
  };
  for (const tally of tallies.all()) {
    const { field, hotness, predictedHotness, writes, methods } = tally;
    figuresOf(tally).fields.set(field.name, { hotness, predictedHotness, writes, methods });
    for (const [other, pair] of tally.pairs) {
      const weight = tally.pairWeights[pair];
      if (weight === 0) continue;
      if (other.field.classId !== field.classId) {
        link(tally, other, weight);
        link(other, tally, weight);
        continue;
      }
      const [a, b] = [field.name, other.field.name].sort();
      figuresOf(tally).affinity.push({ a, b, weight });
    }
    tally.pairs.clear();
  }
  for (const each of figures.values()) {
    each.affinity.sort((x, y) => y.weight - x.weight || (`${x.a} ${x.b}` < `${y.a} ${y.b}` ? -1 : 1));
    each.groups = fieldGroups(
      [...each.fields].map(([name, { hotness }]) => ({ name, hotness })),
      each.affinity,
    );
  }
  return figures;
}

/** Figures can be older than the outline, and so speak of a field that is gone. */
export function classReport(
  outline: ClassOutline,
  { fields, affinity, links, groups, measured, hotFields = [], copyOrder } = NO_FIGURES,
  { layout, layoutUnknown }: LayoutOutcome = {},
  sharing?: ClassSharing,
): ClassReport {
  const ownSlots = layout?.slots.filter((slot) => slot.class === outline.name);
  const offsets = new Map(ownSlots?.map(({ name, offset }) => [name, offset]));
  const declared = new Set(outline.fields.map(({ name }) => name));
  const apart = sharing?.apart.filter(({ a, b }) => declared.has(a) && declared.has(b)) ?? [];
  return {
    ...outline,
    size: layout?.size,
    fields: outline.fields.map((field) => {
      const { hotness = 0, writes = 0, methods = 0, predictedHotness = 0 } = fields.get(field.name) ?? {};
      return {
        ...field,
        hotness,
        writes,
        methods,
        predictedHotness: measured && predictedHotness,
        offset: offsets.get(field.name),
        sharing: sharing?.fields.get(field.name),
      };
    }),
    affinity: affinity.filter(({ a, b }) => declared.has(a) && declared.has(b)),
    groups: groups
      .flatMap((group) =>
        withoutRivals(
          group.filter((name) => declared.has(name)),
          affinity,
          apart,
        ),
      )
      .filter(({ length }) => length > 1),
    apart: apart.length > 0 ? apart : undefined,
    links: links.filter(({ field }) => declared.has(field)),
    measured,
    layout,
    layoutUnknown,
    hotFields: hotFields.filter((name) => declared.has(name)),
    copyOrder: hotFields.every((name) => declared.has(name)) ? copyOrder : undefined,
  };
}
