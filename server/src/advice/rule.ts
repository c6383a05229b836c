/** What a rule is: a pure function from the whole program to what it has to say. */
import type { Finding, Location, RuleName } from "../protocol/findings";
import type { Span } from "../protocol/report";
import type { RuleContext } from "./context";

export interface Rule {
  name: RuleName;
  find(context: RuleContext): Advice[];
}

/** A finding before its file's text has had a say: that may suppress it, and turns its remedy into edits. */
export interface Advice extends Omit<Finding, "rule" | "fix"> {
  remedy?: Remedy;
}

export interface RankedAdvice extends Advice {
  rule: RuleName;
}

/** A change that the rule has shown to be safe. `edits/` writes it, where the text allows. */
export type Remedy = HoldInLocal | AddVolatile | PublishLast;

export interface AddVolatile {
  kind: "add-volatile";
  /** Where the fields are declared. */
  names: Span[];
}

export interface PublishLast {
  /** Builds an object in a local, stores it last, and makes the field volatile. */
  kind: "publish-last";
  /** Where the field is declared. */
  name: Span;
  isVolatile: boolean;
  stores: EarlyStore[];
}

/** All of it is in one method. */
export interface EarlyStore {
  write: Span;
  /** What changes the object afterwards. */
  changes: Span[];
  /** The later reads of the field. */
  reads: Span[];
  /** What the write must stay in front of. */
  obstacles: Span[];
}

export interface HoldInLocal {
  /** Reads a final field of `this` once, at the start of the method. */
  kind: "hold-in-local";
  field: string;
  /** Each read of it in the method. */
  reads: Span[];
}

/** Leaves behind whatever else carries the span. */
export function locate(file: string, { line, column, length }: Span): Location {
  return { file, line, column, length };
}
