/** Each javac numbers lambdas in its own way, so they are matched by enclosing method, relative lines, calls and order. */
import { group } from "d3-array";
import type { CallsOf, SourceMethod } from "./match";
import type { RecordedMethod } from "./recording";

/** `lambda$get$0`; `lambda$get$1a2b3c$1` if it is serializable; `lambda$0` from the Eclipse compiler. */
const LAMBDA_NAME = /^lambda\$(?:(.+?)\$(?:[0-9a-f]{5,8}\$)?)?(\d+)$/;
/** What javac 8 puts for the method around a nested lambda. */
const UNNAMED = "null";
const MAX_SHIFTS_TRIED = 8;

interface Body {
  method: RecordedMethod;
  /** The first and last line of its events. Absent if it has none, or no line table. */
  lines?: [number, number];
}

const enclosingName = ({ name }: { name: string }): string => LAMBDA_NAME.exec(name)?.[1] ?? UNNAMED;
const numberOf = ({ name }: { name: string }): number => Number(LAMBDA_NAME.exec(name)?.[2] ?? 0);
const byNumber = (a: { name: string }, b: { name: string }): number => numberOf(a) - numberOf(b);

function bodyOf(method: RecordedMethod): Body {
  const lines = method.events.map(({ line }) => line).filter((line) => line > 0);
  return lines.length > 0 ? { method, lines: [Math.min(...lines), Math.max(...lines)] } : { method };
}

/** Both lists are of one class. */
export function matchLambdas<M extends SourceMethod>(
  compiled: RecordedMethod[],
  lambdas: M[],
  callsOf: CallsOf<M>,
): Map<M, RecordedMethod> {
  const matches = new Map<M, RecordedMethod>();
  if (lambdas.length === 0) return matches;
  const bodies = compiled
    .filter(({ name }) => LAMBDA_NAME.test(name))
    .sort(byNumber)
    .map(bodyOf);
  const bodiesByName = group(bodies, ({ method }) => enclosingName(method));
  const inOrder = lambdas.toSorted((a, b) => a.line - b.line || byNumber(a, b));
  const match = (name: string, namesakes: M[]): void => {
    for (const [lambda, { method }] of matchGroup(bodiesByName.get(name) ?? [], namesakes, callsOf))
      matches.set(lambda, method);
  };
  for (const [name, namesakes] of group(inOrder, enclosingName)) match(name, namesakes);
  match(
    UNNAMED,
    inOrder.filter((lambda) => !matches.has(lambda)),
  );
  return matches;
}

function matchGroup<M extends SourceMethod>(bodies: Body[], lambdas: M[], callsOf: CallsOf<M>): Map<M, Body> {
  let best = assign(bodies, lambdas, 0, callsOf);
  if (best.size === Math.min(bodies.length, lambdas.length)) return best;
  for (const shift of likelyShifts(bodies, lambdas)) {
    const shifted = assign(bodies, lambdas, shift, callsOf);
    if (shifted.size > best.size) best = shifted;
  }
  // Lines added between two lambdas move them by different amounts. Their order still holds.
  const taken = new Set(best.values());
  const spareBodies = bodies.filter((body) => !taken.has(body));
  const spareLambdas = lambdas.filter((lambda) => !best.has(lambda));
  if (spareBodies.length !== spareLambdas.length) return best;
  spareLambdas.forEach((lambda, index) => {
    if (hasParametersOf(spareBodies[index], lambda)) best.set(lambda, spareBodies[index]);
  });
  return best;
}

/** How far the lambdas may have moved since the run: the distances that most pairs agree on. */
function likelyShifts(bodies: Body[], lambdas: SourceMethod[]): number[] {
  const shifts = bodies.flatMap(({ lines }) =>
    lines ? lambdas.flatMap(({ line, endLine }) => shiftsInto(lines, line, endLine)) : [],
  );
  return [...group(shifts, (shift) => shift)]
    .sort(([a, votesForA], [b, votesForB]) => votesForB.length - votesForA.length || Math.abs(a) - Math.abs(b))
    .slice(0, MAX_SHIFTS_TRIED)
    .map(([shift]) => shift);
}

function shiftsInto([first, last]: [number, number], line: number, endLine: number): number[] {
  return Array.from({ length: endLine - line - (last - first) + 1 }, (_, offset) => line - first + offset);
}

/** Captured values come before a lambda's own parameters. */
function hasParametersOf({ method }: Body, { parameters }: SourceMethod): boolean {
  const captured = method.parameters.length - parameters.length;
  return captured >= 0 && parameters.every((type, index) => type === method.parameters[captured + index]);
}

/** Pairs each body with the tightest lambda around its lines, surest pairs first. */
function assign<M extends SourceMethod>(
  bodies: Body[],
  lambdas: M[],
  shift: number,
  callsOf: CallsOf<M>,
): Map<M, Body> {
  const candidates = bodies.flatMap((body) =>
    lambdas.flatMap((lambda) => {
      const { lines, method } = body;
      if (method.parameters.length < lambda.parameters.length) return [];
      if (lines && (lines[0] + shift < lambda.line || lines[1] + shift > lambda.endLine)) return [];
      // An inferred parameter type may be unknown, so a difference in types only counts against a pair.
      const penalty = (lines ? 0 : 2) + (hasParametersOf(body, lambda) ? 0 : 1);
      // Of two that nest on one line, older compilers number the inner one first, and newer ones the outer.
      const calls = callsOf(lambda);
      const common = method.events.filter((event) => event.kind === "call" && calls.includes(event.name)).length;
      return [{ body, lambda, penalty, common, height: lines ? lambda.endLine - lambda.line : 0 }];
    }),
  );
  const pairs = new Map<M, Body>();
  const taken = new Set<Body>();
  // The sort is stable, so equals pair up in order.
  for (const { body, lambda } of candidates.sort(
    (a, b) => a.penalty - b.penalty || a.height - b.height || b.common - a.common,
  )) {
    if (pairs.has(lambda) || taken.has(body)) continue;
    pairs.set(lambda, body);
    taken.add(body);
  }
  return pairs;
}
