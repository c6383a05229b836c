/** Small pieces of tree for the members that no source shows. Each is placed on the name that implies it. */
import type { ClassNode, Expression, FieldNode, MethodNode, Name, Parameter, Range, Statement } from "../syntax/ast";
import { VOID, type NamedRef, type TypeRef } from "../syntax/type-ref";

export function nameAt(text: string, { start, end }: Range): Name {
  return { text, start, end };
}

export function variable(name: Name): Expression {
  return { kind: "name", name, start: name.start, end: name.end };
}

export function self({ start, end }: Range): Expression {
  return { kind: "this", start, end };
}

export function ownField(name: Name): Expression {
  return { kind: "select", target: self(name), name, start: name.start, end: name.end };
}

export function store(name: Name, value: Expression = variable(name)): Statement {
  const { start, end } = name;
  const assignment: Expression = { kind: "assign", compound: false, target: ownField(name), value, start, end };
  return { kind: "expression", value: assignment, start, end };
}

export function returning(value: Expression): Statement {
  return { kind: "return", value, start: value.start, end: value.end };
}

/** The class's own type, with its type parameters as arguments. */
export function ownType({ name, typeParameters }: ClassNode): NamedRef {
  const args = typeParameters.map((parameter): TypeRef => ({ kind: "named", name: parameter.name }));
  return { kind: "named", name: name.text, args: args.length > 0 ? args : undefined };
}

export function field(name: Name, type: TypeRef, flags: number): FieldNode {
  return { kind: "field", name, type, flags, annotations: [], generated: true, start: name.start, end: name.end };
}

/** With no statements it is only declared, and is not reported. */
export function method(
  owner: ClassNode,
  name: string,
  shape: Partial<Pick<MethodNode, "flags" | "typeParameters" | "parameters" | "result">>,
  statements?: Statement[],
): MethodNode {
  const { start, end } = owner;
  return {
    kind: "method",
    name: nameAt(name, owner.name),
    flags: 0,
    typeParameters: [],
    parameters: [],
    result: VOID,
    ...shape,
    annotations: [],
    generated: true,
    body: statements && { kind: "block", statements, start, end },
    start,
    end,
  };
}

/** A constructor that stores each parameter in the field of its name. */
export function constructor(owner: ClassNode, parameters: Parameter[]): MethodNode {
  const statements = parameters.map(({ name }) => store(name));
  return { ...method(owner, owner.name.text, { parameters }, statements), kind: "constructor" };
}
