/** `equals`, `hashCode` and `toString`: their reads, calls and branches, without the arithmetic and the text. */
import type { Annotation, Expression, FieldNode, MethodNode, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { writtenName, type TypeRef } from "../../syntax/type-ref";
import {
  BOOLEAN,
  call,
  choose,
  compare,
  evaluate,
  field,
  INT,
  isNull,
  literal,
  local,
  nameAt,
  named,
  not,
  OBJECT,
  ownField,
  returning,
  select,
  self,
  store,
  STRING,
  superObject,
  variable,
  when,
} from "../build-ast";
import { isLazy } from "./accessors";
import { isOn, option, options } from "./annotations";
import { accessorNames } from "./names";
import { addMethod, extendsObject, isOrdinaryField, libraryObject, type Target } from "./target";

const WRAPPER = /^(Boolean|Byte|Short|Character|Integer|Long|Float|Double)$/;

/** A field or method whose value counts. */
interface Part {
  member: FieldNode | MethodNode;
  type: TypeRef;
  rank: number;
  readFrom: (object: Expression) => Expression;
}

export function addObjectMethods(target: Target): void {
  const { node, find, isWritten } = target;
  const equality = find(node, "EqualsAndHashCode", "Data", "Value");
  if (equality && !isWritten("equals", 1) && !isWritten("hashCode", 0)) {
    const parts = partsOf(target, "EqualsAndHashCode", equality);
    addEquals(target, equality, parts);
    addHashCode(target, equality, parts);
  }
  const text = find(node, "ToString", "Data", "Value");
  if (!text) return;
  const values = partsOf(target, "ToString", text).map(({ member, readFrom }) => readFrom(self(member.name)));
  addToString(target, callsSuper(target, text, "toString"), values);
}

function callsSuper(
  { node, config }: Target,
  annotation: Annotation,
  feature: "equalsAndHashCode" | "toString",
): boolean {
  const hasBase = node.kind === "class" && !extendsObject(node);
  return isOn(annotation, "callSuper", hasBase && config[`${feature}.callSuper`] === "call");
}

export function addToString(target: Target, showsSuper: boolean, values: Expression[]): void {
  const { name } = target.node;
  const shown = showsSuper ? [call(superObject(name), "toString"), ...values] : values;
  addMethod(target, "toString", { result: STRING }, [...shown.map(evaluate), returning(libraryObject(name))]);
}

function partsOf(target: Target, feature: "EqualsAndHashCode" | "ToString", annotation: Annotation): Part[] {
  const { node, find, config } = target;
  const isEquality = feature === "EqualsAndHashCode";
  const isExplicit = isOn(
    annotation,
    "onlyExplicitlyIncluded",
    !isEquality && config["toString.onlyExplicitlyIncluded"],
  );
  const skipsGetters = isOn(
    annotation,
    "doNotUseGetters",
    config[`${isEquality ? "equalsAndHashCode" : "toString"}.doNotUseGetters`],
  );
  const members = node.members.filter(
    (each): each is Part["member"] => each.kind === "field" || each.kind === "method",
  );
  const methods = members.filter(
    (each) => each.kind === "method" && each.parameters.length === 0 && !(each.flags & Flag.static),
  );
  const getters = new Map(methods.map(({ name }) => [name.text.toLowerCase(), name.text]));
  const listed = options(annotation, "of");
  const leftOut = new Set(options(annotation, "exclude"));
  for (const method of methods) {
    const include = find(method, `${feature}.Include`);
    if (include) leftOut.add(option(include, isEquality ? "replaces" : "name") ?? method.name.text);
  }
  const isImplied = (each: FieldNode): boolean => {
    if (listed) return listed.includes(each.name.text);
    if (isExplicit || (isEquality && each.flags & Flag.transient)) return false;
    return isOrdinaryField(each) && !leftOut.has(each.name.text) && !find(each, `${feature}.Exclude`);
  };
  const getterOf = (each: Part["member"]): string | undefined => {
    if (each.kind !== "field") return each.name.text;
    if (skipsGetters && !isLazy(target, each)) return undefined;
    return accessorNames(target, each, "get")
      .map((name) => getters.get(name.toLowerCase()))
      .find(Boolean);
  };
  const parts = members.flatMap((member): Part[] => {
    const include = find(member, `${feature}.Include`);
    if (!include && !(member.kind === "field" && isImplied(member))) return [];
    const type = member.kind === "field" ? member.type : member.result;
    // Cheap comparisons come first.
    const usualRank = !isEquality ? 0 : type.kind === "primitive" ? 1000 : WRAPPER.test(writtenName(type)) ? 800 : 0;
    const getter = getterOf(member);
    const readFrom: Part["readFrom"] = (object) => (getter ? call(object, getter) : select(object, member.name));
    return [{ member, type, rank: Number(option(include, "rank") ?? usualRank) || 0, readFrom }];
  });
  return parts.sort((a, b) => b.rank - a.rank);
}

/** Whether Lombok tests it for null and then calls its own `equals` or `hashCode`. */
function isObject({ kind }: TypeRef): boolean {
  return kind !== "primitive" && kind !== "array";
}

function addEquals(target: Target, annotation: Annotation, parts: Part[]): void {
  const { node } = target;
  const [given, other] = [nameAt("o", node.name), nameAt("other", node.name)];
  const { start, end } = given;
  const operand = variable(given);
  const type = named(node.name.text);
  const isInstance: Expression = { kind: "instanceof", operand, pattern: { kind: "typePattern", type }, start, end };
  const failIf = (condition: Expression): Statement => when(condition, returning(literal(false, condition)));
  const comparisons = parts.flatMap(({ member: { name }, type, readFrom }) => {
    const [ours, theirs] = [readFrom(self(name)), readFrom(variable(nameAt(other.text, name)))];
    if (!isObject(type)) return [failIf(compare(ours, "!=", theirs))];
    const [left, right] = [nameAt(`this$${name.text}`, name), nameAt(`other$${name.text}`, name)];
    const differ = choose(
      isNull(variable(left)),
      not(isNull(variable(right))),
      not(call(variable(left), "equals", variable(right))),
    );
    return [local(left, OBJECT, ours), local(right, OBJECT, theirs), failIf(differ)];
  });
  const hasRelatives = !(node.flags & Flag.final) || node.superclass !== undefined;
  const shape = { parameters: [{ name: given, type: OBJECT }], result: BOOLEAN };
  addMethod(target, "equals", shape, [
    when(compare(operand, "==", self(given)), returning(literal(true, given))),
    failIf(not(isInstance)),
    local(other, type, { kind: "cast", types: [type], operand, start, end }),
    ...(hasRelatives ? [failIf(not(call(variable(other), "canEqual", self(given))))] : []),
    ...(callsSuper(target, annotation, "equalsAndHashCode")
      ? [failIf(not(call(superObject(given), "equals", operand)))]
      : []),
    ...comparisons,
    returning(literal(true, given)),
  ]);
  if (hasRelatives) addMethod(target, "canEqual", { ...shape, flags: Flag.protected }, [returning(isInstance)]);
}

function addHashCode(target: Target, annotation: Annotation, parts: Part[]): void {
  const cache = nameAt("$hashCodeCache", target.node.name);
  const zero = literal(0, cache);
  const body = parts.flatMap(({ member: { name }, type, readFrom }) => {
    if (!isObject(type)) return [evaluate(readFrom(self(name)))];
    const value = nameAt(`$${name.text}`, name);
    const hash = choose(isNull(variable(value)), zero, call(variable(value), "hashCode"));
    return [local(value, OBJECT, readFrom(self(name))), evaluate(hash)];
  });
  if (callsSuper(target, annotation, "equalsAndHashCode")) body.unshift(evaluate(call(superObject(cache), "hashCode")));
  if (option(annotation, "cacheStrategy")?.endsWith("LAZY")) {
    target.node.members.unshift(field(cache, INT, Flag.private | Flag.transient));
    body.unshift(when(compare(ownField(cache), "!=", zero), returning(ownField(cache))));
    body.push(store(cache, zero));
  }
  addMethod(target, "hashCode", { result: INT }, [...body, returning(zero)]);
}
