/** How far a processor runs ahead of an access that waits. It is the same wherever the objects lie. */
import { DEPENDENCE_REACH, type ObjectWindow } from "../profile/objects/window";

/** The load or store itself, its address and its checks. */
const INSTRUCTIONS_PER_ACCESS = 3;

/** For each access: how many of its thread's accesses back the last one lies that is outside its `window` of instructions. */
export function runAhead(
  { thread, threads, computed }: Pick<ObjectWindow, "thread" | "threads" | "computed">,
  window: number,
): Uint8Array {
  const [reach, mask] = [DEPENDENCE_REACH, DEPENDENCE_REACH - 1];
  /** After each of a thread's last accesses: all its instructions so far. */
  const totals = new Float64Array(threads * reach);
  const [counts, oldest] = [new Uint32Array(threads), new Uint32Array(threads)];
  const distances = new Uint8Array(thread.length);
  for (let at = 0; at < thread.length; at++) {
    const own = thread[at] * reach;
    const count = ++counts[thread[at]];
    const total = totals[own + ((count - 1) & mask)] + computed[at] + INSTRUCTIONS_PER_ACCESS;
    totals[own + (count & mask)] = total;
    let ended = Math.max(oldest[thread[at]], count - mask);
    while (ended + 1 < count && total - totals[own + ((ended + 1) & mask)] >= window) ended++;
    oldest[thread[at]] = ended;
    distances[at] = count - ended;
  }
  return distances;
}
