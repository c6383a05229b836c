/** Random class hierarchies, as Java source. */
import fc from "fast-check";

const TYPES = ["long", "double", "int", "float", "short", "char", "byte", "boolean", "Object", "int[]", "String"];
/** Classes with private, contended and injected fields, which also differ between releases. */
const JDK_BASES = [
  "Thread",
  "ClassLoader",
  "InternalError",
  "java.util.TreeMap<String, String>",
  "java.util.concurrent.ForkJoinPool",
  "java.util.concurrent.atomic.LongAdder",
  "jdk.jfr.Event",
];
const CONTENDED = ["@Contended ", '@Contended("a") ', '@Contended(value = "b") ', '@Contended("") '];

const rarely = <T>(arbitrary: fc.Arbitrary<T>, usual: T, odds: number): fc.Arbitrary<T> =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: odds }, { arbitrary, weight: 1 });

const field = fc.record({
  type: fc.constantFrom(...TYPES),
  annotation: rarely(fc.constantFrom(...CONTENDED), "", 20),
  modifier: rarely(fc.constantFrom("static ", "volatile ", "private ", "transient "), "", 2),
});
const level = fc.record({
  fields: fc.array(field, { maxLength: 7 }),
  annotation: rarely(fc.constant("@Contended "), "", 15),
  isAbstract: rarely(fc.constant(true), false, 4),
});
const hierarchy = fc.record({
  base: rarely(fc.constantFrom(...JDK_BASES), "Object", 3),
  levels: fc.array(level, { minLength: 1, maxLength: 4 }),
  /** The last class, nested in each way that makes javac add fields. */
  nested: fc.record({
    fields: fc.array(field, { maxLength: 3 }),
    captures: fc.array(fc.constantFrom(...TYPES), { maxLength: 4 }),
    usesOuter: fc.boolean(),
    isSerializable: rarely(fc.constant(true), false, 3),
  }),
});

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;

function fieldsText(fields: ValueOf<typeof field>[]): string {
  return fields.map(({ annotation, modifier, type }, index) => `${annotation}${modifier}${type} f${index};`).join(" ");
}

function hierarchyText({ base, levels, nested }: ValueOf<typeof hierarchy>, name: string): string {
  const classes = levels.map(({ annotation, isAbstract, fields }, index) => {
    const heading = `class ${name}L${index} extends ${index === 0 ? base : `${name}L${index - 1}`}`;
    return `${annotation}${isAbstract ? "abstract " : ""}${heading} { ${fieldsText(fields)} }`;
  });
  const last = `${name}L${levels.length - 1}`;
  const { fields, captures, usesOuter, isSerializable } = nested;
  const parameters = captures.map((type, index) => `${type} c${index}`).join(", ");
  const body = (locals: string[]): string =>
    `{ ${fieldsText(fields)} Object[] use() { return new Object[] {${[...locals, ...(usesOuter ? ["outer"] : [])]}}; } }`;
  const locals = captures.map((_, index) => `c${index}`).reverse();
  const supertypes = `extends ${last}${isSerializable ? " implements java.io.Serializable" : ""}`;
  return `${classes.join("\n")}
class ${name} {
  int outer;
  class Inner ${supertypes} ${body([])}
  class Heir extends Inner { short own; }
  record Data(${parameters}) {}
  enum Choice { PLAIN, SPECIAL { byte extra; }; ${fieldsText(fields)} }
  void make(${parameters}) {
    class Local ${supertypes} ${body(locals)}
    class LocalHeir extends Local { char own; }
    new ${last}() ${body(locals)};
    new Object() { Object nest() { return new ${last}() ${body(locals)}; } };
    class Again { Object next() { return new Object[] {new Again(), ${locals}}; } }
    class Maker { Object make() { return new Local(); } }
  }
}`;
}

/** One file's text. */
export function randomClasses(seed: number, count: number): string {
  const hierarchies = fc.sample(hierarchy, { seed, numRuns: count, unbiased: true });
  const texts = hierarchies.map((each, index) => hierarchyText(each, `H${index}`));
  return ["import jdk.internal.vm.annotation.Contended;", ...texts].join("\n");
}
