/** Joins the frames of a method and its callees into one graph. */
import { type AccessEvent, type Branch, type CallEvent, ELEMENT } from "../../flow/graph";
import { placesIn, reversePostorder } from "../../flow/order";
import { BOXES } from "../../jdk/classes";
import { shortClassName } from "../../present/notation";
import type { Access, Call, Span } from "../../protocol/report";
import { addEdge, addTo, type Edges, loopHeaders } from "../../odds/markov";
import { RARE } from "../../odds/odds";
import type { MethodSummary } from "../../index/summary";
import { isShown } from "./effects";
import { type Frame, type Known, type Outcome, trace } from "./frame";
import { Sections } from "./locks";
import { isModel } from "./models";
import { threadingOf, type Ways } from "./results";
import type { World } from "./targets";

export interface Load {
  access: Access;
  /** The earlier loads whose result may be its object. */
  loadedBy: Load[];
  /** Its object may also come from elsewhere. */
  hasOtherSource: boolean;
}

export interface Piece extends Edges {
  loads: Load[];
  /** What to blame for its choice. Inside a callee, that is the method's own call that leads there. */
  branch?: Branch;
  /** The index of the call that is left out here. */
  gap?: number;
  isLoopTest?: boolean;
}

/** In reverse postorder, from the entry to the exit. */
export interface Spliced {
  pieces: Piece[];
  calls: Call[];
}

interface Placed {
  entry: number;
  exit: number;
  /** Where it goes on when it returns, weighted by how often it is entered from there. */
  continuations: Map<number, number>;
  loads: Map<number, Load>;
}

interface At {
  piece: number;
  call?: number;
  blamed?: Branch;
  visits: number;
  lock?: number;
}

const spanOf = ({ line, column, length }: Span): Span => ({ line, column, length });

/** It only hands out a view or an iterator. */
function isSilentModel(world: World, outcome: Outcome): boolean {
  if (outcome.kind !== "follow" || !isModel(outcome.frame.method)) return false;
  const { method, outcomes } = outcome.frame;
  return (
    !method.events.some((event) => isShown(world, event)) &&
    [...outcomes.values()].flat().every((each) => isSilentModel(world, each))
  );
}

const EXIT = 1;
/** However often recursion is expected, a frame returns to its real caller at least this often. */
const MIN_OUTER_RETURN = 0.25;

export function splice(world: World, root: Frame): Spliced {
  const pieces: Piece[] = [];
  const calls: Call[] = [];
  const callIndexes = new Map<Outcome, number>();
  const placed = new Map<Frame, Placed>();
  const sections = new Sections();
  const newPiece = (): number =>
    pieces.push({ next: [], p: [], loads: [], branch: undefined, gap: undefined, isLoopTest: false }) - 1;

  /** `ways` lead on from a return of a constant, where the caller tests the result at once. */
  function place(frame: Frame, at: Omit<At, "piece" | "visits">, after: number, ways?: Ways): number {
    const { nodes, method } = frame;
    const { call, blamed } = at;
    const starts = nodes.map(({ visits }, index) => (visits > 0 || index === nodes.length - 1 ? newPiece() : -1));
    const loads = placed.get(frame)?.loads ?? new Map<number, Load>();
    const own: Placed = { entry: starts[0], exit: starts[nodes.length - 1], continuations: new Map(), loads };
    placed.set(frame, own);
    const site = isModel(method) ? calls[call!] : undefined;
    const lockAt = (event: number): number | undefined =>
      sections.at(frame, method.events[event], call === undefined ? undefined : calls[call].lock);
    nodes.forEach((node, index) => {
      let piece = starts[index];
      if (piece < 0) return;
      let { p } = node;
      for (const event of node.events) {
        const outcomes = frame.outcomes.get(event)?.filter((outcome) => !isSilentModel(world, outcome));
        if (outcomes?.length) {
          const threading = threadingOf(world, frame, node, event, starts);
          const place = { piece, call, blamed, visits: node.visits, lock: lockAt(event) };
          piece = placeCall(frame, event, outcomes, place, threading?.ways);
          p = threading?.p ?? p;
        } else if (isShown(world, method.events[event]))
          pieces[piece].loads.push(loadOf(own, event, method, call, lockAt(event), site));
      }
      pieces[piece].branch = node.branch && (blamed ?? node.branch);
      pieces[piece].isLoopTest = node.branch?.kind === "loop";
      const way = node.result && !frame.isReentered ? ways?.[node.result] : undefined;
      node.next.forEach(
        (to, edge) => starts[to] >= 0 && addEdge(pieces[piece], way ?? (node.aborts ? EXIT : starts[to]), p[edge]),
      );
    });
    const inner = [...own.continuations.values()].reduce((a, b) => a + b, 0);
    const innerShare = Math.min(1 - MIN_OUTER_RETURN, inner / (1 + inner));
    for (const [to, weight] of own.continuations) addEdge(pieces[own.exit], to, (innerShare * weight) / inner);
    addEdge(pieces[own.exit], after, 1 - innerShare);
    if (inner > 0) pieces[own.exit].branch = blamed;
    return own.entry;
  }

  /** Returns the piece in which the caller goes on. */
  function placeCall(frame: Frame, index: number, outcomes: Outcome[], at: At, ways?: Ways): number {
    // What a model does is all told of the call that leads into it.
    const inModel = isModel(frame.method) ? calls[at.call!] : undefined;
    const own = frame.method.events[index] as CallEvent;
    const event = inModel ? { ...own, ...spanOf(inModel) } : own;
    const { line, column, length } = event;
    const blamed = at.blamed ?? { line, column, length, kind: "call", text: callText(event) };
    const after = newPiece();
    let rest = 1;
    for (const outcome of outcomes) {
      const known = outcome.kind === "gap" ? undefined : placed.get(outcome.frame);
      let to: number;
      if (outcome.kind === "reenter" && known) {
        addTo(known.continuations, after, Math.max(RARE, (frame.runs * at.visits * outcome.p) / outcome.frame.runs));
        to = known.entry;
      } else if (inModel && outcome.kind === "follow" && isModel(outcome.frame.method))
        to = place(outcome.frame, { ...at, blamed }, after, ways);
      else {
        const file = at.call === undefined ? root.method.heading.file : calls[at.call].target!.file;
        if (!callIndexes.has(outcome)) callIndexes.set(outcome, calls.push(describeCall(event, outcome, at, file)) - 1);
        const call = callIndexes.get(outcome)!;
        if (outcome.kind === "gap") {
          pieces[(to = newPiece())].gap = call;
          addEdge(pieces[to], after, 1);
        } else to = place(outcome.frame, { call, blamed }, after, ways);
      }
      // A recursive call may return at once, so that recursion always has an end.
      const p = outcome.kind === "reenter" ? outcome.p * (1 - RARE) : outcome.p;
      addEdge(pieces[at.piece], to, p);
      rest -= p;
    }
    if (rest > 1e-9) addEdge(pieces[at.piece], after, rest);
    if (pieces[at.piece].next.length > 1) pieces[at.piece].branch = blamed;
    return after;
  }

  const [entry] = [newPiece(), newPiece()];
  addEdge(pieces[entry], place(root, {}, EXIT), 1);
  for (const [frame, { loads }] of placed) for (const [event, load] of loads) link(load, frame, event, placed);
  return { pieces: withEscapes(inOrder(pieces)), calls };
}

function loadOf(
  { loads }: Placed,
  index: number,
  method: MethodSummary,
  call?: number,
  lock?: number,
  site?: Span,
): Load {
  if (!loads.has(index)) {
    const event = method.events[index] as AccessEvent;
    const { kind: op, field, isIndirect } = event;
    const { line, column, length } = site ?? event;
    const access: Access = {
      op,
      kind: field.isStatic ? "static" : field.name === ELEMENT ? "element" : undefined,
      library: !!site || (isIndirect && BOXES.has(field.class)) || undefined,
      handled: (isIndirect && !BOXES.has(field.class)) || undefined,
      class: field.class,
      field: field.name,
      type: field.type,
      line,
      column,
      length,
      through: "other",
      call,
      volatile: field.isVolatile || undefined,
      lock,
    };
    loads.set(index, { access, loadedBy: [], hasOtherSource: false });
  }
  return loads.get(index)!;
}

function link(load: Load, frame: Frame, event: number, placed: Map<Frame, Placed>): void {
  const seen = new Set<AccessEvent>();
  // Where a chain leaves out elements and statics, an element still depends on the load of its array.
  const holdersOf = (user: Frame, index: number): Known[] =>
    trace(user, (user.method.events[index] as AccessEvent).object).flatMap((each): Known | Known[] => {
      if (each.kind !== "loaded" || placed.get(each.frame)?.loads.has(each.event))
        return each.kind === "constant" ? [] : each;
      const source = each.frame.method.events[each.event] as AccessEvent;
      const isNew = source.field.name === ELEMENT && !seen.has(source) && seen.add(source);
      return [...(isNew ? holdersOf(each.frame, each.event) : []), { kind: "other", frame: each.frame }];
    });
  const known = holdersOf(frame, event);
  for (const each of known) {
    const source = each.kind === "loaded" && placed.get(each.frame)?.loads.get(each.event);
    if (source) load.loadedBy.push(source);
    else load.hasOtherSource = true;
  }
  const kind = known[0]?.kind;
  if (known.some((each) => each.kind === "loaded")) load.access.through = "access";
  else if ((kind === "this" || kind === "parameter") && known.every((each) => each.kind === kind))
    load.access.through = kind;
}

export function callText({ name, isImplicit, callee }: CallEvent): string {
  if (name !== "<init>") return `${name}(…)`;
  if (isImplicit) return "super(…)";
  return callee ? `new ${shortClassName(callee.classId.split("@")[0])}(…)` : "new …(…)";
}

function describeCall(
  event: CallEvent,
  outcome: Outcome,
  { call: parent, lock }: { call?: number; lock?: number },
  file: string,
): Call {
  const { line, column, length } = event;
  const method = outcome.kind === "gap" ? outcome.method : outcome.frame.method;
  const heading = method?.heading;
  const library = (method && isModel(method)) || undefined;
  const span = heading && (heading.nameSpan ?? { line: heading.line, column: heading.regions[0].column, length: 0 });
  const target =
    heading &&
    span &&
    (library
      ? { label: `${shortClassName(heading.class)}.${event.callee?.name ?? event.name}`, file, line, column, length }
      : { label: heading.label, file: heading.file, ...span });
  return {
    text: callText(event),
    line,
    column,
    length,
    parent,
    p: outcome.p,
    target,
    gap: outcome.kind === "gap" ? outcome.reason : undefined,
    library,
    core: outcome.kind === "follow" ? outcome.frame.isCore : undefined,
    after: undefined,
    lock,
  };
}

function inOrder(pieces: Piece[]): Piece[] {
  const order = reversePostorder((piece) => pieces[piece].next, EXIT);
  const places = placesIn(order);
  return order.map((piece) => {
    const { next } = pieces[piece];
    for (let at = 0; at < next.length; at++) next[at] = places[next[at]];
    return pieces[piece];
  });
}

/** Gives an escape to each loop that a constant argument has left with no way out. */
function withEscapes(pieces: Piece[]): Piece[] {
  const exit = pieces.length - 1;
  const canExit = pieces.map((_, piece) => piece === exit);
  for (let isGrowing = true; isGrowing;) {
    isGrowing = false;
    for (let piece = exit - 1; piece >= 0; piece--)
      if (!canExit[piece] && pieces[piece].next.some((to) => canExit[to])) isGrowing = canExit[piece] = true;
  }
  if (!canExit.includes(false)) return pieces;
  const isHeader = loopHeaders(pieces);
  pieces.forEach((piece, index) => {
    if (canExit[index] || (piece.next.length > 0 && !isHeader[index])) return;
    piece.p = piece.p.map((p) => p * (1 - RARE));
    addEdge(piece, exit, piece.next.length > 0 ? RARE : 1);
  });
  return pieces;
}
