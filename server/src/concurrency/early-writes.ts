/** Finds what another thread can get hold of while it is still being filled in. No `volatile` mends that. */
import type { Cycle } from "./cycles";
import { belongTogether } from "./double-checks";
import { maySignal } from "./fences";
import { ELEMENT } from "../flow/graph";
import type { HeapObject } from "./heap";
import { areExclusive, conflict, inSameObject, isMadeByMany, mayOverlap, shareLock } from "./parallel";
import type { Change, Publication } from "./publications";
import type { Scenario } from "./scenarios";
import type { Sketches } from "./sketches";
import { branchesOf, entryOf, type Moment, readsDeciding, type Trace, type Use } from "./trace";

export function earlyWritesIn(sketches: Sketches, scenario: Scenario): Cycle[] {
  return scenario.outermost
    .flatMap(({ publications }) => publications)
    .flatMap((publication): Cycle | [] => {
      const { write, kind } = publication;
      const changes = fillsOf(publication);
      if (changes.length === 0) return [];
      // The nodes of a concurrent structure are linked in step by step, by design.
      const isNode = sketches.isLinked(write.variable.type);
      const reads =
        kind === "flag"
          ? flagReads(publication)
          : racingReads(scenario, publication).filter((read) => !isNode || isDoubleChecked(publication, read));
      for (const change of changes) {
        const read = reads.find((each) => canSee(each, change, publication));
        if (read) return { kind: "early-write", first: [write], second: [read], remedies: [], change, publication };
      }
      return [];
    });
}

/** None if the flag is written again, as a state is. */
function flagReads({ write, tests }: Publication): Use[] {
  const isAgain = (use: Use): boolean =>
    use.isWrite && use.step > write.step && conflict(use, write) && !areExclusive(use.branch, write.branch);
  if (write.object.base.isCreated || write.trace.uses.some(isAgain)) return [];
  return tests.filter((read) => read.locks.length === 0 && belongTogether(read, tests[0]));
}

/** Those that are certain first. Outside lazy code, a counter or a field that is set twice is meant to change. */
function fillsOf({ kind, changes, scope }: Publication): Change[] {
  const isState = ({ write }: Change): boolean =>
    changes.some(
      (other) =>
        other.write !== write &&
        other.write?.variable === write?.variable &&
        !areExclusive(other.branch, write?.branch),
    );
  const isLazy = scope && kind !== "flag";
  const fills = changes.filter((change) => !change.write || isLazy || !(change.write.advances || isState(change)));
  return fills.sort((a, b) => Number(!!a.isPossible) - Number(!!b.isPossible));
}

/** A test with no lock, and then a write under one. */
function isDoubleChecked(publication: Publication, read: Use): boolean {
  return publication.write.locks.length > 0 && read.locks.length === 0 && publication.tests.includes(read);
}

/** The reads of the field for which there is evidence of another thread. */
function racingReads(scenario: Scenario, publication: Publication): Use[] {
  const { write } = publication;
  const isInContainer = publication.kind === "container";
  const readsIn = ({ uses, takes, publications }: Trace): Use[] => {
    const isOwn = (read: Use): boolean =>
      publications.some(
        ({ write: { variable, step, branch } }) =>
          variable === read.variable && step < read.step && !areExclusive(branch, read.branch),
      );
    return (isInContainer ? takes : uses).filter(
      (use) => !use.isWrite && use.variable === write.variable && !isOwn(use),
    );
  };
  const entry = entryOf(write.trace);
  const isShared = !write.object.identity.base.birth;
  const { kind, name } = entry.method.heading;
  const isOpen = isShared && write.isAtomic && (!!write.trace.start || (kind === "method" && name !== "main"));
  const lazy = (isInContainer && write.branch ? readsIn(write.trace) : publication.tests).filter(
    (read) => isOpen || isMadeByMany(write) || (!write.object.base.isCreated && isDoubleChecked(publication, read)),
  );
  const inThreads = scenario.outermost
    .filter((trace) => trace !== write.trace)
    .flatMap(readsIn)
    .filter((read) => inSameObject(read, write) && mayOverlap(write, read))
    // A setter is mostly called before the thread is started, unless the thread looks out for what it sets.
    .filter((read) => entryOf(read.trace) === entry || !!write.trace.start || read.isTested);
  const others = isOpen ? scenario.readersOf(write.variable).filter(({ method }) => method !== entry.method) : [];
  return [...lazy, ...inThreads, ...others.flatMap(readsIn)];
}

/** The test also looks at a volatile field, which is written once the object is complete. */
function hasLaterFlag({ branch, trace, variable }: Use, change: Change): boolean {
  const flags = readsDeciding(branch).filter((read) => read.isAtomic && read.variable !== variable);
  return trace.uses.some((use) => use.isWrite && use.step > change.step && flags.some((flag) => conflict(flag, use)));
}

/** The reader goes on to use what is changed, or hands it out, and nothing makes it wait for the change. */
function canSee(read: Use, change: Change, publication: Publication): boolean {
  const { write, kind } = publication;
  const isOrdered = isDoubleChecked(publication, read) ? hasLaterFlag(write, change) : maySignal(change, read);
  if (isOrdered || shareLock(read, change)) return false;
  const found = read.object.at(kind === "container" ? ELEMENT : write.variable.key).identity;
  const isSetUp = ({ trace, branch }: Moment): boolean =>
    trace === write.trace && [...branchesOf(branch)].includes(publication.scope ?? write.branch!);
  const isUnguarded = (use: Moment): boolean =>
    use.step >= read.step && !shareLock(use, change) && !areExclusive(use.branch, read.branch) && !isSetUp(use);
  const { touches, uses } = read.trace;
  const isChanged = (object: HeapObject): boolean => object.identity === change.object.identity;
  const exposes = (object: HeapObject): boolean =>
    kind === "flag" ? !change.write && isChanged(object) : object.identity === found || isChanged(object);
  const readsData = ({ isWrite, variable, object }: Use): boolean =>
    !isWrite && variable === change.write?.variable && (isChanged(object) || object.identity.isBelow(found));
  return (
    touches.some((touch) => exposes(touch.object) && isUnguarded(touch)) ||
    uses.some((use) => readsData(use) && isUnguarded(use))
  );
}
