/** The part of `unordered-access` that no `volatile` mends: a field is written before what it stands for. */
import type { Cycle } from "../concurrency/cycles";
import { threadOf, whoMakes } from "../concurrency/thread-accesses";
import type { Change, Publication } from "../concurrency/publications";
import type { Site } from "../concurrency/trace";
import type { Evidence, Location } from "../protocol/findings";
import type { Span } from "../protocol/report";
import { evidenceAt } from "./evidence";
import type { EarlyStore, PublishLast } from "./rule";

export function describeEarly(cycle: Cycle): string {
  const {
    first: [write],
    second: [read],
    publication,
    change,
  } = cycle;
  const writer = threadOf(write) ? whoMakes(write, true) : write.method.heading.label;
  const reader = read.method === write.method && !read.trace.start ? "another thread" : whoMakes(read);
  const { name } = write.variable;
  const also = write.isAtomic ? "" : ", and make it volatile";
  if (isFlag(cycle)) {
    const seen = `${reader} can see the new ${name} and the old ${dataOf(change!)}`;
    return `${writer} writes ${name} and then ${actionOf(cycle)}, so ${seen}. Write ${name} last${also}.`;
  }
  const link = change!.isPossible ? "which may change it, so" : "so";
  const remedy =
    publication!.kind === "container"
      ? "Fill it in before storing it"
      : `Build it in a local variable${also ? "," : " and"} assign ${name} last${also}`;
  return `${writer} stores an object in ${name} and then ${actionOf(cycle)}, ${link} ${reader} can get it half built. ${remedy}.`;
}

function isFlag({ publication }: Cycle): boolean {
  return !publication || publication.kind === "flag";
}

function dataOf({ write, object }: Change): string {
  return write?.variable.name ?? object.label ?? "data";
}

function actionOf(cycle: Cycle): string {
  const { write, call, site } = cycle.change!;
  if (isFlag(cycle)) return `${write ? "writes" : "changes"} ${dataOf(cycle.change!)}`;
  if (write) return `writes its field ${write.variable.name}`;
  return call ? `calls ${call}()` : site ? "calls a method" : "writes its elements";
}

/** The step between the early write and the other thread's read. */
export function evidenceOnChange(cycle: Cycle): Evidence[] {
  const site = cycle.change?.site ?? cycle.change?.origin;
  if (!site) return [];
  const { method } = site;
  return [evidenceAt({ method, event: site }, `One thread then ${actionOf(cycle)}, in ${method.heading.label}`)];
}

/** `cycles` are all those in which the field is written too early. One that it left would leave a race. */
export function publishLast(cycles: Cycle[], declaration: Location): PublishLast | undefined {
  const stores = new Map<string, EarlyStore>();
  for (const { publication } of cycles) {
    if (!publication || !canMove(publication, declaration.file)) return undefined;
    const { write, changes, reads, obstacles } = publication;
    // Several entries can lead to one store, and each may see more.
    const key = `${write.line} ${write.column}`;
    const store = stores.get(key) ?? { write: spanOf(write), changes: [], reads: reads.map(spanOf), obstacles: [] };
    store.changes.push(...changes.map(({ origin }) => spanOf(origin!)));
    store.obstacles.push(...obstacles.map(spanOf));
    stores.set(key, store);
  }
  const { isVolatile } = cycles[0].first[0].variable;
  return { kind: "publish-last", name: declaration, isVolatile, stores: [...stores.values()] };
}

function canMove({ kind, write, changes }: Publication, file: string): boolean {
  return (
    kind === "field" && !write.isHandled && write.method.heading.file === file && changes.every(({ origin }) => origin)
  );
}

function spanOf({ line, column, length }: Site): Span {
  return { line, column, length };
}
