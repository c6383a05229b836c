/** Walks sketches once, in order, and notes each access with its object, locks, branches and loops. */
import { ELEMENT } from "../flow/graph";
import { BLANK, localsIn, type Term, type TermOf } from "../flow/sketch/terms";
import type { MethodSummary } from "../index/summary";
import { walkCall, walkCreation } from "./calls";
import { cellAt, cellOf, nextIndex, noteCellWrite } from "./cells";
import { dependingOn, either, followsFrom, localOf } from "./data";
import { Executors } from "./executors";
import { HeapObject, OUTER } from "./heap";
import { calculate, generalize } from "./indexes";
import { noteChange, noteRead, noteWrite } from "./publications";
import type { Sketches } from "./sketches";
import {
  type Branch,
  type Choice,
  type Datum,
  type Fence,
  type Frame,
  type Loop,
  loopsOf,
  readsDeciding,
  type Site,
  type Trace,
  UNKNOWN,
  type Use,
  type Variable,
} from "./trace";

/** The calls and accesses in one trace, past which its calls are not followed. */
const THREAD_BUDGET = 1000;
const ENTRY_BUDGET = 120;
const CAPTURED = "val$";
/** What an entry is called with. */
const ARGUMENT: Datum = { reads: [] };

/** What changes as one thread goes along. */
export interface Position {
  trace: Trace;
  locks: readonly HeapObject[];
  branch: Branch | undefined;
  loop: Loop | undefined;
  frame?: Frame;
  /** It is a thread or starts one, so any call may lead to what they share. */
  nearThreads: boolean;
}

export class Walker {
  readonly statics = new HeapObject();
  readonly traces: Trace[] = [];
  readonly executors = new Executors();
  at!: Position;
  step = 0;
  /** How many traces have been started for each method. */
  readonly started = new Map<MethodSummary, number>();
  /** How many more calls and accesses the current trace may take before its calls are no longer followed. */
  budget = 0;
  /** The methods that the current entry has reached. */
  reached = new Set<MethodSummary>();
  /** Control has left the statements at hand. */
  private hasLeft = false;
  /** The reads that have been compared with `null`, in order. */
  private readonly nullTests: Use[] = [];

  constructor(
    readonly sketches: Sketches,
    /** The methods that start a thread, or lead to one that does. */
    readonly starters: ReadonlySet<MethodSummary>,
    /** Those in and around the scenario's class that have a sync flag or lead to one. If it starts threads, all its own. */
    readonly leading: ReadonlySet<MethodSummary>,
  ) {}

  /** Runs code as a trace of its own. */
  inTrace(trace: Trace, run: () => void): void {
    const resume = [this.at, this.budget] as const;
    this.traces.push(trace);
    this.at = { trace, locks: [], branch: undefined, loop: undefined, nearThreads: !!trace.start };
    this.budget = trace.start ? THREAD_BUDGET : ENTRY_BUDGET;
    run();
    [this.at, this.budget] = resume;
  }

  /** An object of which nothing is known yet. */
  newObject(): HeapObject {
    return new HeapObject({ trace: this.at.trace, loop: this.at.loop });
  }

  run(method: MethodSummary, self: HeapObject | undefined, args: Datum[], caller?: Frame, creator?: Frame): Datum {
    const [parameters, body] = this.sketches.codeOf(method);
    const locals = new Map(parameters.map((name, index) => [name, this.named(args[index] ?? ARGUMENT)]));
    const { branch, frame: outer } = this.at;
    const depth = (caller?.depth ?? 0) + 1;
    const frame: Frame = { method, self, locals, creator, caller, branch, depth, results: [] };
    this.reached.add(method);
    if (this.starters.has(method)) this.approachThreads();
    this.at.frame = frame;
    this.block(body, frame);
    this.at.frame = outer;
    return either(frame.results, dependingOn(frame.results));
  }

  approachThreads(): void {
    if (!this.at.nearThreads) [this.at.nearThreads, this.budget] = [true, THREAD_BUDGET];
  }

  fence(kind: Fence["kind"] = "both"): void {
    const { trace, branch, loop } = this.at;
    const fence = { kind, step: this.step++, branch };
    for (const { fences } of [trace, ...loopsOf(loop)]) fences.push(fence);
  }

  markLoops(mark: "spins" | "isSlow" | "works" | "walks"): void {
    for (let { loop } = this.at; loop; loop = loop.outer) loop[mark] = true;
  }

  noteCreation(): void {
    for (const loop of loopsOf(this.at.loop)) loop.creations++;
  }

  /** A write has a `stored` value. */
  access(variable: Variable, object: HeapObject, site: Site, isAtomic: boolean, stored?: Datum): Use {
    if (isAtomic) {
      this.fence(stored ? "release" : "acquire");
      // The access is the fence, so they have one step.
      this.step--;
    }
    if (stored) this.markLoops("works");
    const use = this.newUse(variable, object, site, isAtomic, stored);
    const { trace, loop } = use;
    this.budget--;
    trace.uses.push(use);
    for (const each of loopsOf(loop)) {
      each.uses.push(use);
      if (use.advances) each.counters.add(variable);
    }
    return use;
  }

  /** An access at this point, which is not yet part of the trace. */
  newUse(variable: Variable, object: HeapObject, site: Site, isAtomic: boolean, stored?: Datum): Use {
    const { trace, locks, branch, loop } = this.at;
    const { method, line, column, length } = site;
    return {
      method,
      line,
      column,
      length,
      variable,
      object,
      isWrite: stored !== undefined,
      isAtomic,
      isInitial: variable.isStatic ? method.heading.kind === "initializer" : object.isUnderConstruction,
      trace,
      step: this.step++,
      fences: trace.fences.length,
      locks,
      branch,
      loop,
      stored,
      wasFilled: stored?.object?.isFilled,
      advances: stored && followsFrom(stored, variable, object),
    };
  }

  /** Anything in the object may be read here. */
  touch(object: HeapObject | undefined): void {
    const { trace, locks, branch } = this.at;
    if (object?.identity.holder) trace.touches.push({ object, trace, locks, branch, step: this.step });
  }

  /** Runs code as the body of a loop. */
  repeat(frame: Frame | undefined, body: (loop: Loop) => void): void {
    const { loop: outer, branch } = this.at;
    const marks = { spins: false, isSlow: false, works: false, walks: false };
    const notes = { exits: [], uses: [], fences: [], leaves: [], counters: new Set<string>(), creations: 0 };
    body((this.at.loop = { outer, branch, frame, ...notes, ...marks }));
    [this.at.loop, this.at.branch, this.hasLeft] = [outer, branch, false];
  }

  evaluate(term: Term, frame: Frame): Datum {
    if (term === BLANK || this.hasLeft) return UNKNOWN;
    if (term === "this") return { object: frame.self, reads: UNKNOWN.reads };
    if (term === "static") return { object: this.statics, reads: UNKNOWN.reads };
    if (term === "next") return { reads: UNKNOWN.reads, index: nextIndex(this) };
    if (term === "throw") for (const { leaves } of loopsOf(this.at.loop)) leaves.push(this.at.branch);
    if (typeof term === "string") return this.leave(term === "break" ? [...loopsOf(this.at.loop)].slice(0, 1) : []);
    switch (term[0]) {
      case "constant":
        return { reads: UNKNOWN.reads, constant: term[1] === 1 ? "one" : "other", index: term[1] };
      case "class":
        return { object: Object.assign(this.statics.at(term[1]), { label: "its class" }), reads: UNKNOWN.reads };
      case "local":
        return localOf(frame, term[1]);
      case "set": {
        const value = this.named(this.evaluate(term[2], frame));
        const old = frame.locals.get(term[1])?.object;
        if (old && old === (value.source ?? value.reads[0])?.object) this.markLoops("walks");
        if (this.at.loop && localsIn(term[2]).includes(term[1]))
          for (const { counters } of loopsOf(this.at.loop)) counters.add(term[1]);
        frame.locals.set(term[1], value);
        if (value.object && !term[1].startsWith("#")) value.object.variableName ??= term[1];
        return value;
      }
      case "get":
        return this.get(term, frame);
      case "put":
      case "update":
        return this.put(term, frame);
      case "item": {
        const [array, { index }] = this.evaluateAll([term[1], term[2]], frame);
        this.markLoops("works");
        this.touch(array.object);
        return { object: array.object?.at(ELEMENT), reads: UNKNOWN.reads, cell: cellAt(array.object, index) };
      }
      case "store":
        return this.store(term, frame);
      case "array":
        this.noteCreation();
        return dependingOn(this.evaluateAll(term[1], frame));
      case "+":
      case "-":
      case "*":
      case "<<":
      case "%":
      case "&": {
        const [left, right] = this.evaluateAll([term[1], term[2]], frame);
        return { ...dependingOn([left, right]), index: calculate(term[0], left.index, right.index) };
      }
      case "call":
        return walkCall(this, term, frame);
      case "new":
        return walkCreation(this, term, frame);
      case "lambda":
        return this.function({ kind: "lambda", method: frame.method.unit.methodAt(term[1]), frame });
      case "reference": {
        const [, callee] = term;
        const receiver = this.evaluate(term[2], frame).object;
        return callee ? this.function({ kind: "reference", callee, receiver }) : UNKNOWN;
      }
      case "all":
        return dependingOn(this.evaluateAll(term[1], frame));
      case "null": {
        const value = this.evaluate(term[1], frame);
        this.nullTests.push(...value.reads);
        return value;
      }
      case "choose":
        return this.choose(term[1], term[2], frame);
      case "loop":
        this.repeat(frame, (loop) => {
          generalize(term, frame, { trace: this.at.trace, loop });
          loop.exits.push(...this.test(term[1], frame).reads);
          this.evaluate(term[2], frame);
        });
        generalize(term, frame);
        return UNKNOWN;
      case "block":
        return this.block(term[1], frame);
      case "return":
        frame.results.push(this.evaluate(term[1], frame));
        if (!frame.caller || (!frame.method.isPrivate && frame.self === frame.caller.self))
          this.touch(frame.results.at(-1)!.object);
        return this.leave([...loopsOf(this.at.loop)].filter((loop) => loop.frame === frame));
      case "try":
        return this.attempt(term, frame);
      case "monitor":
        return this.monitor(term[1], term[2], frame);
    }
  }

  evaluateAll(terms: Term[], frame: Frame): Datum[] {
    return terms.map((term) => this.evaluate(term, frame));
  }

  private test(term: Term, frame: Frame): Datum {
    const { isTesting } = frame;
    frame.isTesting = true;
    const value = this.evaluate(term, frame);
    frame.isTesting = isTesting;
    for (const read of value.reads) read.isTested = true;
    return value;
  }

  private function(task: HeapObject["task"]): Datum {
    this.noteCreation();
    return { object: Object.assign(this.newObject(), { task }), reads: UNKNOWN.reads };
  }

  /** A local's value stays the same object, even if it is not known which. */
  private named(value: Datum): Datum {
    return value.object || value.constant
      ? value
      : { ...value, object: Object.assign(this.newObject(), { isResult: value !== ARGUMENT }) };
  }

  private leave(loops: Loop[]): Datum {
    for (const loop of loops) {
      loop.exits.push(...readsDeciding(this.at.branch, loop.branch));
      loop.leaves.push(this.at.branch);
    }
    this.hasLeft = true;
    return UNKNOWN;
  }

  private block(body: Term, frame: Frame): Datum {
    const { branch } = this.at;
    this.evaluate(body, frame);
    [this.at.branch, this.hasLeft] = [branch, false];
    return UNKNOWN;
  }

  private get([, field, target, at]: TermOf<"get">, frame: Frame): Datum {
    const { method } = frame;
    const variable = this.sketches.variable(field);
    const { name, key, isFinal, isStatic, isVolatile } = variable;
    const { object = this.newObject() } = this.evaluate(target, frame);
    if (isFinal && name.startsWith(OUTER)) return { object: object.load(OUTER), reads: UNKNOWN.reads };
    if (isFinal && object.creator && name.startsWith(CAPTURED))
      return localOf(object.creator, name.slice(CAPTURED.length));
    const loaded = object.load(key);
    loaded.label ??= name;
    loaded.field ??= variable;
    if (isStatic) loaded.handleOf = this.sketches.handleIn(variable);
    if (isStatic && isFinal) return { object: loaded, reads: UNKNOWN.reads };
    const use = this.access(variable, object, { method, ...at }, isVolatile);
    frame.site = frame.origin = use;
    noteRead(use, frame);
    const value = isFinal ? { object: loaded, reads: UNKNOWN.reads, source: use } : { object: loaded, reads: [use] };
    const given = object.given?.get(key);
    return given && this.sketches.isSetOnce(variable) ? { ...value, ...given } : value;
  }

  private store([, arrayTerm, indexTerm, valueTerm, type, at, isUpdate]: TermOf<"store">, frame: Frame): Datum {
    frame.origin = undefined;
    const [{ object: array }, { index }, value] = this.evaluateAll([arrayTerm, indexTerm, valueTerm], frame);
    this.markLoops("works");
    if (array) array.isFilled = true;
    noteChange(this, array, frame, {});
    if (value.object) array?.store(ELEMENT, value.object);
    const how = { type, stored: isUpdate ? UNKNOWN : value, advances: isUpdate };
    noteCellWrite(this, cellAt(array, index), { method: frame.method, ...at }, how);
    return isUpdate ? { ...value, index: undefined } : value;
  }

  private put([kind, field, target, assigned, at]: TermOf<"put" | "update">, frame: Frame): Datum {
    const { method } = frame;
    const variable = this.sketches.variable(field);
    const site = { method, ...at };
    const holder = this.evaluate(target, frame);
    const { object = this.newObject() } = holder;
    const old = kind === "update" && { reads: [this.access(variable, object, site, variable.isVolatile)] };
    const operand = this.evaluate(assigned, frame);
    const value = old ? dependingOn([old, operand]) : operand;
    const write = variable.isFinal ? undefined : this.access(variable, object, site, variable.isVolatile, value);
    if (variable.isReference && value.object) {
      object.store(variable.key, value.object);
      this.executors.noteStore(variable, value.object);
    }
    if (object.isUnderConstruction) object.give(variable.key, value);
    else if (write) noteCellWrite(this, cellOf(this, holder), site, write);
    frame.site = frame.origin = site;
    if (write) noteWrite(this, write, frame);
    return value;
  }

  /** Where only one arm goes on, what follows belongs to that arm. */
  private choose(test: Term, arms: Term[], frame: Frame): Datum {
    const before = this.nullTests.length;
    const tested = this.test(test, frame);
    const { branch: outer, locks } = this.at;
    const [{ reads }, nullTests] = [tested, this.nullTests.slice(before)];
    const choice = { step: this.step++, arms: arms.length, test, reads, nullTests, isInTest: frame.isTesting };
    const values: Datum[] = [];
    const onward: Pick<Position, "branch" | "locks">[] = [];
    arms.forEach((term, arm) => {
      [this.at.branch, this.at.locks, this.hasLeft] = [{ choice, arm, outer }, locks, false];
      values.push(this.evaluate(term, frame));
      if (!this.hasLeft) onward.push({ branch: this.at.branch, locks: this.at.locks });
    });
    this.hasLeft = onward.length === 0 && arms.length > 0;
    this.at.branch = onward.length === 1 ? onward[0].branch : outer;
    // A lock that one arm takes or gives up is taken or given up: the other arm is that of a failed `tryLock`.
    this.at.locks = onward.find((each) => each.locks !== locks)?.locks ?? (this.hasLeft ? this.at.locks : locks);
    return either(values, dependingOn([tested, ...values]));
  }

  private attempt([, body, handlers, finalizer]: TermOf<"try">, frame: Frame): Datum {
    const { branch } = this.at;
    this.evaluate(body, frame);
    let { hasLeft } = this;
    const after = this.at.branch;
    for (const handler of handlers) {
      const { locks } = this.at;
      const choice: Choice = { step: this.step++, arms: 2, test: BLANK, reads: [], nullTests: [] };
      [this.at.branch, this.hasLeft] = [{ choice, arm: 0, outer: branch }, false];
      this.evaluate(handler, frame);
      this.at.locks = locks;
      hasLeft &&= this.hasLeft;
    }
    [this.at.branch, this.hasLeft] = [branch, false];
    this.evaluate(finalizer, frame);
    [this.at.branch, this.hasLeft] = [after, hasLeft || this.hasLeft];
    return UNKNOWN;
  }

  private monitor(lock: Term, body: Term, frame: Frame): Datum {
    const { object = this.newObject() } = this.evaluate(lock, frame);
    this.lock(object);
    this.evaluate(body, frame);
    this.unlock(object);
    return UNKNOWN;
  }

  lock(object: HeapObject): void {
    this.at.locks = [...this.at.locks, object];
    this.fence("acquire");
  }

  /** If it is not known which lock is meant, it is the last one taken. */
  unlock(object: HeapObject | undefined): void {
    const { locks } = this.at;
    this.at.locks = locks.toSpliced(object ? locks.lastIndexOf(object) : -1, 1);
    this.fence("release");
  }
}
