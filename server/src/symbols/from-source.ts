/** Summarises a source file's declarations. An edit inside a body leaves the summary as it was. */
import {
  type Annotation,
  isClassNode,
  isMethodNode,
  type CompilationUnit,
  type FieldNode,
  type Import,
  type MethodNode,
} from "../syntax/ast";
import { Flag } from "../syntax/flags";
import type { ClassDeclaration, Contention, FieldDeclaration, MethodDeclaration } from "./declarations";
import { withImplicitMembers } from "./implicit";
import type { LombokConfig } from "./lombok/config";
import type { DelegatingClass } from "./lombok/delegates";

export interface UnitDeclarations {
  package: string;
  imports: Import[];
  /** Top-level and member classes, each before its own members. */
  classes: ClassDeclaration[];
}

const JAVA_BASE: Import = { kind: "module", name: "java.base", onDemand: false };

/** The unit with everything implicit spelled out. Both its declarations and its bodies are taken from this. */
export function completeUnit(unit: CompilationUnit, config: LombokConfig = {}): CompilationUnit {
  const isCompact = unit.classes[0]?.generated;
  const imports = isCompact ? [...unit.imports, JAVA_BASE] : unit.imports;
  const classes = unit.classes.map((node) => withImplicitMembers(node, { imports, config, outerAnnotations: [] }));
  return { ...unit, imports, classes };
}

export function qualify(packageName: string, simpleName: string): string {
  return packageName === "" ? simpleName : `${packageName}.${simpleName}`;
}

export function declareUnit(unit: CompilationUnit): UnitDeclarations {
  const classes = unit.classes.flatMap((node) => declareClass(node, qualify(unit.package, node.name.text)));
  return { package: unit.package, imports: unit.imports, classes };
}

/** A class, then its member classes at any depth. */
export function declareClass(node: DelegatingClass, name: string, outer?: string): ClassDeclaration[] {
  const memberClasses = node.members.filter(isClassNode);
  const declaration: ClassDeclaration = {
    name,
    simpleName: node.name.text,
    kind: node.kind,
    flags: node.flags,
    outer,
    typeParameters: node.typeParameters,
    superclass: node.superclass,
    interfaces: node.interfaces,
    fields: node.members.filter((member) => member.kind === "field").map(declareField),
    methods: node.members.filter(isMethodNode).map(declareMethod),
    memberClasses: memberClasses.map((member) => member.name.text),
    contended: contentionOf(node.annotations),
    delegates: node.delegates,
  };
  return [declaration, ...memberClasses.flatMap((member) => declareClass(member, `${name}$${member.name.text}`, name))];
}

function declareField({ name, flags, type, constantSource, annotations }: FieldNode): FieldDeclaration {
  return {
    name: name.text,
    flags,
    type,
    constantSource: flags & Flag.final ? constantSource : undefined,
    contended: contentionOf(annotations),
  };
}

function contentionOf(annotations: Annotation[]): Contention | undefined {
  const found = annotations.find(({ name }) => /(^|\.)Contended$/.test(name));
  return found && { annotation: found.name, group: found.arguments.replace(/^value=|"/g, "") };
}

export function declareMethod({
  kind,
  name,
  flags,
  typeParameters,
  parameters,
  result,
}: MethodNode): MethodDeclaration {
  return {
    name: kind === "method" ? name.text : "<init>",
    flags: (flags & ~Flag.synchronized) | (parameters.at(-1)?.varargs ? Flag.varargs : 0),
    typeParameters,
    parameters: parameters.map(({ type }) => type),
    result,
  };
}
