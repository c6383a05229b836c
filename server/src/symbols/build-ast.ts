/** Small pieces of tree for the members that no source shows. Each is placed on the name that implies it. */
import type {
  Block,
  ClassNode,
  Expression,
  FieldNode,
  MethodNode,
  Name,
  Parameter,
  Range,
  Statement,
} from "../syntax/ast";
import { VOID, type NamedRef, type TypeRef } from "../syntax/type-ref";

export const OBJECT: TypeRef = { kind: "binary", name: "java.lang.Object" };
export const STRING: TypeRef = { kind: "binary", name: "java.lang.String" };
export const BOOLEAN: TypeRef = { kind: "primitive", name: "boolean" };
export const INT: TypeRef = { kind: "primitive", name: "int" };

export type MethodShape = Partial<
  Pick<MethodNode, "annotations" | "flags" | "typeParameters" | "parameters" | "result">
>;

export function nameAt(text: string, { start, end }: Range): Name {
  return { text, start, end };
}

export function variable(name: Name): Expression {
  return { kind: "name", name, start: name.start, end: name.end };
}

export function self({ start, end }: Range): Expression {
  return { kind: "this", start, end };
}

export function superObject({ start, end }: Range): Expression {
  return { kind: "super", start, end };
}

export function literal(value: boolean | number | null, { start, end }: Range): Expression {
  if (value === null) return { kind: "literal", type: "null", start, end };
  return { kind: "literal", type: typeof value === "boolean" ? "boolean" : "int", value, start, end };
}

export function select(target: Expression, name: Name): Expression {
  return { kind: "select", target, name, start: name.start, end: name.end };
}

export function ownField(name: Name): Expression {
  return select(self(name), name);
}

export function call(target: Expression, name: string, ...args: Expression[]): Expression {
  return { kind: "call", target, name: nameAt(name, target), args, start: target.start, end: target.end };
}

export function construct(type: NamedRef, args: Expression[], { start, end }: Range): Expression {
  return { kind: "new", type, typeRange: { start, end }, args, start, end };
}

export function compare(left: Expression, operator: "==" | "!=", right: Expression): Expression {
  return { kind: "binary", operator, left, right, start: left.start, end: left.end };
}

export function isNull(value: Expression): Expression {
  return compare(value, "==", literal(null, value));
}

export function not(operand: Expression): Expression {
  return { kind: "unary", operator: "!", operand, start: operand.start, end: operand.end };
}

export function choose(condition: Expression, then: Expression, otherwise: Expression): Expression {
  const { start, end } = condition;
  return { kind: "conditional", condition, question: { start, end }, then, else: otherwise, start, end };
}

export function evaluate(value: Expression): Statement {
  return { kind: "expression", value, start: value.start, end: value.end };
}

export function assign(target: Expression, value: Expression): Statement {
  return evaluate({ kind: "assign", operator: "=", target, value, start: target.start, end: target.end });
}

export function store(name: Name, value: Expression = variable(name)): Statement {
  return assign(ownField(name), value);
}

export function local(name: Name, type: TypeRef, initializer: Expression): Statement {
  return { kind: "variables", variables: [{ name, type, initializer }], start: name.start, end: name.end };
}

export function returning(value: Expression): Statement {
  return { kind: "return", value, start: value.start, end: value.end };
}

export function block(statements: Statement[], { start, end }: Range): Block {
  return { kind: "block", statements, start, end };
}

export function when(condition: Expression, ...statements: Statement[]): Statement {
  return { kind: "if", condition, then: block(statements, condition), start: condition.start, end: condition.end };
}

export function synchronizedOn(lock: Expression, statements: Statement[]): Statement {
  return { kind: "synchronized", lock, body: block(statements, lock), start: lock.start, end: lock.end };
}

export function named(name: string, args: TypeRef[] = [], qualifier?: NamedRef): NamedRef {
  return { kind: "named", name, args: args.length > 0 ? args : undefined, qualifier };
}

/** From a dotted name: `java.util.List`. */
export function qualifiedType(name: string): NamedRef {
  const [first, ...rest] = name.split(".");
  return rest.reduce((qualifier, part) => named(part, [], qualifier), named(first));
}

/** The class's own type, with its type parameters as arguments. */
export function ownType({ name, typeParameters }: ClassNode): NamedRef {
  return named(
    name.text,
    typeParameters.map((parameter) => named(parameter.name)),
  );
}

export function field(name: Name, type: TypeRef, flags: number): FieldNode {
  return { kind: "field", name, type, flags, annotations: [], generated: true, start: name.start, end: name.end };
}

/** With no statements it is only declared, and is not reported. */
export function method(owner: ClassNode, name: string, shape: MethodShape, statements?: Statement[]): MethodNode {
  const { start, end } = owner;
  return {
    kind: "method",
    name: nameAt(name, owner.name),
    flags: 0,
    typeParameters: [],
    parameters: [],
    result: VOID,
    annotations: [],
    ...shape,
    generated: true,
    body: statements && block(statements, owner),
    start,
    end,
  };
}

/** Unless it is given statements, it stores each parameter in the field of its name. */
export function constructor(
  owner: ClassNode,
  parameters: Parameter[],
  statements: Statement[] = parameters.map(({ name }) => store(name)),
  flags = 0,
): MethodNode {
  return { ...method(owner, owner.name.text, { flags, parameters }, statements), kind: "constructor" };
}
