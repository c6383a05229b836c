/** The members that Lombok's annotations generate, as projectlombok.org/features describes them. */
import { type ClassNode, type Import } from "../../syntax/ast";
import { addAccessors } from "./accessors";
import { annotationFinder, type Annotated } from "./annotations";
import { addBuilders } from "./builder";
import { addConstructors, moveDefaults } from "./constructors";
import { addFieldNames, addLocks, addLogger } from "./extra-fields";
import { applyModifiers } from "./modifiers";
import { addObjectMethods } from "./object-methods";
import { targetOf } from "./target";

/** Adds to `node.members`, and replaces the members that Lombok changes. */
export function addLombokMembers(node: ClassNode, imports: Import[]): void {
  const isLombok = ({ name }: { name: string }): boolean => /^lombok\b/.test(name);
  const namesLombok = ({ annotations }: Annotated): boolean => annotations?.some(isLombok) ?? false;
  if (!imports.some(isLombok) && !namesLombok(node) && !node.members.some(namesLombok)) return;
  const target = targetOf(node, annotationFinder(imports));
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
}
