/** Which fences order an access. One on a branch that the access is not on orders nothing for it. */
import { localsIn } from "../flow/sketch/terms";
import { areExclusive } from "./parallel";
import { type Branch, branchesOf, type Choice, type Fence, type Loop, type Moment, type Use } from "./trace";

function isOnPathOf(use: Moment, { branch }: Fence): boolean {
  return !areExclusive(branch, use.branch);
}

/** Those that a trace can pass on its way from one access to a later one. */
export function fencesBetween(first: Use, second: Use): Fence[] {
  const between = first.trace.fences.slice(first.fences, second.fences);
  return between.filter((fence) => isOnPathOf(first, fence) && isOnPathOf(second, fence));
}

/** One thread releases something after its access, and the other acquires something before its own. */
export function maySignal(first: Moment, second: Moment): boolean {
  const releases = (fence: Fence): boolean =>
    fence.kind !== "acquire" && fence.step > first.step && isOnPathOf(first, fence);
  const acquires = (fence: Fence): boolean =>
    fence.kind !== "release" && fence.step < second.step && isOnPathOf(second, fence);
  return first.trace.fences.some(releases) && second.trace.fences.some(acquires);
}

/** The loop can go round and round, making this read each time, and never pass a fence. */
export function canAvoidFences(loop: Loop, read: Use): boolean {
  const fences = loop.fences.filter((fence) => isOnPathOf(read, fence));
  if (fences.length === 0) return true;
  const choices = fences.flatMap(({ branch }) => [...branchesOf(branch, loop.branch)].map(({ choice }) => choice));
  if (choices.some((choice) => choice.isInTest || isCounted(loop, choice))) return false;
  const own = new Set([...branchesOf(read.branch)].map(({ choice }) => choice));
  // The branches from which every way on has a fence or leaves the loop. The iteration also visits what it adds.
  const closed = new Set<Branch | undefined>([...fences.map(({ branch }) => branch), ...loop.leaves]);
  const closedArms = new Map<Choice, number>();
  for (const branch of closed) {
    if (!branch || branch === loop.branch) return false;
    if (areExclusive(branch, read.branch)) continue;
    const { choice, outer } = branch;
    closedArms.set(choice, (closedArms.get(choice) ?? 0) + 1);
    if (own.has(choice) || closedArms.get(choice) === choice.arms) closed.add(outer);
  }
  return true;
}

/** A test of what the loop counts, as for every thousandth pass, goes each way sooner or later. */
function isCounted({ counters }: Loop, { test, reads }: Choice): boolean {
  return localsIn(test).some((name) => counters.has(name)) || reads.some(({ variable }) => counters.has(variable));
}
