/** Answers the requests of the panel, the side bar and the status item. */
import type { Location } from "../protocol/findings";
import { classAt, methodAt } from "../protocol/lookup";
import type {
  AffinityView,
  ChainView,
  Empty,
  HotSpotsView,
  PinnedPlace,
  Place,
  StatusView,
} from "../protocol/messages";
import type { FileOutline, MethodHeading, MethodReport, Position } from "../protocol/report";
import { spanHolds } from "../protocol/positions";
import type { Settings } from "../protocol/settings";
import type { Service } from "../service/service";
import { uriOf } from "./convert";

const NOT_ANALYSED: Empty = { empty: "This file could not be analysed. The OOPredictor output channel may say why." };

/** By its place, it survives a new name. By its name, it survives being cut and put back. */
function methodFor(outline: FileOutline, { method: pinned, position }: PinnedPlace): MethodHeading | undefined {
  if (!pinned) return methodAt(outline, position);
  const isNamed = ({ class: owner, name, parameters }: MethodHeading): boolean =>
    owner === pinned.class && name === pinned.name && parameters.join() === pinned.parameters.join();
  return outline.methods.find(({ nameSpan }) => spanHolds(nameSpan, position)) ?? outline.methods.find(isNamed);
}

export async function chainAt(
  service: Service,
  file: string,
  place: PinnedPlace,
  fields: Settings["fields"],
): Promise<ChainView> {
  const outline = await service.outline(file);
  if (!outline) return NOT_ANALYSED;
  const method = await service.method(file, (each) => methodFor(each, place));
  if (method) return { method, fields, uris: urisIn(method, place.uri) };
  if (place.method)
    return { empty: `${place.method.label} is pinned, but is no longer in its file. Click Pin to follow the cursor.` };
  return nothingAt(outline, place.position, "Put the cursor in a method to see the order of its field accesses.");
}

function urisIn({ file, calls }: MethodReport, ownUri: string): Record<string, string> {
  const callees = calls.flatMap(({ target }) => (target ? [[target.file, uriOf(target.file)] as const] : []));
  return { ...Object.fromEntries(callees), [file]: ownUri };
}

export async function affinityAt(service: Service, file: string, place: Place): Promise<AffinityView> {
  const outline = await service.outline(file);
  if (!outline) return NOT_ANALYSED;
  const owner = classAt(outline, place.position);
  if (!owner)
    return nothingAt(
      outline,
      place.position,
      "Put the cursor in a class to see which of its fields are used together.",
    );
  const view = await service.classView(file, owner.name);
  const heap = view?.report.heap;
  if (!heap) return view ?? NOT_ANALYSED;
  const parts = heap.parts.map((part) => ({
    ...part,
    place: part.place && { ...part.place, file: part.place.file === file ? place.uri : uriOf(part.place.file) },
  }));
  return { ...view, report: { ...view.report, heap: { ...heap, parts } } };
}

/** Code that could not be read has no extent, so the nearest problem is the best guess at why it is missing. */
function nothingAt({ problems }: FileOutline, { line }: Position, advice: string): Empty {
  const nearest = problems
    .filter(({ kind }) => kind !== "hint")
    .sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))
    .at(0);
  if (!nearest) return { empty: advice };
  return { empty: `${advice}\nThe code at line ${nearest.line} was not analysed: ${nearest.message}` };
}

function withUris<Item extends Pick<Location, "file">>(items: Item[]): Item[] {
  return items.map((item) => ({ ...item, file: uriOf(item.file) }));
}

export async function hotSpotsOf(service: Service): Promise<HotSpotsView> {
  const found = await service.hotSpots();
  const { indexing, files } = service.health();
  if (!found)
    return indexing === "running"
      ? { empty: "Indexing. The hot spots appear when it is done." }
      : { empty: "The ranking failed. The OOPredictor output channel may say why." };
  const { misses, memory, chases, hardMethods, classes, findings, leads } = found;
  if (files === 0 && classes.length === 0) return { empty: "Open a folder with Java files to see its hot spots." };
  const spots = {
    misses: misses && withUris(misses),
    memory: memory && withUris(memory),
    chases: withUris(chases),
    hardMethods: withUris(hardMethods),
    classes: withUris(classes),
    findings: findings && withUris(findings),
    leads: leads && withUris(leads),
  };
  return { spots, partial: indexing === "cancelled" };
}

export async function statusOf(service: Service, file: string | Empty, otherProblems: number): Promise<StatusView> {
  const report = typeof file === "string" ? await service.report(file) : undefined;
  // Each constructor repeats the accesses of the field initialisers.
  const places = new Map(
    report?.methods.flatMap(({ unknowns }) =>
      unknowns.map(({ line, column, length }) => [`${line}:${column}`, { line, column, length }] as const),
    ),
  );
  const health = service.health();
  const ownProblems = report?.problems.filter(({ kind }) => kind === "limit" || kind === "internal").length ?? 0;
  return { ...health, problems: health.problems + ownProblems + otherProblems, unresolved: [...places.values()] };
}
