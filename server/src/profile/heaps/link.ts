/** The second pass over a dump: the references between its objects. */
import { BLOCKS, emptyGraph, type HeapGraph, type HeapType, lineage, shapesOf, type TypeShape } from "./graph";
import { ID, scanDump, TYPE_BYTES, TYPES } from "./hprof";
import type { Survey } from "./survey";
import { DumpDamaged, type Window } from "./window";

/** A whole dump has a few references to objects that the JVM hides. */
const MAX_DANGLING = { count: 1_000, share: 0.05 };
const MAX_SUPERCLASSES = 1_000;

/** Where in an instance's record its slots are. */
interface Plan {
  length: number;
  references: number[];
  size: number | undefined;
}

function planOf(types: HeapType[], type: number, { references, size }: TypeShape): Plan {
  const offsets = new Map<string, number>();
  let length = 0;
  for (const owner of lineage(types, type)) {
    for (const field of types[owner].fields) {
      offsets.set(`${owner} ${field.name}`, length);
      length += TYPE_BYTES[TYPES.indexOf(field.type)];
    }
  }
  const offsetOf = ({ owner, name }: TypeShape["references"][number]): number => offsets.get(`${owner} ${name}`)!;
  return { length, references: references.map(offsetOf), size: size && offsetOf(size) };
}

export async function linkDump(window: Window, survey: Survey): Promise<HeapGraph> {
  const { view } = window;
  const { addresses, classes } = survey;
  const objectAt = (address: number): number => addresses.objectAt(address);

  const types: HeapType[] = [];
  const addType = (name: string): number =>
    types.push({ name, superclass: -1, fields: [], statics: [], nearTargets: [] }) - 1;
  /** By the object that stands for the class. */
  const typeIds = new Map<number, number>();
  function typeIdOf(address: number, depth = 0): number {
    const dumped = classes.get(address);
    if (!dumped || depth > MAX_SUPERCLASSES) throw new DumpDamaged("a class has no proper superclass");
    if (!typeIds.has(objectAt(address))) {
      const superclass = dumped.superclass === 0 ? -1 : typeIdOf(dumped.superclass, depth + 1);
      const statics = dumped.statics.map(({ name, address }) => ({ name, target: objectAt(address) }));
      const { name, fields } = dumped;
      typeIds.set(objectAt(address), types.push({ name, fields, superclass, statics, nearTargets: [] }) - 1);
    }
    return typeIds.get(objectAt(address))!;
  }
  for (const address of classes.keys()) typeIdOf(address);
  const named = (name: string): number => {
    const found = types.findIndex((type) => type.name === name);
    return found < 0 ? addType(name) : found;
  };
  const primitiveArrays = TYPES.map((type) => (type && !type.includes(".") ? named(`${type}[]`) : -1));
  const classType = named("java.lang.Class");
  const shapes = shapesOf(types);
  const plans = shapes.map((shape, type) => planOf(types, type, shape));
  shapes.forEach(({ references }, type) => {
    types[type].nearTargets = new Array<number>(references.length * BLOCKS.length).fill(0);
  });

  // The objects that stand for classes share slots that stay null.
  let used = 1 + shapes[classType].references.length;
  const graph = { ...emptyGraph(types, survey.objects, used + survey.slots), layout: survey.layout };
  const { typeOf, starts, slots } = graph;
  for (const object of typeIds.keys()) [typeOf[object], starts[object]] = [classType, 1];
  graph.roots = [...new Set(survey.roots.map(objectAt))].filter(Boolean);

  let dangling = 0;
  /** Of the array whose elements are being read. */
  let countAt = 0;
  const begin = (at: number, type: number): void => {
    const object = addresses.indexOf(view.getInt32(at), view.getInt32(at + 4));
    typeOf[object] = type;
    starts[object] = used;
  };
  const typeAt = (at: number, kind: TypeShape["kind"]): number => {
    const type = typeIds.get(addresses.indexOf(view.getInt32(at), view.getInt32(at + 4)));
    if (type === undefined || shapes[type].kind !== kind) throw new DumpDamaged("an object has no proper class");
    return type;
  };
  await scanDump(window, {
    instance(at, classAt, valuesAt, length) {
      const type = typeAt(classAt, "instance");
      const plan = plans[type];
      if (length !== plan.length) throw new DumpDamaged(`an object doesn't fit its class, ${types[type].name}`);
      begin(at, type);
      const { references } = plan;
      for (let slot = 0; slot < references.length; slot++) {
        const high = view.getInt32(valuesAt + references[slot]);
        const low = view.getInt32(valuesAt + references[slot] + 4);
        if ((high | low) === 0) continue;
        if ((slots[used + slot] = addresses.indexOf(high, low)) === 0) dangling++;
        else if (high === view.getInt32(at)) {
          const apart = (low ^ view.getInt32(at + 4)) >>> 0;
          let block = 0;
          while (block < BLOCKS.length && apart >= BLOCKS[block]) block++;
          if (block < BLOCKS.length) types[type].nearTargets[slot * BLOCKS.length + block]++;
        }
      }
      used += references.length;
      if (plan.size !== undefined) slots[used++] = view.getUint32(valuesAt + plan.size);
    },
    objectArray(at, classAt, length) {
      begin(at, typeAt(classAt, "objects"));
      slots[used++] = length;
      countAt = used++;
    },
    elements(from, count) {
      for (let at = from; at < from + count * ID; at += ID) {
        const high = view.getInt32(at);
        const low = view.getInt32(at + 4);
        if ((high | low) === 0) continue;
        const element = addresses.indexOf(high, low);
        if (element === 0) dangling++;
        else slots[used++] = element;
      }
      slots[countAt] = used - countAt - 1;
    },
    primitiveArray(at, code, length) {
      begin(at, primitiveArrays[code]);
      slots[used++] = length;
    },
  });
  if (dangling > Math.max(MAX_DANGLING.count, MAX_DANGLING.share * survey.objects))
    throw new DumpDamaged(`${dangling.toLocaleString("en-US")} of its references lead to no object`);
  return graph;
}
