/** A heap's graph as a section of a recording. Which classes are analysed is not known until it is read. */
import type { Release } from "../../protocol/jvm";
import { SectionReader, SectionWriter } from "../recordings/section";
import { emptyGraph, type HeapGraph, type HeapType, shapesOf, type TypeShape } from "./graph";

const RELEASES: Release[] = [17, 21, 25];

/** The plain numbers at the start of an object's slots, and at their end. */
function numbersOf({ kind, size }: TypeShape): [before: number, after: number] {
  return [{ instance: 0, primitives: 1, objects: 2 }[kind], size ? 1 : 0];
}

export function encodeHeap({ layout, types, typeOf, starts, slots, roots }: HeapGraph): Buffer {
  const out = new SectionWriter();
  const writeNumbers = (values: number[]): void => out.list(values, (value) => out.number(value));
  writeNumbers(layout ? [layout.release, layout.header, layout.reference, layout.alignment, layout.arrayBase] : []);
  out.list(types, ({ name, superclass, fields, statics, nearTargets }) => {
    out.string(name);
    out.number(superclass + 1);
    out.list(fields, (field) => [field.name, field.type].forEach((text) => out.string(text)));
    out.list(statics, (field) => (out.string(field.name), out.number(field.target)));
    writeNumbers(nearTargets);
  });
  writeNumbers(roots);

  const shapes = shapesOf(types);
  const numbers = shapes.map(numbersOf);
  const referencesOf = (object: number): number =>
    shapes[typeOf[object]].kind === "objects" ? slots[starts[object] + 1] : shapes[typeOf[object]].references.length;
  let slotCount = 1;
  for (let object = 1; object < typeOf.length; object++)
    slotCount += numbers[typeOf[object]][0] + referencesOf(object) + numbers[typeOf[object]][1];
  out.number(typeOf.length - 1);
  out.number(slotCount);
  for (let object = 1; object < typeOf.length; object++) {
    const [before, after] = numbers[typeOf[object]];
    let at = starts[object];
    out.number(typeOf[object]);
    for (let left = before; left > 0; left--) out.number(slots[at++]);
    // Targets lie near their holder and each other, so the steps between them are small and repeat.
    for (let left = referencesOf(object), last = object; left > 0; left--) {
      const target = slots[at++];
      out.number(target === 0 ? 0 : target >= last ? 1 + 2 * (target - last) : 2 * (last - target));
      last = target || last;
    }
    if (after > 0) out.number(slots[at]);
  }
  return out.compressed();
}

/** Throws on anything that a writer would not have written. */
export function decodeHeap(section: Buffer): HeapGraph {
  const input = new SectionReader(section);
  const readNumbers = (): number[] => input.list(() => input.number());
  const [known, header, reference, alignment, arrayBase] = readNumbers();
  const release = RELEASES.find((each) => each === known);
  const types = input.list((): HeapType => {
    const [name, superclass] = [input.string(), input.number() - 1];
    const fields = input.list(() => ({ name: input.string(), type: input.string() }));
    const statics = input.list(() => ({ name: input.string(), target: input.number() }));
    return { name, superclass, fields, statics, nearTargets: readNumbers() };
  });
  if (types.some(({ superclass }, type) => superclass >= type)) throw new Error("a class has no proper superclass");
  const roots = readNumbers();
  const graph = { ...emptyGraph(types, input.number(), input.number()), roots };
  const { typeOf, starts, slots } = graph;

  const shapes = shapesOf(types);
  const numbers = shapes.map(numbersOf);
  let at = 1;
  for (let object = 1; object < typeOf.length; object++) {
    const type = (typeOf[object] = input.number());
    const { kind, references } = input.oneOf(shapes, type);
    starts[object] = at;
    for (let left = numbers[type][0]; left > 0; left--) slots[at++] = input.number();
    for (let left = kind === "objects" ? slots[at - 1] : references.length, last = object; left > 0; left--, at++) {
      const step = input.number();
      if (step === 0) continue;
      slots[at] = last += step % 2 === 1 ? (step - 1) / 2 : -step / 2;
      if (last < 1 || last >= typeOf.length) throw new Error("a reference leads to no object");
    }
    if (numbers[type][1] > 0) slots[at++] = input.number();
  }
  if (at !== slots.length) throw new Error("a heap's objects don't fill their slots");
  return release ? { ...graph, layout: { release, header, reference, alignment, arrayBase } } : graph;
}
