/**
 * Chains in little space, for the HTML report. A callee's steps recur in every caller, so each is stored once. Records
 * are stored by column, since like values side by side compress best.
 */
import type { Access, Call, ClassReport, MethodReport, Span, State } from "../protocol/report";

/** `null` stands for a property that is absent. */
export type Columns<Row> = { [Key in keyof Row]?: (Row[Key] | null)[] };

function toColumns<Row extends object>(rows: Row[]): Columns<Row> {
  const keys = new Set<keyof Row>();
  for (const row of rows) for (const key in row) keys.add(key);
  return Object.fromEntries([...keys].map((key) => [key, rows.map((row) => row[key] ?? null)])) as Columns<Row>;
}

function rowOf<Row>(columns: Columns<Row>, at: number): Row {
  const entries = Object.entries<unknown[]>(columns as Record<string, unknown[]>);
  return Object.fromEntries(
    entries.flatMap(([key, values]) => (values[at] === null ? [] : [[key, values[at]]])),
  ) as Row;
}

/** An access, a call or a call's target, at one place. */
interface Step extends Span {
  /** The number of all else that there is to say of it. */
  kind: number;
  /** The number of a call's target, among the steps. */
  target?: number;
}

export interface SharedSteps {
  kinds: object[];
  steps: Columns<Step>;
}

/** Each has an item for each state, or for each call. States and calls are named by their distance from that one. */
interface PackedMethod extends Omit<MethodReport, "states" | "calls"> {
  accessSteps: number[][];
  accessCalls: (number | null)[][];
  edges: number[][];
  odds: number[][];
  predictedOdds?: (number | null)[][];
  visits: number[];
  callSteps: number[];
  callOdds: number[];
  callParents: number[];
  callsAfter: (number | null)[];
}

export interface Chunk {
  classes: ClassReport[];
  methods: Columns<PackedMethod>;
}

const ROUNDING_ERROR = 1e-9;

/** To three decimals, or two digits of a tiny value. It cuts, since rounding twice could change a percentage. */
function shortened(value: number): number {
  if (value < 0.004) return Number(value.toPrecision(2));
  return Math.floor((value + ROUNDING_ERROR) * 1000) / 1000;
}

const withShortOdds = <Item extends { p: number }>(item: Item): Item => ({ ...item, p: shortened(item.p) });

/** Gives the same number for the same key. `add` stores what has a new one. */
function numberOf(numbers: Map<string, number>, key: string, add: () => void): number {
  if (!numbers.has(key)) {
    numbers.set(key, numbers.size);
    add();
  }
  return numbers.get(key)!;
}

export class ChainPacker {
  /** A large program has millions of steps, so they are never objects. */
  private readonly steps: Required<Columns<Step>> = { line: [], column: [], length: [], kind: [], target: [] };
  private readonly kinds: object[] = [];
  private readonly numbers = { kinds: new Map<string, number>(), steps: new Map<string, number>() };

  /** Of all chunks so far. */
  shared(): SharedSteps {
    return { kinds: this.kinds, steps: this.steps };
  }

  chunk(classes: ClassReport[], methods: MethodReport[]): Chunk {
    return { classes, methods: toColumns(methods.map((method) => this.pack(method))) };
  }

  private stepOf<Item extends Span & { target?: Span }>({ line, column, length, target, ...rest }: Item): number {
    const kind = numberOf(this.numbers.kinds, JSON.stringify(rest), () => this.kinds.push(rest));
    const step = { line, column, length, kind, target: target ? this.stepOf(target) : null };
    return numberOf(this.numbers.steps, Object.values(step).join(), () => {
      for (const key of Object.keys(step) as (keyof Step)[]) this.steps[key].push(step[key]);
    });
  }

  private pack({ states, calls, ...rest }: MethodReport): PackedMethod {
    const isMeasured = states.some(({ next }) => next.some(({ predicted }) => predicted !== undefined));
    return {
      ...rest,
      paths: rest.paths.map(withShortOdds),
      conditions: rest.conditions.map(withShortOdds),
      blame: rest.blame.map((each) => ({ ...each, cost: shortened(each.cost) })),
      accessSteps: states.map(({ accesses }) => accesses.map((each) => this.stepOf({ ...each, call: undefined }))),
      accessCalls: states.map(({ accesses }) => accesses.map(({ call }) => call ?? null)),
      edges: states.map(({ next }, from) => next.map(({ to }) => to - from)),
      odds: states.map(({ next }) => next.map(({ p }) => shortened(p))),
      predictedOdds: isMeasured
        ? states.map(({ next }) => next.map(({ predicted }) => (predicted === undefined ? null : shortened(predicted))))
        : undefined,
      visits: states.map(({ visits }) => shortened(visits)),
      callSteps: calls.map((call) => this.stepOf({ ...call, p: undefined, parent: undefined, after: undefined })),
      callOdds: calls.map(({ p }) => shortened(p)),
      callParents: calls.map(({ parent }, at) => at - (parent ?? at)),
      callsAfter: calls.map(({ after }) => after ?? null),
    };
  }
}

function unpackStep<Item extends Span>(shared: SharedSteps, number: number): Item {
  const { kind, target, ...span } = rowOf(shared.steps, number);
  return {
    ...shared.kinds[kind],
    ...span,
    target: target === undefined ? undefined : unpackStep(shared, target),
  } as Span as Item;
}

export function unpackMethod({ methods }: Chunk, at: number, shared: SharedSteps): MethodReport {
  const { accessSteps, accessCalls, edges, odds, predictedOdds, visits, ...others } = rowOf(methods, at);
  const { callSteps, callOdds, callParents, callsAfter, ...rest } = others;
  const states = accessSteps.map((steps, state): State => ({
    accesses: steps.map((step, at) => ({
      ...unpackStep<Access>(shared, step),
      call: accessCalls[state][at] ?? undefined,
    })),
    next: edges[state].map((distance, at) => ({
      to: state + distance,
      p: odds[state][at],
      predicted: predictedOdds?.[state][at] ?? undefined,
    })),
    visits: visits[state],
  }));
  const calls = callSteps.map((step, at): Call => ({
    ...unpackStep<Call>(shared, step),
    p: callOdds[at],
    parent: callParents[at] === 0 ? undefined : at - callParents[at],
    after: callsAfter[at] ?? undefined,
  }));
  return { ...rest, states, calls };
}
