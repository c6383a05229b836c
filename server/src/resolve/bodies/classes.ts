/** Resolves a class's members, and puts its constructors together as javac does. */
import { LATEST_RELEASE } from "../../protocol/jvm";
import { declareClass, declareMethod } from "../../symbols/from-source";
import { withImplicitMembers } from "../../symbols/implicit";
import {
  type ClassNode,
  type FieldNode,
  type Import,
  type InitializerNode,
  isClassNode,
  type MethodNode,
  type Range,
} from "../../syntax/ast";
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
import { hiddenFields } from "../shapes";
import { type ClassSymbol, MethodSymbol } from "../types/class-symbol";
import type { Scope } from "../types/scope";
import { declareSymbols } from "../types/symbol-table";
import { erasedName, type Type } from "../types/types";
import { resolveConstructorCall } from "./calls";
import {
  type ClassContext,
  type Env,
  type MethodContext,
  newVariable,
  type UnitContext,
  withVariables,
} from "./context";
import { declaredField } from "./declared-fields";
import { resolveExpression } from "./expressions";
import { fieldConstant } from "./field-constants";
import { fieldOf, unknownAccess } from "./names";
import { resolveStatement, resolveStatements } from "./statements";

export function unitContext(imports: Import[], release = LATEST_RELEASE): UnitContext {
  return {
    imports,
    release,
    classes: new Map(),
    fieldOwners: new Set(),
    output: { classes: [], methods: [] },
    takenNames: new Set(),
    fields: new Map(),
    callees: new Map(),
    localClasses: new Map(),
  };
}

export function classContext(
  symbol: ClassSymbol,
  unit: UnitContext,
  enclosing?: ClassContext,
  outerInstance?: ClassContext,
): ClassContext {
  const { simpleName } = symbol.declaration;
  const suffix = simpleName === "" ? symbol.name.slice(symbol.name.lastIndexOf("$")) : `.${simpleName}`;
  const label = enclosing ? enclosing.label + suffix : simpleName;
  return {
    unit,
    symbol,
    label,
    enclosing,
    outerInstance,
    readsOuterInstance: false,
    captures: new Map(),
    whenComplete: [],
    lambdas: [],
  };
}

export function memberEnv(
  owner: ClassContext,
  method: Partial<MethodContext>,
  scope = owner.symbol.scope,
  dead = false,
): Env {
  const defaults = {
    name: "",
    label: owner.label,
    isStatic: false,
    isConstructor: false,
    inPrologue: false,
    stale: false,
  };
  return { scope, method: { ...defaults, ...method, owner }, dead };
}

/** What the `new` of an anonymous class has decided. */
interface AnonymousOrigin {
  base: Type;
  constructor: MethodSymbol | undefined;
  /** `outer.new Inner() {…}` passes the superclass's outer instance itself. */
  hasOuter: boolean;
}

/** How a class is nested in code: whether that code is dead or stale, and what an anonymous class was created with. */
interface Placement {
  dead: boolean;
  stale: boolean;
  anonymous?: AnonymousOrigin;
}

/** Resolves a local or anonymous class. The scope that it returns has the class's name in it. */
export function resolveLocalClass(
  written: ClassNode,
  env: Env,
  anonymous?: AnonymousOrigin,
): { symbol: ClassSymbol; scope: Scope } {
  const { owner, isStatic, inPrologue, stale } = env.method;
  const { unit } = owner;
  const node = withImplicitMembers(written, unit.imports);
  let number = 1;
  const nameWith = (count: number): string => `${owner.symbol.name}$${count}${node.name.text}`;
  while (unit.takenNames.has(nameWith(number))) number++;
  const name = nameWith(number);
  unit.takenNames.add(name);

  const scope: Scope & { kind: "type" } = {
    kind: "type",
    name: node.name.text,
    type: { kind: "unknown" },
    parent: env.scope,
    origin: env.scope.origin,
  };
  const symbol = declareSymbols(declareClass(node, name), scope, anonymous?.base).get(name)!;
  scope.type = symbol.rawType;
  const hasInstance = !isStatic && !(node.flags & Flag.static);
  const context = classContext(
    symbol,
    unit,
    owner,
    !hasInstance ? undefined : inPrologue ? owner.outerInstance : owner,
  );
  unit.localClasses.set(symbol, context);
  resolveClass(node, context, { dead: env.dead, stale, anonymous });
  return { symbol, scope };
}

interface Initializer {
  step: Step;
  range: Range;
  stale: boolean;
}

/** A constructor's steps, cut where javac adds its own. */
interface Constructor {
  method: Omit<ResolvedMethod, "body">;
  prologue: Step[];
  call: Step;
  callsSuper: boolean;
  epilogue: Step[];
  at: Range;
}

export function resolveClass(node: ClassNode, context: ClassContext, placement: Placement): void {
  const { symbol, unit } = context;
  const methods: ResolvedMethod[] = [];
  const constructors: Constructor[] = [];
  const initializers = { instance: [] as Initializer[], static: [] as Initializer[] };
  for (const member of node.members) {
    const stale = placement.stale || member.stale === true;
    const place = { ...placement, stale };
    if (isClassNode(member)) {
      const inner = symbol.sibling(`${symbol.name}$${member.name.text}`)!;
      const innerContext = classContext(inner, unit, context, inner.isInnerMember ? context : undefined);
      if (isLocal(context) && inner.isInnerMember) unit.localClasses.set(inner, innerContext);
      resolveClass(member, innerContext, { dead: placement.dead, stale });
    } else if (member.kind === "field" || member.kind === "initializer") {
      const step = resolveInitializer(member, context, place);
      if (step) initializers[member.flags & Flag.static ? "static" : "instance"].push({ step, range: member, stale });
    } else if (member.body && member.kind === "method") {
      const { env, method } = enterMethod(member, context, place);
      methods.push({ ...method, body: resolveStatement(member.body, env) });
    } else if (member.body) constructors.push(resolveConstructor(member, context, place));
  }
  for (const work of context.whenComplete!) work();
  context.whenComplete = undefined;
  if (placement.dead) return;

  unit.classes.set(symbol, context);
  const hidden = hiddenFields(context);
  methods.push(...constructors.map((constructor) => assemble(constructor, hidden, initializers.instance)));
  if (initializers.static.length > 0) methods.push(classInitializer(node, context, initializers.static));
  for (const method of [...methods, ...numberLambdas(context.lambdas)]) unit.output.methods.push(method);
  const declared = node.members
    .filter((member): member is FieldNode => member.kind === "field" && !(member.flags & Flag.static))
    .map((member) => declaredField(member, node, symbol));
  const fields = [...declared, ...hidden.map(({ name, type }) => ({ name, type, isExported: false, elements: [] }))];
  const ancestors = [...symbol.ancestry.types.values()].map((type) => type.symbol.id);
  const isAbstract = symbol.isInterface || (node.flags & Flag.abstract) !== 0;
  symbol.origin.table.consult(symbol);
  unit.output.classes.push({
    name: symbol.name,
    id: symbol.id,
    ancestors,
    isAbstract,
    label: context.label,
    range: node,
    nameRange: node.name,
    fields,
    staticFields: node.members
      .filter((member): member is FieldNode => member.kind === "field")
      .filter(({ flags }) => flags & Flag.static && !(flags & Flag.final))
      .map(({ name }) => ({ name: name.text, nameRange: name })),
  });
}

function isLocal({ unit, symbol }: ClassContext): boolean {
  return unit.localClasses.has(symbol);
}

function resolveInitializer(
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
    },
  };
}

function resolveConstructor(node: MethodNode, context: ClassContext, placement: Placement): Constructor {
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

function assemble(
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

function classInitializer(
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

/** Names lambdas as javac 25 does: after their method, counted in source order. */
function numberLambdas(lambdas: ResolvedMethod[]): ResolvedMethod[] {
  const counts = new Map<string, number>();
  return lambdas
    .sort((a, b) => a.ranges[0].start - b.ranges[0].start)
    .map((lambda) => {
      const number = counts.get(lambda.name) ?? 0;
      counts.set(lambda.name, number + 1);
      return Object.assign(lambda, { name: `lambda$${lambda.name}$${number}` });
    });
}
