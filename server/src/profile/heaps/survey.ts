/** The first pass over a dump: its classes, and where its objects are. */
import { MUtf8Decoder } from "mutf-8";
import type { HeapLayout } from "../../protocol/heap";
import { Addresses } from "./addresses";
import { type HeapType, REFERENCE } from "./graph";
import { type ClassRecord, ID, idAt, scanDump, TYPES } from "./hprof";
import { typeName } from "./names";
import { DumpDamaged, type Window } from "./window";

export interface DumpedClass extends Pick<HeapType, "name" | "fields"> {
  /** An address, or 0. */
  superclass: number;
  statics: { name: string; address: number }[];
  /** Primitive ones too. */
  staticFields: HeapType["fields"];
}

export interface Survey {
  /** By address. */
  classes: Map<number, DumpedClass>;
  addresses: Addresses;
  objects: number;
  /** At most. */
  slots: number;
  /** Addresses. */
  roots: number[];
  /** What running methods refer to. */
  localRoots: number[];
  layout?: HeapLayout;
}

/** Its constants tell how the JVM lays arrays out. */
const UNSAFE = /^(jdk\.internal|sun)\.misc\.Unsafe$/;

export async function surveyDump(window: Window): Promise<Survey> {
  const { view, bytes } = window;
  const decoder = new MUtf8Decoder();
  // Only the few that name a class or a field are decoded, and outlive this pass.
  const names = new Map<number, string>();
  const classNames = new Map<number, number>();
  const constants = new Map<string, { value: number; type: string }>();
  const survey: Survey = {
    classes: new Map(),
    addresses: new Addresses(),
    objects: 0,
    slots: 1,
    roots: [],
    localRoots: [],
  };
  const { classes, addresses, roots } = survey;

  function nameOf(id: number | undefined): string {
    const name = id === undefined ? undefined : names.get(id);
    if (name === undefined) throw new DumpDamaged("a class or a field has no name");
    return /[\x80-\xff]/.test(name) ? decoder.decode(Buffer.from(name, "latin1")) : name;
  }

  function addClass({ id, superclass, held, statics, fields }: ClassRecord): void {
    const name = typeName(nameOf(classNames.get(id)));
    classes.set(id, {
      name,
      superclass,
      fields: fields.map(({ nameId, code }) => ({ name: nameOf(nameId), type: TYPES[code] })),
      statics: statics
        .filter(({ code }) => TYPES[code] === REFERENCE)
        .map(({ nameId, at }) => ({ name: nameOf(nameId), address: idAt(view, at) })),
      staticFields: statics.map(({ nameId, code }) => ({ name: nameOf(nameId), type: TYPES[code] })),
    });
    addresses.add(Math.floor(id / 2 ** 32), id | 0);
    roots.push(id, ...held);
    for (const { nameId, code, at } of UNSAFE.test(name) ? statics : []) {
      const type = TYPES[code];
      const value = type === "int" ? view.getInt32(at) : type === "long" ? idAt(view, at) : 0;
      if (value > 0) constants.set(nameOf(nameId), { value, type });
    }
  }

  const addObject = (at: number, slots: number): void => {
    addresses.add(view.getInt32(at), view.getInt32(at + 4));
    survey.slots += slots;
  };
  await scanDump(window, {
    name: (id, from, to) => names.set(id, bytes.toString("latin1", from, to)),
    loadedClass: (id, nameId) => classNames.set(id, nameId),
    classRecord: addClass,
    root: (at, isLasting) => (isLasting ? roots : survey.localRoots).push(idAt(view, at)),
    instance: (at, _classAt, _valuesAt, length) => addObject(at, Math.ceil(length / ID)),
    objectArray: (at, _classAt, length) => addObject(at, 2 + length),
    primitiveArray: (at) => addObject(at, 1),
  });
  survey.objects = addresses.finish();

  const [base, reference] = [constants.get("ARRAY_INT_BASE_OFFSET"), constants.get("ARRAY_OBJECT_INDEX_SCALE")];
  if (!base || !reference) return survey;
  // The offsets became longs in 25.
  const hasVirtualThreads = [...classes.values()].some(({ name }) => name === "java.lang.BaseVirtualThread");
  survey.layout = {
    release: base.type === "long" ? 25 : hasVirtualThreads ? 21 : 17,
    // An array has its length between the header and the elements.
    header: Math.min(16, base.value - 4),
    reference: reference.value,
    alignment: addresses.alignment,
    arrayBase: base.value,
  };
  return survey;
}
