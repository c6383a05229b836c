/** The fields that the logging annotations, `@FieldNameConstants` and `@Synchronized` declare. */
import type { FieldNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { block, field, nameAt, named, OBJECT, STRING, synchronizedOn, variable } from "../build-ast";
import { isOn, option } from "./annotations";
import { fieldsOf, isOrdinaryField, libraryObject, memberClass, type Target } from "./target";

const LOGGERS = Object.entries({
  Slf4j: "org.slf4j.Logger",
  XSlf4j: "org.slf4j.ext.XLogger",
  Log: "java.util.logging.Logger",
  Log4j: "org.apache.log4j.Logger",
  Log4j2: "org.apache.logging.log4j.Logger",
  CommonsLog: "org.apache.commons.logging.Log",
  JBossLog: "org.jboss.logging.Logger",
  Flogger: "com.google.common.flogger.FluentLogger",
});

const CONSTANT = Flag.static | Flag.final;

export function addLogger({ node, find }: Target): void {
  const name = LOGGERS.find(([annotation]) => find(node, annotation))?.[1];
  if (name) node.members.push(field(nameAt("log", node.name), { kind: "binary", name }, Flag.private | CONSTANT));
}

export function addFieldNames(target: Target): void {
  const annotation = target.find(target.node, "FieldNameConstants");
  if (!annotation) return;
  const holderName = option(annotation, "innerTypeName") ?? "Fields";
  const kind = isOn(annotation, "asEnum") ? "enum" : "class";
  const holder = memberClass(target, holderName, { kind, flags: Flag.public | CONSTANT }).node;
  for (const { name } of fieldsOf(target.node).filter(isOrdinaryField)) {
    holder.members.push(field(name, kind === "enum" ? named(holderName) : STRING, Flag.public | CONSTANT));
  }
}

export function addLocks({ node, find }: Target): void {
  const locks = new Map<string, FieldNode>();
  node.members = node.members.map((member) => {
    const annotation = find(member, "Synchronized");
    if (!annotation || member.kind !== "method") return member;
    const [given, staticFlag] = [option(annotation, "value"), member.flags & Flag.static];
    const lock = nameAt(given ?? (staticFlag ? "$LOCK" : "$lock"), member.name);
    const declaration = field(lock, OBJECT, Flag.private | Flag.final | staticFlag);
    if (!given) locks.set(lock.text, { ...declaration, hasInitializer: true, initializer: libraryObject(lock) });
    return { ...member, body: member.body && block([synchronizedOn(variable(lock), [member.body])], member.body) };
  });
  for (const { name } of fieldsOf(node)) locks.delete(name.text);
  // They are initialised before the written fields.
  node.members.unshift(...locks.values());
}
