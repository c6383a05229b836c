/** The members that Lombok's annotations generate, as projectlombok.org/features describes them. */
import { type ClassNode } from "../../syntax/ast";
import { addAccessors } from "./accessors";
import { annotationFinder, type Annotated } from "./annotations";
import { addBuilders } from "./builder";
import { addConstructors, moveDefaults } from "./constructors";
import { addDelegates } from "./delegates";
import { addFieldNames, addLogger } from "./extra-fields";
import { addLocks } from "./locks";
import { applyModifiers } from "./modifiers";
import { addObjectMethods } from "./object-methods";
import { type LombokContext, targetOf } from "./target";

/** Adds to `node.members`, and replaces the members that Lombok changes. */
export function addLombokMembers(node: ClassNode, context: LombokContext): void {
  const { imports, config } = context;
  const isLombok = ({ name }: { name: string }): boolean => /^lombok\b/.test(name);
  const namesLombok = ({ annotations }: Annotated): boolean => annotations?.some(isLombok) ?? false;
  const changesAllClasses = config["fieldDefaults.defaultFinal"] || config["fieldDefaults.defaultPrivate"];
  const isAffected = changesAllClasses || imports.some(isLombok) || namesLombok(node) || node.members.some(namesLombok);
  if (!isAffected || config.disable) return;
  const target = targetOf(node, { ...context, ...annotationFinder(imports) });
  // Each step reads what those before it have changed.
  applyModifiers(target);
  moveDefaults(target);
  addAccessors(target);
  addObjectMethods(target);
  addBuilders(target);
  addConstructors(target);
  addFieldNames(target);
  addLocks(target);
  addLogger(target);
  addDelegates(target);
}
