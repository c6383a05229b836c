/** Changes how a field's collections are created: with a smaller capacity, or as another class. */
import type { FieldRemedy } from "../advice/rule";
import { LINKED_LIST } from "../jdk/collection-sizes";
import { OPERATIONS, SHARED_EMPTY } from "../jdk/collections";
import type { Fix } from "../protocol/findings";
import type { Expression, New } from "../syntax/ast";
import { writtenName } from "../syntax/type-ref";
import { callOn, type FieldCode, isLooped, isNull, type Occurrence, placeText } from "./field-code";
import { Blocked, type SourceFile } from "./sources";
import { textOf, Writer } from "./writer";

const DECLARED_AS = { ArrayList: /^(Iterable|Collection|List)$/, ArrayDeque: /^(Iterable|Collection|Queue|Deque)$/ };
const NEVER_NULL: Expression["kind"][] = [
  "new",
  "newArray",
  "this",
  "lambda",
  "methodReference",
  "classLiteral",
  "binary",
];

/** The rule has shown that the other stores are of null or a shared empty collection. */
function creationsOf({ stores, name }: FieldCode): { source: SourceFile; node: New }[] {
  const made = (value: Expression): Expression[] =>
    value.kind === "conditional" ? [value.then, value.else].flatMap(made) : [value];
  const creations = stores.flatMap(({ source, value }) =>
    made(value).flatMap((node) => (node.kind === "new" ? { source, node } : [])),
  );
  const local = stores.find(({ value }) => value.kind === "name" && !SHARED_EMPTY.test(value.name.text));
  if (local || creations.length === 0) throw new Blocked(`${name} gets its collection through a variable`);
  return creations;
}

/** The rule has shown that an argument is a constant. */
function setCapacity(writer: Writer, { source, node }: { source: SourceFile; node: New }, capacity: number): void {
  const [first, ...others] = node.args;
  if (!first && !node.body) writer.insert(source, node.end - 1, `${capacity}`);
  else if (first && others.length === 0) writer.replace(source, first, `${capacity}`);
  else throw new Blocked(`The collection at ${placeText({ source, node })} is not created in the plain way`);
}

export function firstCapacity(code: FieldCode, capacity: number): Fix {
  const writer = new Writer(code.home);
  for (const creation of creationsOf(code)) setCapacity(writer, creation, capacity);
  return writer.fix(`Create ${code.name} with a capacity of ${capacity}`);
}

export function replaceLinkedList(
  code: FieldCode,
  { by, capacity }: FieldRemedy & { kind: "replace-linked-list" },
): Fix {
  const { home, field, name } = code;
  code.requireAllUsesKnown();
  const declared = writtenName(field.type);
  const isRetyped = declared === "LinkedList";
  if (!isRetyped && !DECLARED_AS[by].test(declared))
    throw new Blocked(`An ${by} is no ${declared}, so its uses must change too`);
  for (const read of code.reads) requireSameResult(read, by, isRetyped);

  const writer = new Writer(home);
  const qualified = `java.util.${by}`;
  const rename = (source: SourceFile, start: number, end: number): void => {
    const [written] = /^[^<(]*[^<(\s]/.exec(textOf(source, { start, end }))!;
    writer.replace(
      source,
      { start, end: start + written.length },
      source === home ? writer.classNamed(qualified) : qualified,
    );
  };
  for (const creation of creationsOf(code)) {
    const { source, node } = creation;
    if (by === "ArrayDeque" && node.args.length > 0)
      throw new Blocked(`What is copied at ${placeText(creation)} may hold a null`);
    rename(source, node.start + /^new\s+/.exec(textOf(source, node))![0].length, node.end);
    if (capacity !== undefined && node.args.length === 0) setCapacity(writer, creation, capacity);
  }
  if (isRetyped) rename(home, code.declaration.type.start, code.declaration.type.end);
  writer.dropImport(LINKED_LIST);
  return writer.fix(`Make ${name} an ${by}`);
}

function requireSameResult(read: Occurrence, by: keyof typeof DECLARED_AS, isRetyped: boolean): void {
  const [call, [parent]] = [callOn(read), read.around];
  const isTested = parent.kind === "binary" && [parent.left, parent.right].some(isNull);
  const isPassed = (parent.kind === "call" || parent.kind === "new") && by === "ArrayList" && !isRetyped;
  if (!call && !isLooped(read) && !isTested && !isPassed && parent.kind !== "synchronized")
    throw new Blocked(`The code at ${placeText(read)} may depend on its class`);
  if (!call || by === "ArrayList") return;
  const method = call.name.text;
  if (method === "remove" && call.args.length > 0) throw new Blocked(`The code at ${placeText(read)} removes by index`);
  const mayBeNull = (value: Expression): boolean =>
    value.kind === "literal" ? isNull(value) : !NEVER_NULL.includes(value.kind);
  if (OPERATIONS.addsMany.test(method) || (OPERATIONS.addsOne.test(method) && call.args.some(mayBeNull)))
    throw new Blocked(`An ArrayDeque refuses null, and the code at ${placeText(read)} may add one`);
}
