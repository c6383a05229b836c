/** Our syntax tree. Every position is an offset under the key `start` or `end`, so that `reuse.ts` can move it. */
import type { NamedRef, PrimitiveName, TypeParameter, TypeRef } from "./type-ref";

export interface Range {
  start: number;
  end: number;
}

export interface Name extends Range {
  text: string;
}

export interface Annotation {
  /** As written: `Getter` or `lombok.Getter`. */
  name: string;
  /** The tokens between its parentheses, joined with no spaces. */
  arguments: string;
}

export interface CompilationUnit {
  package: string;
  imports: Import[];
  classes: ClassNode[];
}

export interface Import {
  kind: "type" | "static" | "module";
  /** Without a closing `.*`. */
  name: string;
  onDemand: boolean;
}

interface Declaration extends Range {
  flags: number;
  annotations: Annotation[];
  /** Its text is broken now, and this is its last good version. */
  stale?: true;
  /** Added by the compiler or by Lombok. */
  generated?: true;
}

export interface ClassNode extends Declaration {
  kind: "class" | "interface" | "enum" | "record";
  /** An anonymous class has empty text, placed on the name after `new`. */
  name: Name;
  typeParameters: TypeParameter[];
  superclass?: TypeRef;
  interfaces: TypeRef[];
  components: Parameter[];
  members: Member[];
}

export type Member = ClassNode | FieldNode | MethodNode | InitializerNode;

/** An enum constant is a static field whose initialiser is a `new`. */
export interface FieldNode extends Declaration {
  kind: "field";
  name: Name;
  type: TypeRef;
  /** Known even when bodies are not read. */
  hasInitializer?: boolean;
  initializer?: Expression;
  /** The initialiser's text, if it might be a constant expression. */
  constantSource?: string;
}

export interface MethodNode extends Declaration {
  kind: "method" | "constructor" | "compactConstructor";
  name: Name;
  typeParameters: TypeParameter[];
  parameters: Parameter[];
  result: TypeRef;
  /** Absent when abstract, native, broken or not asked for. */
  body?: Block;
}

export interface InitializerNode extends Declaration {
  kind: "initializer";
  body?: Block;
}

export interface Parameter {
  name: Name;
  type: TypeRef;
  varargs?: boolean;
  annotations?: Annotation[];
}

export interface Variable {
  name: Name;
  /** Absent for `var` and for a lambda's implicit parameter. */
  type?: TypeRef;
  final?: boolean;
  initializer?: Expression;
}

export type Pattern =
  | { kind: "typePattern"; type?: TypeRef; name?: Name }
  | ({ kind: "recordPattern"; type: TypeRef; components: Pattern[] } & Range);

export interface Literal extends Range {
  kind: "literal";
  type: Exclude<PrimitiveName, "void"> | "String" | "null";
  value?: boolean | number | bigint | string;
}

export interface Call extends Range {
  kind: "call";
  target?: Expression;
  name: Name;
  typeArguments?: TypeRef[];
  args: Expression[];
}

export interface ConstructorCall extends Range {
  kind: "constructorCall";
  keyword: "this" | "super";
  outer?: Expression;
  args: Expression[];
}

export interface New extends Range {
  kind: "new";
  outer?: Expression;
  type: NamedRef;
  typeRange: Range;
  args: Expression[];
  body?: ClassNode;
}

export interface Lambda extends Range {
  kind: "lambda";
  parameters: Variable[];
  arrow: Range;
  body: Expression | Block;
}

export interface MethodReference extends Range {
  kind: "methodReference";
  target: Expression;
  /** `new` for a constructor. */
  name: Name;
}

export interface Conditional extends Range {
  kind: "conditional";
  condition: Expression;
  question: Range;
  then: Expression;
  else: Expression;
}

/** Both the statement and the expression. The expression after an arrow is a `yield` in either. */
export interface Switch extends Range {
  kind: "switch";
  selector: Expression;
  cases: Case[];
}

export interface Case extends Range {
  constants: Expression[];
  patterns: Pattern[];
  guard?: Expression;
  isDefault: boolean;
  arrow: boolean;
  body: Statement[];
}

export type Expression =
  | Literal
  | Call
  | ConstructorCall
  | New
  | Lambda
  | MethodReference
  | Conditional
  | Switch
  | (Range &
      (
        | { kind: "name"; name: Name }
        | { kind: "select"; target: Expression; name: Name }
        | { kind: "this" | "super"; qualifier?: Expression }
        | { kind: "type"; type: TypeRef }
        | { kind: "classLiteral"; target: Expression }
        | { kind: "newArray"; type?: TypeRef; sizes: Expression[]; elements: Expression[] }
        | { kind: "index"; array: Expression; index: Expression }
        | { kind: "unary"; operator: string; operand: Expression }
        | { kind: "increment"; step: 1 | -1; prefix: boolean; operand: Expression }
        | { kind: "binary"; operator: string; left: Expression; right: Expression }
        | { kind: "assign"; operator: string; target: Expression; value: Expression }
        | { kind: "cast"; types: TypeRef[]; operand: Expression }
        | { kind: "instanceof"; operand: Expression; pattern: Pattern }
        | { kind: "broken" }
      ));

export type ExpressionOf<Kind extends Expression["kind"]> = Expression & { kind: Kind };

export interface Block extends Range {
  kind: "block";
  statements: Statement[];
}

/** `while`, `do` and the basic `for`. */
export interface Loop extends Range {
  kind: "loop";
  init: Statement[];
  condition?: Expression;
  update: Statement[];
  body: Statement;
  /** The `while` that closes a `do`. */
  closingWhile?: Range;
}

export interface Try extends Range {
  kind: "try";
  resources: Statement[];
  body: Block;
  catches: Catch[];
  finally?: Block;
}

export interface Catch extends Range {
  types: TypeRef[];
  name: Name;
  body: Block;
}

export type Statement =
  | Block
  | Loop
  | Try
  | Switch
  | (Range &
      (
        | { kind: "variables"; variables: Variable[] }
        | { kind: "localClass"; node: ClassNode }
        | { kind: "expression" | "throw" | "yield"; value: Expression }
        | { kind: "return"; value?: Expression }
        | { kind: "if"; condition: Expression; then: Statement; else?: Statement; elseKeyword?: Range }
        | { kind: "forEach"; variable: Variable; iterable: Expression; body: Statement }
        | { kind: "labeled"; label: string; body: Statement }
        | { kind: "break" | "continue"; label?: string }
        | { kind: "synchronized"; lock: Expression; body: Block }
        | { kind: "assert"; condition: Expression; message?: Expression }
      ));

export type StatementOf<Kind extends Statement["kind"]> = Statement & { kind: Kind };

export function isClassNode(member: Member): member is ClassNode {
  return "members" in member;
}

export function isMethodNode(member: Member): member is MethodNode {
  return "parameters" in member;
}
