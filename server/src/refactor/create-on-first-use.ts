/** Leaves a collection null until code changes it. Readers get a shared empty one, and so still write nothing. */
import { mayChange, onlyReadsArgument, OPERATIONS } from "../jdk/collections";
import type { Fix } from "../protocol/findings";
import type { Range } from "../syntax/ast";
import { Flag } from "../syntax/flags";
import { writtenName } from "../syntax/type-ref";
import { callOn, type FieldCode, isLooped, type Occurrence, placeText, type Store } from "./field-code";
import { Blocked } from "./sources";
import { textOf, Writer } from "./writer";

/** A sorted one refuses null even while it is empty, and a deque has no shared empty one. */
const CREATED = /^(?:Array|Linked|Hash|LinkedHash)(List|Set|Map)$/;
const DECLARED = /^(Collection|(Array|Linked|Hash|LinkedHash)?(List|Set|Map))$/;

export function createOnFirstUse(code: FieldCode): Fix {
  const { home, owner, field, name, stores, reads, access } = code;
  code.requireAllUsesKnown();
  const { type, final } = code.declaration;
  const [{ value: creation }] = stores;
  const kind = creation.kind === "new" ? CREATED.exec(creation.type.name)?.[1] : undefined;
  if (!kind || !DECLARED.test(writtenName(field.type)) || field.flags & (Flag.static | Flag.volatile))
    throw new Blocked(`No shared empty collection behaves as ${name} does`);
  const created = textOf(home, creation);
  for (const store of stores)
    if (!isPlainCreation(code, store) || textOf(home, store.value) !== created)
      throw new Blocked(`${name} is set in another way at ${placeText({ source: store.source, node: store.value })}`);

  const writer = new Writer(home);
  const files = reads.map(({ source }) => source);
  const [reader, changer] = [`${name}OrEmpty`, `${name}ToChange`].map((each) => writer.freshName(each, files));
  const used = new Set<string>();
  for (const read of reads) {
    const { source, node, around } = read;
    const isCleared =
      callOn(read)?.name.text === "clear" && around[1].kind === "expression" && around[2].kind === "block";
    if (isCleared && (node.kind === "name" || node.target.kind === "this")) {
      writer.insert(source, (around[1] as Range).start, `if (${textOf(source, node)} != null) `);
      continue;
    }
    const accessor = changes(read, name) ? changer : reader;
    used.add(accessor);
    writer.replace(source, node.name, `${accessor}()`);
  }
  if (final) writer.replace(home, final, "");
  for (const { assignment, value } of stores)
    if (assignment) writer.removeStatement(home, assignment.around[1] as Range);
    else writer.replace(home, { start: field.name.end, end: value.end }, "");

  const declared = textOf(home, type);
  const members: string[][] = [];
  if (used.has(reader)) {
    const isConcrete = CREATED.test(writtenName(field.type));
    const result = isConcrete ? declared.replace(/^[^<]*/, () => writer.classNamed(`java.util.${kind}`)) : declared;
    const empty = `${writer.classNamed("java.util.Collections")}.empty${kind}()`;
    members.push([
      `${access}${result} ${reader}() {`,
      `\tif (${name} == null) {`,
      `\t\treturn ${empty};`,
      "\t}",
      `\treturn ${name};`,
      "}",
    ]);
  }
  if (!used.has(changer)) throw new Blocked(`Nothing adds to ${name}, so it can be removed`);
  members.push([
    `${access}${declared} ${changer}() {`,
    `\tif (${name} == null) {`,
    `\t\t${name} = ${created};`,
    "\t}",
    `\treturn ${name};`,
    "}",
  ]);
  writer.addMembers(owner, "last", members);
  return writer.fix(`Create ${name} on first use`);
}

/** In the declaration, or as a statement of its own in a constructor; and with nothing to evaluate. */
function isPlainCreation({ home, owner }: FieldCode, { source, value, assignment }: Store): boolean {
  if (source !== home || value.kind !== "new" || value.body || value.args.some(({ kind }) => kind !== "literal"))
    return false;
  if (!assignment) return true;
  const { node, around } = assignment;
  const isOwn = node.kind === "name" || (node.target.kind === "this" && !node.target.qualifier);
  return (
    isOwn &&
    around
      .slice(1, 4)
      .map(({ kind }) => kind)
      .join() === "expression,block,constructor" &&
    around[4] === owner
  );
}

/** Whether a use changes the collection. One that neither changes nor only reads it blocks the fix. */
function changes(read: Occurrence, name: string): boolean {
  const { node, around } = read;
  const [call, [parent]] = [callOn(read), around];
  const method = call?.name.text ?? "";
  if (mayChange(method)) return true;
  if (isLooped(read) || OPERATIONS.reads.test(method) || /^(iterator|stream)$/.test(method)) return false;
  if (call && OPERATIONS.givesView.test(method)) {
    // A view that is kept would not show what is added later.
    const view = { node: call, around: around.slice(1) };
    const next = callOn(view)?.name.text ?? "";
    if (isLooped(view) || OPERATIONS.reads.test(next) || /^(iterator|stream)$/.test(next)) return false;
  }
  const isCopied =
    (parent.kind === "call" && parent.args.includes(node) && onlyReadsArgument("java.", parent.name.text)) ||
    (parent.kind === "new" &&
      parent.args.includes(node) &&
      onlyReadsArgument(`java.util.${parent.type.name}`, "<init>"));
  if (isCopied) return false;
  throw new Blocked(`The use of ${name} at ${placeText(read)} needs the collection itself`);
}
