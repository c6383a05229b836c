/** A window of accesses as a section of a recording. */
import type { HeapGraph } from "../heaps/graph";
import { SectionReader, SectionWriter } from "../recordings/section";
import {
  DEPENDENCE_REACH,
  emptyAccesses,
  emptyTouched,
  type ObjectWindow,
  OPERATIONS,
  STARTS,
  TARGET_KINDS,
} from "./window";

const WORD = 8;

const unsigned = (step: number): number => (step < 0 ? -2 * step - 1 : 2 * step);
const signed = (code: number): number => (code % 2 === 1 ? -(code + 1) / 2 : code / 2);

export function encodeWindow(window: ObjectWindow): Buffer {
  const { targets, sites, touched, site, object, index, thread, objectFrom, valueFrom, computed } = window;
  const out = new SectionWriter();
  const numbers = (...values: number[]): void => values.forEach((value) => out.number(value));
  const strings = (...texts: string[]): void => texts.forEach((text) => out.string(text));
  numbers(STARTS.indexOf(window.start), +window.endsRun, +window.isShrunk);
  numbers(window.collections, window.leadIn, window.threads);
  strings(window.from);
  out.list(targets, (each) => (strings(each.name), numbers(TARGET_KINDS.indexOf(each.kind), each.type, each.offset)));
  out.list(window.frames, (each) => (strings(each.class, each.method), numbers(each.line, each.outer + 1)));
  out.list(sites, ({ op, target, frame }) => numbers(OPERATIONS.indexOf(op), target, frame));
  out.list(window.work, (each) => (strings(each.class, each.method), numbers(each.depth, each.count)));
  out.list(window.localRoots, (root) => out.number(root));

  const { address, type, length, isLive, rank } = touched;
  out.number(address.length);
  for (let at = 0; at < address.length; at++) {
    out.number((address[at] - (at > 0 ? address[at - 1] : 0)) / WORD);
    out.number(2 * (rank[at] - (at > 0 ? rank[at - 1] : 0)) + isLive[at]);
    out.number(type[at]);
    out.number(length[at]);
  }

  // A site mostly moves on by the same small step, which compresses well.
  const [lastObject, lastIndex] = [new Uint32Array(sites.length), new Uint32Array(sites.length)];
  const isElement = sites.map(({ target }) => targets[target].kind === "element");
  out.number(site.length);
  for (let at = 0, lastThread = 0; at < site.length; at++) {
    const id = site[at];
    out.number(2 * id + (thread[at] === lastThread ? 0 : 1));
    if (thread[at] !== lastThread) out.number((lastThread = thread[at]));
    out.number(unsigned(object[at] - lastObject[id]));
    lastObject[id] = object[at];
    if (isElement[id]) out.number(unsigned(index[at] - lastIndex[id]));
    lastIndex[id] = index[at];
    out.number(objectFrom[at] + DEPENDENCE_REACH * valueFrom[at]);
    out.number(computed[at]);
  }
  return out.compressed();
}

/** Throws on anything that a writer would not have written. */
export function decodeWindow(section: Buffer, { types, typeOf }: HeapGraph): ObjectWindow {
  const input = new SectionReader(section);
  const below = (limit: number, value = input.number()): number => {
    if (value < 0 || value >= limit) throw new Error("an index is out of range");
    return value;
  };
  const [start, endsRun, isShrunk] = [input.oneOf(STARTS), input.flag(), input.flag()];
  const [collections, leadIn, threads, from] = [input.number(), input.number(), input.number(), input.string()];
  const targets = input.list(() => {
    return { name: input.string(), kind: input.oneOf(TARGET_KINDS), type: below(types.length), offset: input.number() };
  });
  const frames = input.list(() => {
    return { class: input.string(), method: input.string(), line: input.number(), outer: input.number() - 1 };
  });
  if (frames.some(({ outer }, frame) => outer >= frame)) throw new Error("a call is its own caller");
  const sites = input.list(() => {
    return { op: input.oneOf(OPERATIONS), target: below(targets.length), frame: below(frames.length) };
  });
  const work = input.list(() => {
    return { class: input.string(), method: input.string(), depth: input.number(), count: input.number() };
  });
  const localRoots = input.list(() => below(typeOf.length));

  const touched = emptyTouched(input.number());
  for (let at = 0, address = 0, rank = 0; at < touched.address.length; at++) {
    touched.address[at] = address += WORD * input.number();
    const step = input.number();
    touched.isLive[at] = step % 2;
    touched.rank[at] = rank = below(typeOf.length, rank + Math.floor(step / 2));
    touched.type[at] = below(types.length);
    touched.length[at] = input.number();
  }

  const accesses = emptyAccesses(input.number());
  const { site, object, index, thread, objectFrom, valueFrom, computed } = accesses;
  const [lastObject, lastIndex] = [new Uint32Array(sites.length), new Uint32Array(sites.length)];
  const isElement = sites.map(({ target }) => targets[target].kind === "element");
  for (let at = 0, lastThread = 0; at < site.length; at++) {
    const code = input.number();
    const id = (site[at] = below(sites.length, code >>> 1));
    thread[at] = code & 1 ? (lastThread = below(threads)) : lastThread;
    object[at] = lastObject[id] = below(touched.address.length, lastObject[id] + signed(input.number()));
    if (isElement[id]) index[at] = lastIndex[id] += signed(input.number());
    const both = input.number();
    objectFrom[at] = both % DEPENDENCE_REACH;
    valueFrom[at] = both / DEPENDENCE_REACH;
    computed[at] = input.number();
  }
  below(site.length + 1, leadIn);
  const facts = { start, from, endsRun, isShrunk, collections, leadIn, threads };
  return { ...facts, targets, frames, sites, work, localRoots, touched, ...accesses };
}
