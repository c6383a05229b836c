/** Helpers for reducers, which get what a grammar rule matched: tokens and finished nodes, in source order. */
import type { Range } from "./ast";
import { Token } from "./token";

export type Parts = unknown[];

export function isToken(part: unknown, kind: string): part is Token {
  return part instanceof Token && part.kind === kind;
}

/** The parts that aren't tokens. The grammar rule says what type they have. */
export function nodes<T>(parts: Parts): T[] {
  return parts.filter((part) => !(part instanceof Token)) as T[];
}

/** The parts after the first token of a kind. */
export function after(parts: Parts, kind: string): Parts {
  const index = parts.findIndex((part) => isToken(part, kind));
  return index < 0 ? [] : parts.slice(index + 1);
}

export function spanning(parts: Parts): Range {
  return { start: (parts[0] as Range).start, end: (parts.findLast((part) => typeof part === "object") as Range).end };
}
