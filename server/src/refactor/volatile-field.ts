/** Replaces an atomic by a volatile field. Each atomic operation in use becomes a method over one `VarHandle`. */
import { capitalized } from "../present/wording";
import type { Fix } from "../protocol/findings";
import type { Expression } from "../syntax/ast";
import { Flag } from "../syntax/flags";
import { type TypeRef, writtenName } from "../syntax/type-ref";
import { typeText } from "../syntax/type-text";
import { callOn, type FieldCode, isNull, placeText } from "./field-code";
import { constantName } from "./share-empty-array";
import { Blocked } from "./sources";
import { textOf, Writer } from "./writer";

/** `T` stands for the value's type and `H` for the handle. */
const OPERATIONS = new Map(
  Object.entries({
    compareAndSet: ["boolean", "T expected, T value", "return H.compareAndSet(this, expected, value);"],
    getAndSet: ["T", "T value", "return (T) H.getAndSet(this, value);"],
    set: ["void", "T value", "H.setVolatile(this, value);"],
    lazySet: ["void", "T value", "H.setRelease(this, value);"],
    getAndAdd: ["T", "T delta", "return (T) H.getAndAdd(this, delta);"],
    addAndGet: ["T", "T delta", "return (T) H.getAndAdd(this, delta) + delta;"],
    getAndIncrement: ["T", "", "return (T) H.getAndAdd(this, 1);"],
    getAndDecrement: ["T", "", "return (T) H.getAndAdd(this, -1);"],
    incrementAndGet: ["T", "", "return (T) H.getAndAdd(this, 1) + 1;"],
    decrementAndGet: ["T", "", "return (T) H.getAndAdd(this, -1) - 1;"],
  }),
);
const FIRST_WITH_HANDLES = 9;

/** The type of the value, and its erasure. */
function valueTypeOf({ field, classes, name }: FieldCode, primitive?: string): { type: string; erased: string } {
  if (primitive) return { type: primitive, erased: primitive };
  const value: TypeRef | undefined = field.type.kind === "named" ? field.type.args?.at(0) : undefined;
  const variable = classes
    .flatMap(({ typeParameters }) => typeParameters)
    .find((each) => value && each.name === writtenName(value).replace(/\[.*/, ""));
  if (value?.kind !== "named" || variable?.bounds.length)
    throw new Blocked(`The class of what ${name} holds is not written out`);
  return { type: typeText(value), erased: variable ? "Object" : typeText(value).replace(/<.*>/, "") };
}

function isDefault(value: Expression): boolean {
  return isNull(value) || (value.kind === "literal" && [0, 0n, false].includes(value.value as number));
}

export function volatileField(code: FieldCode, primitive: string | undefined): Fix {
  const { home, owner, field, name, reads, access } = code;
  code.requireAllUsesKnown();
  const { type, erased } = valueTypeOf(code, primitive);
  const { type: declared, final } = code.declaration;
  const writer = new Writer(home);
  for (const { source, value, assignment } of code.stores) {
    if (value.kind !== "new" || source !== home) throw new Blocked(`${name} gets its atomic through a variable`);
    if (!value.args.every(isDefault))
      throw new Blocked(
        `A thread that gets the object through a race could miss the first value of ${name}, which a final field rules out`,
      );
    if (!assignment) writer.replace(home, { start: field.name.end, end: value.end }, "");
    else writer.replace(home, value, primitive === "boolean" ? "false" : primitive ? "0" : "null");
  }
  if (final) writer.replace(home, final, "");
  writer.replace(home, declared, field.flags & Flag.volatile ? type : `volatile ${type}`);

  const files = reads.map(({ source }) => source);
  const helpers = new Map<string, string>();
  for (const read of reads) {
    const { source, node, around } = read;
    const call = callOn(read);
    const operation = call?.name.text ?? "";
    if (!call || !/^\s*\.\s*$/.test(textOf(source, { start: node.end, end: call.name.start })))
      throw new Blocked(`The code at ${placeText(read)} uses the atomic itself`);
    const isStatement = around[1].kind === "expression";
    if ((operation === "get" || operation === `${primitive}Value`) && !isStatement)
      writer.replace(source, { start: node.end, end: call.end }, "");
    else if (operation === "set" && isStatement) {
      const opened = call.name.end + textOf(source, { start: call.name.end, end: call.end }).indexOf("(") + 1;
      writer.replace(source, { start: node.end, end: opened }, " = ");
      writer.replace(source, { start: call.end - 1, end: call.end }, "");
    } else if (OPERATIONS.has(operation)) {
      helpers.set(operation, writer.freshName(operation + capitalized(name), files));
      writer.replace(source, { start: node.name.start, end: call.name.end }, helpers.get(operation)!);
    } else throw new Blocked(`${operation}(…), at ${placeText(read)}, must be written out over a VarHandle`);
  }

  if (helpers.size > 0) {
    if (code.target < FIRST_WITH_HANDLES)
      throw new Blocked(`The code is compiled for Java ${code.target}, which has no VarHandle: use a field updater`);
    code.requireRoomForConstant();
    const handle = writer.freshName(`${constantName(name)}_HANDLE`, []);
    const [lookup, handleClass] = ["MethodHandles", "VarHandle"].map((each) =>
      writer.classNamed(`java.lang.invoke.${each}`),
    );
    writer.addMembers(owner, "first", [
      [
        `private static final ${handleClass} ${handle};`,
        "static {",
        "\ttry {",
        `\t\t${handle} = ${lookup}.lookup().findVarHandle(${owner.name.text}.class, "${name}", ${erased}.class);`,
        "\t} catch (ReflectiveOperationException e) {",
        "\t\tthrow new ExceptionInInitializerError(e);",
        "\t}",
        "}",
      ],
    ]);
    const one = primitive === "long" ? "1L" : "1";
    const filled = (text: string): string =>
      text.replace(/\b[TH1]\b/g, (mark) => ({ T: type, H: handle })[mark] ?? one);
    const methods = [...helpers].map(([operation, helper]) => {
      const [result, parameters, body] = OPERATIONS.get(operation)!.map(filled);
      const isUnchecked = type !== erased && operation === "getAndSet";
      return [
        ...(isUnchecked ? ['@SuppressWarnings("unchecked")'] : []),
        `${access}${result} ${helper}(${parameters}) {`,
        `\t${body}`,
        "}",
      ];
    });
    writer.addMembers(owner, "last", methods);
  }
  writer.dropImport(`java.util.concurrent.atomic.${writtenName(field.type)}`);
  return writer.fix(`Make ${name} a volatile ${type}`);
}
