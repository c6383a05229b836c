/** Turns resolved code into sketches. */
import { HANDLE_TYPES } from "../../jdk/atomics";
import { givesThreadNumber, type ThreadRole } from "../../jdk/threads";
import { NOTHING } from "../../resolve/resolved";
import type {
  Callee,
  CallValue,
  Condition,
  Local,
  Loop,
  ResolvedMethod,
  Step,
  Switch,
  Value,
} from "../../resolve/resolved";
import type { Span } from "../../protocol/report";
import type { Range } from "../../syntax/ast";
import type { Lines } from "../../syntax/lines";
import { handleIn } from "./handles";
import { heldBetween, type LockCall } from "./locked";
import {
  BLANK,
  type Code,
  type Handle,
  type MethodSketch,
  type Operator,
  OPERATORS,
  SyncFlag,
  type Term,
  termsIn,
} from "./terms";

const SYNC_FLAGS: Partial<Record<ThreadRole, number>> = {
  start: SyncFlag.starts,
  spawn: SyncFlag.starts,
  submit: SyncFlag.starts,
  invoke: SyncFlag.starts,
  parallel: SyncFlag.starts,
  lock: SyncFlag.locks,
  spin: SyncFlag.waits,
  sleep: SyncFlag.waits,
};
/** An empty loop whose test has one of these is a search, not a wait. */
const CHANGES = ["set", "put", "update", "item", "store"];

export interface Sketched {
  sketch: MethodSketch;
  code: Code;
  handles: Handle[];
}

export const NO_SKETCH: Sketched = { sketch: { size: 0, locked: [], syncFlags: 0 }, code: [[], BLANK], handles: [] };

export function sketchOf(
  method: ResolvedMethod,
  lines: Lines,
  methodIndexes: ReadonlyMap<ResolvedMethod, number>,
): Sketched {
  return new Sketcher(lines, methodIndexes).method(method);
}

function sizeOf(term: unknown): number {
  if (!Array.isArray(term)) return 0;
  let size = 1;
  for (const part of term) size += sizeOf(part);
  return size;
}

function all(terms: Term[]): Term {
  const kept = terms.filter((term) => term !== BLANK && term !== "this" && term[0] !== "constant");
  return kept.length === 0 ? BLANK : ["all", kept];
}

function isOperator(operator: string | undefined): operator is Operator {
  return OPERATORS.includes(operator as Operator);
}

function arithmetic(operator: string | undefined, terms: Term[]): Term {
  const plain = all(terms);
  return isOperator(operator) && plain !== BLANK ? [operator, terms[0], terms[1]] : plain;
}

class Sketcher {
  private readonly handles: Handle[] = [];
  private readonly unnamed: Local[] = [];
  /** What a `break` can leave, innermost last: a loop, a switch, or a label. */
  private readonly exits: string[] = [];
  private syncFlags = 0;
  private readonly monitors: Range[] = [];
  private readonly lockCalls: LockCall[] = [];

  constructor(
    private readonly lines: Lines,
    private readonly methodIndexes: ReadonlyMap<ResolvedMethod, number>,
  ) {}

  method({ parameterLocals, body, isSynchronized, isStatic, classId, ranges, jmh }: ResolvedMethod): Sketched {
    if (isSynchronized) this.noteMonitor(ranges[0]);
    const term = this.step(body);
    const code: Code = [
      parameterLocals.map((local) => this.nameOf(local)),
      isSynchronized ? ["monitor", isStatic ? ["class", classId] : "this", term] : term,
    ];
    const held = [...this.monitors, ...heldBetween(this.lockCalls, ranges[0].end)];
    const locked = held.sort((a, b) => a.start - b.start).map((range) => this.lines.region(range));
    return { sketch: { size: sizeOf(code), locked, syncFlags: this.syncFlags, jmh }, code, handles: this.handles };
  }

  private noteMonitor(range: Range): void {
    this.syncFlags |= SyncFlag.locks;
    this.monitors.push(range);
  }

  private nameOf(local: Local): string {
    if (local.name === undefined && !this.unnamed.includes(local)) this.unnamed.push(local);
    return local.name ?? `#${this.unnamed.indexOf(local)}`;
  }

  private spanOf({ start }: Range, name = ""): Span {
    const { line, column } = this.lines.position(start);
    return { line, column, length: name.length };
  }

  private step(step: Step): Term {
    switch (step.kind) {
      case "sequence": {
        const terms = step.steps.map((each) => this.step(each));
        if (!step.synchronizedBody) return terms.length === 1 ? terms[0] : all(terms);
        this.noteMonitor(step.synchronizedBody);
        return ["monitor", terms[0], terms[1]];
      }
      case "evaluate":
        return this.value(step.value);
      case "return":
        return ["return", this.value(step.value)];
      case "yield":
        return all([this.value(step.value), "skip"]);
      case "throw":
        // What it takes to make an exception is of no interest, and can be much.
        return "throw";
      case "continue":
        return "skip";
      case "break":
        return this.leavesLoop(step.label) ? "break" : "skip";
      case "if":
        return ["choose", this.condition(step.condition), [this.step(step.then), this.step(step.else)]];
      case "labeled":
        return ["block", this.inside(`:${step.label}`, step.body)];
      case "loop":
        return this.loop(step);
      case "try": {
        const handlers = step.catches.map(({ body }) => this.step(body));
        return ["try", this.step(step.body), handlers, step.finally ? this.step(step.finally) : BLANK];
      }
      case "assert":
        return BLANK;
    }
  }

  private inside(exit: string, body: Step): Term {
    this.exits.push(exit);
    const term = this.step(body);
    this.exits.pop();
    return term;
  }

  private leavesLoop(label: string | undefined): boolean {
    const target = this.exits.findLastIndex((exit) => (label ? exit === `:${label}` : !exit.startsWith(":")));
    return this.exits.includes("loop", target);
  }

  private loop({ condition, body, update, testFirst }: Loop): Term {
    const [test, pass, next] = [this.condition(condition), this.inside("loop", body), this.step(update)];
    if (pass === BLANK && next === BLANK && CHANGES.every((kind) => termsIn(test, kind).length === 0))
      this.syncFlags |= SyncFlag.waits;
    if (testFirst) return ["loop", test, all([["block", pass], next])];
    return [
      "loop",
      BLANK,
      all([
        ["block", pass],
        ["choose", test, [BLANK, "break"]],
      ]),
    ];
  }

  private condition(condition: Condition): Term {
    switch (condition.kind) {
      case "fixed":
        return BLANK;
      case "test": {
        const { operands, onTrue, comparison } = condition;
        const term = all([...operands, ...(onTrue ? [onTrue] : [])].map(this.value));
        return term !== BLANK && [comparison.left.kind, comparison.right?.kind].includes("null")
          ? ["null", term]
          : term;
      }
      case "not":
        return this.condition(condition.operand);
      case "and":
      case "or":
        return ["choose", this.condition(condition.left), [this.condition(condition.right), BLANK]];
      case "choose":
        return [
          "choose",
          this.condition(condition.condition),
          [this.condition(condition.then), this.condition(condition.else)],
        ];
    }
  }

  private readonly value = (value: Value): Term => {
    switch (value.kind) {
      case "this":
        return "this";
      case "null":
        return ["constant"];
      case "constant":
        return Number.isInteger(value.value) ? ["constant", value.value as number] : ["constant"];
      case "local":
        return ["local", this.nameOf(value.local)];
      case "field":
      case "static": {
        const object = value.kind === "static" ? "static" : this.value(value.object);
        return ["get", value.field, object, this.spanOf(value.at, value.field.name)];
      }
      case "unbox":
        return this.value(value.object);
      case "other":
        if (value.isNewArray) return ["array", value.parts.map(this.value).filter((term) => all([term]) !== BLANK)];
        return value.classLiteral
          ? ["class", value.classLiteral]
          : arithmetic(value.operator, value.parts.map(this.value));
      case "element":
        return ["item", this.value(value.array), value.range ? this.value(value.index) : "next"];
      case "unknown":
        return all([this.value(value.object)]);
      case "assign":
        return this.assignment(value);
      case "call":
        return this.call(value);
      case "lambda": {
        const index = this.methodIndexes.get(value.method);
        return index === undefined ? BLANK : ["lambda", index];
      }
      case "reference":
        return ["reference", this.callee(value.callee), this.value(value.receiver)];
      case "condition":
        return this.condition(value.condition);
      case "conditional":
        return ["choose", this.condition(value.condition), [this.value(value.then), this.value(value.else)]];
      case "switch":
        return this.switch(value);
    }
  };

  private switch({ selector, cases, exhaustive }: Switch): Term {
    const arms = cases.map(({ onMatch, guard, body }) =>
      all([onMatch ? this.value(onMatch) : BLANK, guard ? this.condition(guard) : BLANK, this.inside("switch", body)]),
    );
    return ["block", ["choose", this.value(selector), exhaustive ? arms : [...arms, BLANK]]];
  }

  private assignment({ target, reads, value, operator }: Value & { kind: "assign" }): Term {
    const [place, assigned] = [this.value(target), this.value(value)];
    if (typeof place !== "object") return all([place, assigned]);
    if (place[0] === "local") {
      const operand: Term = value === NOTHING ? ["constant", 1] : assigned;
      return ["set", place[1], reads > 0 ? arithmetic(operator, [place, operand]) : assigned];
    }
    if (place[0] === "item" && target.kind === "element")
      return ["store", place[1], place[2], assigned, target.field.type, this.lines.span(target.range!), reads > 0];
    if (place[0] !== "get") return all([place, assigned]);
    const [, field, object, at] = place;
    if (field.isVolatile) this.syncFlags |= SyncFlag.atomic;
    const handle = field.isStatic && handleIn(field, value);
    if (handle) this.handles.push(handle);
    return [reads > 0 ? "update" : "put", field, object, assigned, at];
  }

  private callee(callee: Callee | undefined): Callee | undefined {
    if (callee?.role === "order" && HANDLE_TYPES.test(callee.classId)) this.syncFlags |= SyncFlag.atomic;
    else if (callee?.role) this.syncFlags |= SYNC_FLAGS[callee.role] ?? 0;
    else if (callee && givesThreadNumber(callee)) this.syncFlags |= SyncFlag.numbersThreads;
    return callee;
  }

  private call({ callee, receiver, args, creates, runsFunctions, at }: CallValue): Term {
    if (creates) {
      const outers = receiver.kind === "other" ? receiver.parts.map(this.value) : [];
      return ["new", this.callee(callee), outers.find(Boolean) ?? BLANK, args.map(this.value), creates];
    }
    if (callee?.role === "lock" || callee?.role === "unlock") this.lockCalls.push({ role: callee.role, at });
    const span = this.spanOf(at, callee?.name);
    return ["call", this.callee(callee), this.value(receiver), args.map(this.value), span, runsFunctions];
  }
}
