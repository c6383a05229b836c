/** Resolves methods and initialisers, and puts constructors together as javac does. */
import { declareMethod } from "../../symbols/from-source";
import { type ClassNode, type FieldNode, type InitializerNode, type MethodNode, type Range } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { writtenName } from "../../syntax/type-ref";
import {
  assign,
  evaluate,
  type Field,
  NOTHING,
  type ResolvedMethod,
  sequence,
  SKIP,
  type Step,
  THIS,
} from "../resolved";
import { MethodSymbol } from "../types/class-symbol";
import { erasedName, type Type } from "../types/types";
import { resolveConstructorCall } from "./calls";
import { type ClassContext, type Env, newVariable, withVariables } from "./context";
import { resolveExpression } from "./expressions";
import { fieldConstant } from "./field-constants";
import { jmhMethod } from "./jmh";
import { fieldOf, unknownAccess } from "./names";
import { memberEnv } from "./new-contexts";
import { resolveStatement, resolveStatements } from "./statements";

/** What the `new` of an anonymous class has decided. */
export interface AnonymousOrigin {
  base: Type;
  constructor: MethodSymbol | undefined;
  /** `outer.new Inner() {…}` passes the superclass's outer instance itself. */
  hasOuter: boolean;
}

/** How a class is nested in code: whether that code is dead or stale, and what an anonymous class was created with. */
export interface Placement {
  dead: boolean;
  stale: boolean;
  anonymous?: AnonymousOrigin;
}

export interface Initializer {
  step: Step;
  range: Range;
  stale: boolean;
}

/** A constructor's steps, cut where javac adds its own. */
export interface Constructor {
  method: Omit<ResolvedMethod, "body">;
  prologue: Step[];
  call: Step;
  callsSuper: boolean;
  epilogue: Step[];
  at: Range;
}

export function resolveInitializer(
  member: FieldNode | InitializerNode,
  context: ClassContext,
  { dead, stale }: Placement,
): Step | undefined {
  const isStatic = (member.flags & Flag.static) !== 0;
  const label = member.kind === "field" ? `${context.label}.${member.name.text}` : context.label;
  const env = memberEnv(context, { name: isStatic ? "static" : "new", label, isStatic, stale }, undefined, dead);
  if (member.kind === "initializer") {
    const broken = { text: "initialiser", start: member.start, end: member.start + 1 };
    return member.body
      ? resolveStatement(member.body, env)
      : evaluate(unknownAccess(NOTHING, broken, "it has a syntax error").value);
  }
  const field = context.symbol.field(member.name.text);
  if (!member.initializer || !field || (isStatic && fieldConstant(field) !== undefined)) return undefined;
  const { value } = resolveExpression(member.initializer, env, field.type);
  return evaluate(assign(fieldOf(isStatic ? NOTHING : THIS, field, member.name, env), value));
}

function enterMethod(
  node: MethodNode,
  context: ClassContext,
  { dead, stale }: Placement,
): { env: Env; method: Omit<ResolvedMethod, "body"> } {
  const declaration = declareMethod(node);
  const { scope, parameters, result } = new MethodSymbol(context.symbol, declaration).signature;
  const isConstructor = node.kind !== "method";
  const title = isConstructor ? `new ${context.label}` : `${context.label}.${node.name.text}`;
  const name = isConstructor ? "new" : node.name.text;
  const isStatic = (node.flags & Flag.static) !== 0;
  const outer = memberEnv(
    context,
    { name, label: title, isStatic, isConstructor, inPrologue: isConstructor, stale },
    scope,
    dead,
  );
  const variables = node.parameters.map((parameter, index) =>
    newVariable(parameter.name.text, parameters[index], outer, true),
  );
  return {
    env: withVariables({ ...outer, returns: { target: result, types: [] } }, variables),
    method: {
      class: context.symbol.name,
      classId: context.symbol.id,
      name: declaration.name,
      parameters: parameters.map(erasedName),
      label: `${title}(${declaration.parameters.map(writtenName).join(", ")})`,
      kind: isConstructor ? "constructor" : "method",
      nameRange: node.generated ? undefined : node.name,
      ranges: [node],
      stale,
      isStatic,
      isPrivate: (node.flags & Flag.private) !== 0,
      isSynchronized: (node.flags & Flag.synchronized) !== 0,
      parameterLocals: variables,
      jmh: jmhMethod(node, parameters, context),
    },
  };
}

export function resolveMethod(node: MethodNode, context: ClassContext, placement: Placement): ResolvedMethod {
  const { env, method } = enterMethod(node, context, placement);
  return { ...method, body: resolveStatement(node.body!, env) };
}

export function resolveConstructor(node: MethodNode, context: ClassContext, placement: Placement): Constructor {
  const { env, method } = enterMethod(node, context, placement);
  const { statements } = node.body!;
  const calls = statements.map((each) =>
    each.kind === "expression" && each.value.kind === "constructorCall" ? each.value : undefined,
  );
  const index = calls.findIndex(Boolean);
  const at = node.name;
  let implicitCall = SKIP;
  if (index < 0) {
    implicitCall = evaluate(
      resolveConstructorCall({ keyword: "super", args: [], start: at.start, end: at.end }, env, placement.anonymous),
    );
  }
  const { steps } = resolveStatements(statements, env);
  const [prologue, epilogue] = [steps.slice(0, Math.max(0, index)), steps.slice(index + 1)];
  return {
    method,
    prologue,
    call: steps[index] ?? implicitCall,
    callsSuper: calls[index]?.keyword !== "this",
    epilogue,
    at,
  };
}

export function assemble(
  { method, prologue, call, callsSuper, epilogue, at }: Constructor,
  hidden: Field[],
  all: Initializer[],
): ResolvedMethod {
  const stores = callsSuper
    ? hidden.map((field) => evaluate(assign({ kind: "field", object: THIS, field, at }, NOTHING)))
    : [];
  const initializers = callsSuper ? all : [];
  return {
    ...method,
    ranges: [...method.ranges, ...initializers.map(({ range }) => range)],
    stale: method.stale || initializers.some(({ stale }) => stale),
    body: sequence([...prologue, ...stores, call, ...initializers.map(({ step }) => step), ...epilogue]),
  };
}

export function classInitializer(
  node: ClassNode,
  { symbol, label }: ClassContext,
  initializers: Initializer[],
): ResolvedMethod {
  return {
    class: symbol.name,
    classId: symbol.id,
    name: "<clinit>",
    parameters: [],
    parameterLocals: [],
    isStatic: true,
    isPrivate: true,
    label: `static initialiser of ${label}`,
    kind: "initializer",
    ranges: [node, ...initializers.map(({ range }) => range)],
    stale: initializers.some(({ stale }) => stale),
    body: sequence(initializers.map(({ step }) => step)),
  };
}
