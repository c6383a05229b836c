/** Joins the agent's log to the dump that holds the log's objects, and keeps of both what a replay needs. */
import { range } from "d3-array";
import type { SurveyedDump } from "../profile/heaps/dump";
import type { HeapGraph } from "../profile/heaps/graph";
import { liveGraph, Reach } from "../profile/heaps/live";
import { lastingRoots, References } from "../profile/heaps/references";
import { type Log, type LoggedSite, SITE_BITS, THREAD_BITS, WORDS_PER_ACCESS } from "../profile/objects/log";
import {
  type Accesses,
  emptyAccesses,
  emptyTouched,
  type RecordedObjects,
  type Touched,
} from "../profile/objects/window";
import { SiteTable, type StaticField } from "./capture-sites";
import { findDependences } from "./dependences";
import { isBackwards, recordedShapes, type Shapes } from "./shapes";

const LOG = { class: "oopredict.recorder.objects.Log", field: "dumped" };
/** An index is kept only as exactly as a cache needs it. */
const INDEX_BYTES = 32;
/** Of a late window. */
const LEAD_IN = 1 / 3;
/** When a program has ended, nothing refers to its data. A structure of so many objects is then taken for data. */
const LEAST_STRUCTURE = 64;
/** Cutting a multiple of this out of the addresses changes no page and no cache's set. */
const CUT_BYTES = 2 ** 26;
const WIDEST_ELEMENT = 8;

export function capture(dump: SurveyedDump, log: Log, from = ""): RecordedObjects {
  const { graph: whole, survey } = dump;
  const array = whole.types.find(({ name }) => name === LOG.class)?.statics.find(({ name }) => name === LOG.field);
  const references = new References(whole);
  const count = log.words.length / WORDS_PER_ACCESS;
  if (!array?.target || references.count(array.target) < count)
    throw new Error("the JVM's heap dump lacks some of the window's objects");
  const objects = whole.slots.subarray(references.first(array.target)).subarray(0, count);
  const addresses = survey.addresses.all(survey.objects);
  const shapes = recordedShapes(whole);
  const table = new SiteTable(log, survey, shapes, isBackwards(whole.types));
  const accesses = resolveAccesses(log, objects, whole, addresses, shapes, table);

  const reach = new Reach(whole, array.target);
  const localRoots = survey.localRoots.map((address) => survey.addresses.objectAt(address));
  for (const root of [...localRoots, ...lastingRoots(whole)]) reach.add(root);
  if (log.endsRun) localRoots.push(...deadStructures(whole, reach, accesses.object));
  const { graph, ranks } = liveGraph(whole, reach.isLive, addresses);

  const work = [...log.sites.values()].filter(({ kind }) => kind === "work");
  return {
    graph,
    window: {
      ...{ start: from ? "method" : log.isLate ? "late" : "run", from, collections: log.collections },
      ...{
        endsRun: log.endsRun,
        isShrunk: log.isShrunk,
        targets: table.targets,
        frames: table.frames,
        sites: table.sites,
      },
      leadIn: log.isLate ? Math.floor(LEAD_IN * accesses.site.length) : 0,
      threads: renumberThreads(accesses.thread),
      work: work.map(({ class: name, method, line, count }) => ({ class: name, method, depth: line, count })),
      localRoots: [...new Set(localRoots.filter((root) => reach.isLive[root]).map((root) => ranks[root]))],
      touched: renumberObjects(accesses.object, whole, addresses, reach.isLive, ranks),
      ...accesses,
    },
  };
}

/** What is known of a logged site. It mostly meets the same type and callers as the last time. */
interface Seen {
  logged: LoggedSite;
  field: StaticField | undefined;
  key: number;
  offset: number;
  site: number;
  /** By offset and key: a site of the window, or -1. */
  earlier: Map<number, number>;
}

/** Their objects are still those of the whole graph. An access that threw, or was logged only in part, is left out. */
function resolveAccesses(
  { words, sites }: Log,
  objects: Uint32Array,
  { typeOf, types, starts, slots }: HeapGraph,
  addresses: Float64Array,
  { elementSizes, fixedSizes }: Shapes,
  table: SiteTable,
): Accesses {
  const seen: (Seen | undefined)[] = new Array<Seen>([...sites.keys()].reduce((most, id) => Math.max(most, id), 0) + 1);
  for (const [id, logged] of sites) {
    const field = logged.kind === "static" ? table.staticField(logged) : undefined;
    seen[id] = { logged, field, key: -1, offset: 0, site: -1, earlier: new Map() };
  }
  const { site, object, index, thread, computed } = emptyAccesses(objects.length);
  const ids = new Uint32Array(objects.length);
  let used = 0;
  for (let at = 0; at < objects.length; at++) {
    const loggedId = words[WORDS_PER_ACCESS * at] & (2 ** SITE_BITS - 1);
    const known = seen[loggedId];
    if (!known) continue;
    const given = words[WORDS_PER_ACCESS * at + 1];
    const callers = words[WORDS_PER_ACCESS * at + 2] >>> THREAD_BITS;
    const { logged, field } = known;
    const own = field ? field.object : objects[at];
    const type = typeOf[own];
    const size = elementSizes[type];
    const key = callers * types.length + type;
    const offset = size === 0 && given < 2 ** 12 ? given : 0;
    if (key !== known.key || offset !== known.offset) {
      let id = known.earlier.get(key * 2 ** 12 + offset);
      if (id === undefined) {
        const target = field?.target ?? table.targetOf(logged, type, offset);
        known.earlier.set(key * 2 ** 12 + offset, (id = target ? table.siteOf(logged, callers, target) : -1));
      }
      known.key = key;
      known.offset = offset;
      known.site = id;
    }
    if (known.site < 0) continue;
    if (size > 0 && (logged.kind === "element" || logged.kind === "offset")) {
      const exact = logged.kind === "offset" ? Math.floor((given - fixedSizes[type]) / size) : given;
      if (exact < 0 || exact >= slots[starts[own]]) continue;
      index[used] = Math.max(0, exact - ((addresses[own] + fixedSizes[type] + exact * size) % INDEX_BYTES) / size);
    }
    ids[used] = loggedId;
    computed[used] = words[WORDS_PER_ACCESS * at] >>> SITE_BITS;
    site[used] = known.site;
    object[used] = own;
    thread[used++] = words[WORDS_PER_ACCESS * at + 2] & (2 ** THREAD_BITS - 1);
  }
  const [kept, keptObject, keptIndex] = [site, object, index].map((each) => each.subarray(0, used));
  const accesses = {
    ...emptyAccesses(used),
    site: kept,
    object: keptObject,
    index: keptIndex,
    thread: thread.subarray(0, used),
    computed: computed.subarray(0, used),
  };
  findDependences(
    accesses,
    table.sites,
    ids,
    seen.map((each) => each!.logged),
  );
  return accesses;
}

/** Marks them as live, and returns their heads: what nothing refers to, or else what was used last. */
function deadStructures(whole: HeapGraph, reach: Reach, touched: Uint32Array): number[] {
  const references = new References(whole);
  const [UNTRIED, REFERRED, TRIED] = [1, 2, 3];
  const states = new Uint8Array(whole.typeOf.length);
  for (const object of touched) states[object] = UNTRIED;
  for (let object = 1; object < states.length; object++) {
    if (states[object] === 0 || reach.isLive[object]) continue;
    for (let at = references.first(object), left = references.count(object); left > 0; left--, at++)
      states[whole.slots[at]] &&= REFERRED;
  }
  const heads: number[] = [];
  for (const state of [UNTRIED, REFERRED]) {
    for (let at = touched.length - 1; at >= 0; at--) {
      if (states[touched[at]] !== state) continue;
      states[touched[at]] = TRIED;
      if (reach.add(touched[at], LEAST_STRUCTURE)) heads.push(touched[at]);
    }
  }
  return heads;
}

/** Returns how many there are. */
function renumberThreads(thread: Uint16Array): number {
  const counts = new Uint32Array(2 ** THREAD_BITS);
  for (const each of thread) counts[each]++;
  const busiest = range(counts.length)
    .filter((each) => counts[each] > 0)
    .sort((a, b) => counts[b] - counts[a]);
  const numbers = new Uint16Array(counts.length);
  busiest.forEach((each, number) => (numbers[each] = number));
  for (let at = 0; at < thread.length; at++) thread[at] = numbers[thread[at]];
  return busiest.length;
}

function renumberObjects(
  object: Uint32Array,
  { types, typeOf, starts, slots }: HeapGraph,
  addresses: Float64Array,
  isLive: Uint8Array,
  ranks: Uint32Array,
): Touched {
  const numbers = new Uint32Array(typeOf.length);
  let count = 0;
  for (const each of object) if (numbers[each]++ === 0) count++;
  const touched = emptyTouched(count);
  const isArray = types.map(({ name }) => name.endsWith("[]"));
  for (let each = 1, next = 0, end = 0, cut = 0; each < numbers.length; each++) {
    if (numbers[each] === 0) continue;
    cut += Math.max(0, Math.floor((addresses[each] - end) / CUT_BYTES) - 1) * CUT_BYTES;
    touched.address[next] = addresses[each] - cut;
    touched.type[next] = typeOf[each];
    touched.length[next] = isArray[typeOf[each]] ? slots[starts[each]] : 0;
    touched.isLive[next] = isLive[each];
    touched.rank[next] = ranks[each];
    end = addresses[each] + WIDEST_ELEMENT * touched.length[next];
    numbers[each] = next++;
  }
  for (let at = 0; at < object.length; at++) object[at] = numbers[object[at]];
  return touched;
}
