/** The records of HotSpot's heap dumps, one after the other. An id takes 8 bytes, and is passed as the place of those. */
import { REFERENCE } from "./graph";
import { DumpCut, DumpDamaged, MAX_RECORD, type Window } from "./window";

export const ID = 8;
/** The format's name, the size of an id, and a time. */
export const HEADER_BYTES = 31;

const RECORD = { name: 0x01, loadedClass: 0x02, dump: 0x0c, lastPlain: 0x0e, segment: 0x1c, end: 0x2c };
const [CLASS, INSTANCE, OBJECT_ARRAY, PRIMITIVE_ARRAY] = [0x20, 0x21, 0x22, 0x23];
/** The length of each kind of root's record, by tag. */
const ROOTS = new Map([
  [0xff, 9],
  [0x01, 17],
  [0x02, 17],
  [0x03, 17],
  [0x04, 13],
  [0x05, 9],
  [0x06, 13],
  [0x07, 9],
  [0x08, 17],
]);
/** Unknown roots, JNI's global references, classes and threads. The others are of a running method. */
const LASTING_ROOTS = [0xff, 0x01, 0x05, 0x08];

/** By code. */
export const TYPES = ["", "", REFERENCE, "", "boolean", "char", "float", "double", "byte", "short", "int", "long"];
export const TYPE_BYTES = [0, 0, ID, 0, 1, 2, 4, 8, 1, 2, 4, 8];

export interface ClassRecord {
  id: number;
  superclass: number;
  /** Its loader, signers and protection domain. */
  held: number[];
  /** `at` is the place of the value. */
  statics: { nameId: number; code: number; at: number }[];
  fields: { nameId: number; code: number }[];
}

export interface Visitor {
  name?(id: number, from: number, to: number): void;
  loadedClass?(id: number, nameId: number): void;
  classRecord?(record: ClassRecord): void;
  root?(idAt: number, isLasting: boolean): void;
  instance(idAt: number, classAt: number, valuesAt: number, length: number): void;
  /** Its elements follow, in one or more pieces. */
  objectArray(idAt: number, classAt: number, length: number): void;
  elements?(at: number, count: number): void;
  primitiveArray(idAt: number, code: number, length: number): void;
}

export function idAt(view: DataView, at: number): number {
  return view.getUint32(at) * 2 ** 32 + view.getUint32(at + 4);
}

export async function scanDump(window: Window, visitor: Visitor): Promise<void> {
  const { view } = window;
  await window.skip(HEADER_BYTES);
  let isWhole = false;
  while (await window.has(1)) {
    await window.need(9);
    const [tag, length] = [view.getUint8(window.at), view.getUint32(window.at + 5)];
    window.at += 9;
    if (tag === RECORD.segment || tag === RECORD.dump) {
      await scanSegment(window, window.position + length, visitor);
      isWhole = tag === RECORD.dump;
      continue;
    }
    if (tag === RECORD.end) isWhole = true;
    else if (tag === 0 || tag > RECORD.lastPlain) throw damagedAt(window.position - 9);
    else if (tag === RECORD.name || tag === RECORD.loadedClass) {
      if (length > MAX_RECORD || length < (tag === RECORD.name ? ID : 24)) throw damagedAt(window.position - 9);
      await window.need(length);
      const { at } = window;
      if (tag === RECORD.name) visitor.name?.(idAt(view, at), at + ID, at + length);
      else visitor.loadedClass?.(idAt(view, at + 4), idAt(view, at + 16));
    }
    await window.skip(length);
  }
  if (!isWhole) throw new DumpCut();
}

function damagedAt(position: number): DumpDamaged {
  return new DumpDamaged(`the record at byte ${position.toLocaleString("en-US")} makes no sense`);
}

async function scanSegment(window: Window, end: number, visitor: Visitor): Promise<void> {
  while (window.position < end) {
    const start = window.position;
    await window.need(Math.min(end - start, MAX_RECORD));
    scanWholeRecords(window, Math.min(window.end, window.at + end - start), visitor);
    if (window.position === start) await scanLongArray(window, end, visitor);
  }
}

/** Nearly all time is spent here, so it waits for nothing. It stops before a record that goes past `limit`. */
function scanWholeRecords(window: Window, limit: number, visitor: Visitor): void {
  const { view } = window;
  let { at } = window;
  while (at < limit) {
    const tag = view.getUint8(at);
    let next: number;
    if (tag === INSTANCE) {
      if (at + 25 > limit || (next = at + 25 + view.getUint32(at + 21)) > limit) break;
      visitor.instance(at + 1, at + 13, at + 25, next - at - 25);
    } else if (tag === PRIMITIVE_ARRAY) {
      if (at + 18 > limit) break;
      const length = view.getUint32(at + 13);
      const code = view.getUint8(at + 17);
      if (!isPrimitive(code) || (next = at + 18 + length * TYPE_BYTES[code]) > limit) break;
      visitor.primitiveArray(at + 1, code, length);
    } else if (tag === OBJECT_ARRAY) {
      if (at + 25 > limit) break;
      const length = view.getUint32(at + 13);
      if ((next = at + 25 + length * ID) > limit) break;
      visitor.objectArray(at + 1, at + 17, length);
      visitor.elements?.(at + 25, length);
    } else if (tag === CLASS) {
      const read = readClass(view, at + 1, limit);
      if (!read) break;
      visitor.classRecord?.(read.record);
      next = read.next;
    } else {
      if ((next = at + (ROOTS.get(tag) ?? Infinity)) > limit) break;
      visitor.root?.(at + 1, LASTING_ROOTS.includes(tag));
    }
    at = next;
  }
  window.at = at;
}

function isPrimitive(code: number): boolean {
  return code >= 4 && code < TYPES.length;
}

/** Any other record that the window can't hold is damaged. */
async function scanLongArray(window: Window, end: number, visitor: Visitor): Promise<void> {
  const { view, at, position } = window;
  if (end - position < 25) throw damagedAt(position);
  const [tag, length, code] = [view.getUint8(at), view.getUint32(at + 13), view.getUint8(at + 17)];
  if (tag === PRIMITIVE_ARRAY && isPrimitive(code) && position + 18 + length * TYPE_BYTES[code] <= end) {
    visitor.primitiveArray(at + 1, code, length);
    return window.skip(18 + length * TYPE_BYTES[code]);
  }
  if (tag !== OBJECT_ARRAY || position + 25 + length * ID > end) throw damagedAt(position);
  visitor.objectArray(at + 1, at + 17, length);
  window.at += 25;
  if (!visitor.elements) return window.skip(length * ID);
  for (let left = length; left > 0;) {
    const count = Math.min(left, MAX_RECORD / ID);
    await window.need(count * ID);
    visitor.elements(window.at, count);
    window.at += count * ID;
    left -= count;
  }
}

/** Nothing if it goes past `limit`, or has a type that does not exist. */
function readClass(view: DataView, start: number, limit: number): { record: ClassRecord; next: number } | undefined {
  let at = start + 64;
  /** Each item has `before` bytes, a type, and perhaps a value. */
  const list = (before: number, hasValues: boolean): ClassRecord["statics"] | undefined => {
    if ((at += 2) > limit) return undefined;
    const items: ClassRecord["statics"] = [];
    for (let left = view.getUint16(at - 2); left > 0; left--) {
      const code = at + before < limit ? view.getUint8(at + before) : 0;
      if (!TYPE_BYTES[code]) return undefined;
      items.push({ nameId: before === ID ? idAt(view, at) : 0, code, at: at + before + 1 });
      at += before + 1 + (hasValues ? TYPE_BYTES[code] : 0);
    }
    return items;
  };
  const statics = list(2, true) && list(ID, true);
  const fields = statics && list(ID, false);
  if (!statics || !fields) return undefined;
  const [id, superclass, ...held] = [0, 12, 20, 28, 36].map((offset) => idAt(view, start + offset));
  return { record: { id, superclass, held, statics, fields }, next: at };
}
