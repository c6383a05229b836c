/** Resolves a class: each of its members, and what later stages know of the class itself. */
import { type ClassNode, type FieldNode, isClassNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { type ResolvedMethod } from "../resolved";
import { hiddenFields } from "../shapes";
import { allocationsOf } from "./allocations";
import { type ClassContext } from "./context";
import { declaredField } from "./declared-fields";
import { delegatingMethods } from "./delegation";
import { jmhClass } from "./jmh";
import {
  assemble,
  classInitializer,
  type Constructor,
  type Initializer,
  type Placement,
  resolveConstructor,
  resolveInitializer,
} from "./methods";
import { classContext } from "./new-contexts";
import { resolveOrReuse } from "./reuse";

export function resolveClass(node: ClassNode, context: ClassContext, placement: Placement): void {
  const { symbol, unit } = context;
  const methods: ResolvedMethod[] = [];
  const constructors: Constructor[] = [];
  const initializers = { instance: [] as Initializer[], static: [] as Initializer[] };
  context.annotations = node.annotations;
  for (const member of [...node.members, ...delegatingMethods(node, symbol)]) {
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
      methods.push(resolveOrReuse(member, context, place));
    } else if (member.body) constructors.push(resolveConstructor(member, context, place));
  }
  for (const work of context.whenComplete!) work();
  context.whenComplete = undefined;
  if (placement.dead) return;

  unit.classes.set(symbol, context);
  context.allocations = allocationsOf(node, symbol);
  const hidden = hiddenFields(context);
  const jmh = jmhClass(node, context);
  methods.push(...constructors.map((each) => ({ ...assemble(each, hidden, initializers.instance), jmh })));
  if (initializers.static.length > 0) methods.push(classInitializer(node, context, initializers.static));
  for (const method of [...methods, ...numberLambdas(context.lambdas)]) unit.output.methods.push(method);
  const declared = node.members
    .filter((member): member is FieldNode => member.kind === "field" && !(member.flags & Flag.static))
    .map((member) => declaredField(member, node, symbol));
  const fields = [
    ...declared,
    ...hidden.map(({ name, type }) => ({ name, type, isExported: false, elements: [], written: type, boxes: [] })),
  ];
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
      .filter(({ flags }) => flags & Flag.static || node.kind === "interface")
      .map((member) => declaredField(member, node, symbol)),
    ignoresOuter: (context.outerInstance && !unit.marks.needingOuter.has(symbol)) || undefined,
    lacksSupertype: symbol.ancestry.lacksAny || undefined,
  });
}

function isLocal({ unit, symbol }: ClassContext): boolean {
  return unit.localClasses.has(symbol);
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
