/** The fields that the logging annotations and `@FieldNameConstants` declare. */
import { Flag } from "../../syntax/flags";
import type { TypeRef } from "../../syntax/type-ref";
import { field, nameAt, named, qualifiedType, STRING } from "../build-ast";
import { isOn, option } from "./annotations";
import { constantName } from "./names";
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

function loggerType({ node, find, config }: Target): TypeRef | undefined {
  const name = LOGGERS.find(([annotation]) => find(node, annotation))?.[1];
  if (name) return { kind: "binary", name };
  if (!find(node, "CustomLog")) return undefined;
  // `Type Factory.method(…)`, or `Type.method(…)`.
  const custom = /^[^ (]+(?= |\.[^.(]+\()/.exec(config["log.custom.declaration"] ?? "")?.[0];
  return custom ? qualifiedType(custom) : undefined;
}

export function addLogger(target: Target): void {
  const { node, config } = target;
  const type = loggerType(target);
  const name = nameAt(config["log.fieldName"] || "log", node.name);
  if (!type || fieldsOf(node).some((each) => each.name.text === name.text)) return;
  const flags = Flag.private | ((config["log.fieldIsStatic"] ?? true) ? CONSTANT : Flag.final);
  node.members.unshift({ ...field(name, type, flags), hasInitializer: true, initializer: libraryObject(name) });
}

export function addFieldNames(target: Target): void {
  const annotation = target.find(target.node, "FieldNameConstants");
  if (!annotation) return;
  const { config } = target;
  const holderName = option(annotation, "innerTypeName") || config["fieldNameConstants.innerTypeName"] || "Fields";
  const kind = isOn(annotation, "asEnum") ? "enum" : "class";
  const holder = memberClass(target, holderName, { kind, flags: Flag.public | CONSTANT }).node;
  for (const { name } of fieldsOf(target.node).filter(isOrdinaryField)) {
    const constant = config["fieldNameConstants.uppercase"] ? nameAt(constantName(name.text), name) : name;
    const declared = field(constant, kind === "enum" ? named(holderName) : STRING, Flag.public | CONSTANT);
    const value = kind === "enum" ? { initializer: libraryObject(name) } : { constantSource: `"${name.text}"` };
    holder.members.push({ ...declared, hasInitializer: true, ...value });
  }
}
