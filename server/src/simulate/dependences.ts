/** Works out which earlier accesses of its thread each access has to wait for. */
import type { LoggedSite } from "../profile/objects/log";
import { type Accesses, DEPENDENCE_REACH, type WindowSite } from "../profile/objects/window";

/** Objects and fields are remembered by a hash. One that is pushed out of so many has mostly left the reach too. */
const REMEMBERED = 2 ** 12;
const LONG_AGO = -DEPENDENCE_REACH;

/** The accesses of one thread, and then those of the next. */
function byThread(thread: Uint16Array): Uint32Array {
  const starts = new Uint32Array(2 ** 16 + 1);
  for (let at = 0; at < thread.length; at++) starts[thread[at] + 1]++;
  for (let each = 1; each < starts.length; each++) starts[each] += starts[each - 1];
  const order = new Uint32Array(thread.length);
  for (let at = 0; at < thread.length; at++) order[starts[thread[at]]++] = at;
  return order;
}

/**
 * Fills `objectFrom` and `valueFrom`. `logged` has each access's id in `loggedSites`. An object that its thread has not
 * just used is taken to come from that thread's last load of a reference. An index that is computed from a reference, as
 * by `compareTo` or `hashCode`, is taken to come from the last number that another method has loaded since.
 */
export function findDependences(
  { site, object, thread, objectFrom, valueFrom }: Accesses,
  sites: readonly WindowSite[],
  logged: Uint32Array,
  loggedSites: readonly LoggedSite[],
): void {
  const lastRun = new Float64Array(loggedSites.length).fill(LONG_AGO);
  const [used, stored] = [new Uint32Array(REMEMBERED), new Uint32Array(REMEMBERED)];
  const [usedAt, foundAt, storedAt] = [0, 0, 0].map(() => new Float64Array(REMEMBERED).fill(LONG_AGO));
  const back = (from: number, now: number): number => (now - from < DEPENDENCE_REACH ? now - from : 0);
  const methodIds = new Map<string, number>();
  const methods = loggedSites.map((each) => {
    const name = `${each.class} ${each.method}`;
    return methodIds.get(name) ?? methodIds.set(name, methodIds.size).size - 1;
  });
  /** The last load of a number, its method, and the last one of any other method. */
  let [lastNumber, lastMethod, otherNumber] = [LONG_AGO, -1, LONG_AGO];

  const order = byThread(thread);
  for (let next = 0, now = 0, lastReference = LONG_AGO; next < order.length; next++) {
    const at = order[next];
    const { kind, isPut, givesReference, inputs } = loggedSites[logged[at]];
    const method = methods[logged[at]];
    now += next > 0 && thread[at] !== thread[order[next - 1]] ? DEPENDENCE_REACH : 1;
    const slot = object[at] % REMEMBERED;
    if (used[slot] !== object[at] || back(usedAt[slot], now) === 0)
      foundAt[slot] = kind === "new" || kind === "static" ? LONG_AGO : lastReference;
    used[slot] = object[at];
    usedAt[slot] = now;
    objectFrom[at] = back(foundAt[slot], now);

    for (const input of inputs) {
      const looksInto = kind === "element" && back(lastRun[input], now) > 0 && loggedSites[input].givesReference;
      const inCall = !looksInto ? LONG_AGO : lastMethod === method ? otherNumber : lastNumber;
      const distance = back(Math.max(lastRun[input], inCall), now);
      if (distance > 0 && (valueFrom[at] === 0 || distance < valueFrom[at])) valueFrom[at] = distance;
    }
    if (kind === "field" || kind === "static") {
      const field = (object[at] + 61 * sites[site[at]].target) % REMEMBERED;
      if (isPut) [stored[field], storedAt[field]] = [object[at], now];
      else if (stored[field] === object[at]) valueFrom[at] = back(storedAt[field], now);
    }
    lastRun[logged[at]] = now;
    if (givesReference) lastReference = now;
    else if (!isPut && kind !== "new") {
      if (lastMethod !== method) otherNumber = lastNumber;
      [lastNumber, lastMethod] = [now, method];
    }
  }
}
