/** Lowers the calls that a library makes of the functions that it is given, and the elements that it hands them. */
import { CHANGES_ELEMENT, ITERATION, VISITS_ELEMENTS } from "../jdk/callbacks";
import type { CallValue, Value } from "../resolve/resolved";
import type { Lowering } from "./lowering";
import type { Source } from "./origins";
import { functionOf } from "./values";

interface Stage {
  /** The method that was given it. */
  name: string;
  function: Source;
}

/** The functions that a call is given, after those that the stream it is called on has gathered. */
function stagesOf(flow: Lowering, { receiver, args, name }: CallValue): Stage[] {
  const gathered = (value: Value): Stage[] =>
    value.kind === "call" && value.runsFunctions === "later" ? stagesOf(flow, value) : [];
  const given = (arg: Value): Stage | Stage[] => {
    const isHeld = arg.kind === "local" && name.startsWith("forEach");
    const source = isHeld ? flow.origins.read(arg.local, flow.graph.current!) : functionOf(flow, arg);
    return source ? { name, function: source } : gathered(arg);
  };
  return [...gathered(receiver), ...args.flatMap(given)];
}

/** `receiver` is the collection or the stream. */
export function lowerCallbacks(flow: Lowering, call: CallValue, receiver: readonly Source[]): void {
  const { graph, origins } = flow;
  const { name, callee, runsFunctions, at } = call;
  const stages = stagesOf(flow, call);
  const span = flow.lines.span(at);
  const inner = (step: keyof typeof ITERATION, on: readonly Source[], classId = ITERATION[step]): Source[] => [
    graph.emit({
      ...{ kind: "call", name, isImplicit: true, isInner: true, receiver: origins.originsOf(on), args: [], ...span },
      callee: { classId, name: step, parameters: [], isVirtual: true, inLibrary: true },
    }),
  ];
  const visits = runsFunctions === "repeatedly" && VISITS_ELEMENTS.test(`${callee!.classId} ${name}`);
  if (stages.length === 0 && !(visits && callee!.classId.endsWith("Stream"))) return;
  const isMap = callee!.parameters.includes("java.util.function.BiConsumer") && name === "forEach";
  const walked = visits && isMap ? inner("entrySet", receiver, callee!.classId) : receiver;
  const iterator = visits && inner("iterator", walked, isMap ? undefined : callee!.classId);
  const emitPass = (): void => {
    let args = iterator ? [inner("next", iterator)] : [];
    if (iterator && isMap) args = [inner("getKey", args[0]), inner("getValue", args[0])];
    for (const stage of stages) {
      const given = args.map((arg) => origins.originsOf(arg));
      const result = graph.emit({
        kind: "callback",
        name,
        receiver: origins.originsOf([stage.function]),
        args: given,
        ...span,
      });
      if (iterator && CHANGES_ELEMENT.test(stage.name)) args = [[result]];
    }
  };
  if (runsFunctions === "once") return emitPass();
  const repeats = runsFunctions === "repeatedly";
  const header = graph.continueInNewBlock();
  const [body, end] = [graph.newBlock(), graph.newBlock()];
  if (repeats) graph.blocks[header].loop = { body };
  graph.branch(
    [
      { to: body, kind: "normal" },
      { to: end, kind: "normal" },
    ],
    flow.describe(repeats ? "loop" : "condition", at),
  );
  graph.enter(body);
  emitPass();
  graph.jump(repeats ? header : end);
  graph.enter(end);
}
