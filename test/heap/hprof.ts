/** Writes heap dumps that no JVM made, in HotSpot's format. */

/** With no `layout`, the reader goes by the settings. A reference is an index into `objects`, or null. */
export interface Written {
  classes: { name: string; base?: string; references?: string[]; statics?: Record<string, number | null> }[];
  objects: ({ address?: number } & (
    { class: string; references: (number | null)[] } | { elements: (number | null)[] } | { ints: number }
  ))[];
  /** JNI's global references, and local variables. */
  roots?: number[];
  locals?: number[];
}

const u1 = (value: number) => Buffer.of(value);
const u2 = (value: number) => Buffer.of(value >> 8, value);
const u4 = (value: number) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);
const id = (value: number) => Buffer.concat([u4(Math.floor(value / 2 ** 32)), u4(value % 2 ** 32)]);
const record = (tag: number, body: Buffer[]) => {
  const bytes = Buffer.concat(body);
  return Buffer.concat([u1(tag), u4(0), u4(bytes.length), bytes]);
};

export const header = (version = "1.0.2", idBytes = 8) =>
  Buffer.concat([Buffer.from(`JAVA PROFILE ${version}\0`), u4(idBytes), id(0)]);

export function writeDump({ classes: given, objects, roots = [], locals = [] }: Written): Buffer {
  const classes = [...given, { name: "[Ljava/lang/Object;" }] as Written["classes"];
  const names = [
    ...new Set(classes.flatMap((each) => [each.name, ...(each.references ?? []), ...Object.keys(each.statics ?? {})])),
  ];
  const nameId = (name: string) => id(1 + names.indexOf(name));
  const classId = (name?: string) => id(name ? 4096 + 8 * classes.findIndex((each) => each.name === name) : 0);
  const reference = (index: number | null) =>
    id(index === null ? 0 : (objects[index].address ?? 2 ** 33 + 8200 * index));
  const classRecords = classes.map(({ name, base, references = [], statics = {} }) => [
    ...[u1(0x20), classId(name), u4(0), classId(base), Buffer.alloc(5 * 8 + 4), u2(0)],
    ...[
      u2(Object.keys(statics).length),
      ...Object.entries(statics).flatMap(([field, to]) => [nameId(field), u1(2), reference(to)]),
    ],
    ...[u2(references.length), ...references.flatMap((field) => [nameId(field), u1(2)])],
  ]);
  const objectRecords = objects.map((each, index) => {
    const start = [reference(index), u4(0)];
    if ("ints" in each) return [u1(0x23), ...start, u4(each.ints), u1(10), Buffer.alloc(4 * each.ints)];
    if ("class" in each)
      return [
        u1(0x21),
        ...start,
        classId(each.class),
        u4(8 * each.references.length),
        ...each.references.map(reference),
      ];
    const elements = Buffer.alloc(8 * each.elements.length);
    each.elements.forEach((to, at) => to !== null && reference(to).copy(elements, 8 * at));
    return [u1(0x22), ...start, u4(each.elements.length), classId("[Ljava/lang/Object;"), elements];
  });
  const rootRecords = [
    ...roots.map((to) => [u1(1), reference(to), id(0)]),
    ...locals.map((to) => [u1(3), reference(to), id(0)]),
  ];
  return Buffer.concat([
    header(),
    ...names.map((name) => record(1, [nameId(name), Buffer.from(name)])),
    ...classes.map(({ name }, at) => record(2, [u4(at + 1), classId(name), u4(0), nameId(name)])),
    // Objects come in no order of their addresses, as ZGC writes them.
    ...[classRecords, objectRecords.reverse(), rootRecords].map((segment) => record(0x1c, segment.flat())),
    record(0x2c, []),
  ]);
}
