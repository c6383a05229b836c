/** `@Getter`, `@Setter` and `@With`, on a field or a class, and as parts of `@Data` and `@Value`. */
import type { Expression, FieldNode, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { VOID, type TypeRef } from "../../syntax/type-ref";
import {
  call,
  choose,
  compare,
  construct,
  evaluate,
  isNull,
  local,
  nameAt,
  ownField,
  ownType,
  returning,
  self,
  store,
  synchronizedOn,
  variable,
  when,
  type MethodShape,
} from "../build-ast";
import { accessLevel, isOn, methodAnnotations } from "./annotations";
import { accessorFlag, accessorNames } from "./names";
import { addMethod, fieldsOf, isOrdinaryField, libraryObject, nullCheck, settableFields, type Target } from "./target";

/** Each `with` method reads every field, so their size is quadratic. Past this they are only declared. */
const MAX_WITH_FIELDS = 100;

const LAZY_HOLDER: TypeRef = { kind: "binary", name: "java.util.concurrent.atomic.AtomicReference" };

export function addAccessors(target: Target): void {
  const { node } = target;
  const copied = settableFields(node);
  for (const field of fieldsOf(node)) addAccessorsOf(target, field, copied);
  node.members = node.members.map((member) =>
    member.kind === "field" && isLazy(target, member)
      ? { ...member, type: LAZY_HOLDER, initializer: libraryObject(member.name), constantSource: undefined }
      : member,
  );
}

export function isLazy({ find }: Target, field: FieldNode): boolean {
  return isOn(find(field, "Getter"), "lazy");
}

function addAccessorsOf(target: Target, field: FieldNode, copied: FieldNode[]): void {
  const { node, find, isWritten } = target;
  const { name, type } = field;
  const staticFlag = field.flags & Flag.static;
  const add = (
    verb: "get" | "set" | "with",
    annotations: string[],
    shape: MethodShape,
    body: () => Statement[] | undefined,
  ): void => {
    const annotation = find(field, ...annotations) ?? (isOrdinaryField(field) ? find(node, ...annotations) : undefined);
    const level = annotation && accessLevel(annotation, "value");
    if (level === undefined) return;
    const names = accessorNames(target, field, verb);
    if (names.length === 0 || names.some((each) => isWritten(each, shape.parameters?.length ?? 0))) return;
    const flags = level | (staticFlag || (accessorFlag(target, field, "makeFinal") ? Flag.final : 0));
    // Calls are delegated through the getter, if one is generated.
    const delegate = verb === "get" ? find(field, "Delegate") : undefined;
    const copies = [...methodAnnotations(annotation), ...(delegate ? [delegate] : [])];
    addMethod(target, names[0], { ...shape, flags, annotations: copies }, body());
  };
  const read = staticFlag ? variable(name) : ownField(name);
  add("get", ["Getter", "Data", "Value"], { result: type }, () =>
    isLazy(target, field) ? lazyGetter(field, read) : [returning(read)],
  );

  const parameters = [{ name, type }];
  if (!(field.flags & Flag.final)) {
    const chains = !staticFlag && (accessorFlag(target, field, "chain") ?? accessorFlag(target, field, "fluent"));
    add("set", ["Setter", "Data"], { parameters, result: chains ? ownType(node) : VOID }, () => [
      ...nullCheck(target, field),
      ...(staticFlag ? [] : [store(name)]),
      ...(chains ? [returning(self(name))] : []),
    ]);
  }
  if (field.flags & Flag.final && field.hasInitializer) return;
  add("with", ["With", "Wither"], { parameters, result: ownType(node) }, () => {
    if (node.flags & Flag.abstract || copied.length > MAX_WITH_FIELDS) return undefined;
    const args = copied.map((each) => (each === field ? variable(name) : ownField(each.name)));
    const copy = choose(compare(read, "==", variable(name)), self(name), construct(ownType(node), args, name));
    return [...nullCheck(target, field), returning(copy)];
  });
}

/** Double-checked locking around the initialiser. The holder stands for null, so the result is compared with it. */
function lazyGetter({ initializer, type }: FieldNode, holder: Expression): Statement[] | undefined {
  if (!initializer) return undefined;
  const isEmpty = isNull(call(holder, "get"));
  const value = nameAt("$value", holder);
  const fill = when(isEmpty, local(value, type, initializer), evaluate(call(holder, "set", variable(value))));
  const nullTest = type.kind === "primitive" ? [] : [evaluate(holder)];
  return [when(isEmpty, synchronizedOn(holder, [fill])), ...nullTest, returning(libraryObject(holder))];
}
