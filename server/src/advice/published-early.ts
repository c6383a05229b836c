/** The part of `unordered-access` that no `volatile` mends: a field is written before what it stands for. */
import type { Cycle } from "../locality/threads/cycles";
import { threadOf, whoMakes } from "../locality/threads/parties";
import type { Change, Publication } from "../locality/threads/publications";
import type { Site } from "../locality/threads/trace";
import type { Evidence, Location } from "../protocol/findings";
import type { Span } from "../protocol/report";
import { evidenceAt } from "./evidence";
import type { EarlyStore, PublishLast } from "./rule";

export function describeEarly({ first: [write, data], second: [read], publication, change }: Cycle): string {
  const writer = threadOf(write) ? whoMakes(write, true) : write.method.heading.label;
  const { name } = write.variable;
  const isSame = read.method === write.method && !read.strand.start;
  const reader = isSame ? "another thread" : whoMakes(read);
  const also = write.isAtomic ? "" : ", and make it volatile";
  if (!change) {
    const late = data.variable.name;
    return `${writer} writes ${name} before ${late}, so ${reader} can see the new ${name} and the old ${late}. Write ${name} last${also}.`;
  }
  const action = `${writer} stores an object in ${name} and then ${actionOf(change)}`;
  const risk = `${change.isPossible ? "which may change it. With no lock," : "so"} ${reader} can get it half built`;
  const remedy = publication!.isInContainer
    ? "Fill it in before storing it"
    : `Build it in a local variable${also ? "," : " and"} assign ${name} last${also}`;
  return `${action}, ${risk}. ${remedy}.`;
}

function actionOf({ write, call, site }: Change): string {
  if (write) return `writes its field ${write.variable.name}`;
  return call ? `calls ${call}()` : site ? "calls a method" : "writes its elements";
}

/** The step between the store and the other thread's read. */
export function evidenceOnChange(change: Change): Evidence[] {
  const site = change.site ?? change.origin;
  if (!site) return [];
  const { method } = site;
  return [evidenceAt({ method, event: site }, `One thread then ${actionOf(change)}, in ${method.heading.label}`)];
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

function canMove({ write, isInContainer, changes }: Publication, file: string): boolean {
  return (
    !isInContainer && !write.isHandled && write.method.heading.file === file && changes.every(({ origin }) => origin)
  );
}

function spanOf({ line, column, length }: Site): Span {
  return { line, column, length };
}
