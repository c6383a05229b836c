/** What a rule is: a pure function from the whole program to what it has to say. */
import type { Finding, Location, RuleName } from "../protocol/findings";
import type { Span } from "../protocol/report";
import type { RuleContext } from "./context";

export interface Rule {
  name: RuleName;
  /** Its advice changes what a field holds, so it competes with other such rules for that field. */
  changesStorage?: true;
  find(context: RuleContext): Advice[];
}

/** A finding before the text has had a say: that may suppress it, and turns its remedy into edits or an obstacle. */
export interface Advice extends Omit<Finding, "rule" | "fix"> {
  remedy?: Remedy;
}

export interface RankedAdvice extends Advice {
  rule: RuleName;
}

/** A change that the rule has shown to be safe. `refactor/` writes it, where the text allows. */
export type Remedy = HoldInLocal | AddVolatile | PublishLast | FieldRemedy | StaticClass;

/** Every access to the finding's field, by the place of its name. An initialiser's is the declaration. */
export interface FieldSites {
  reads: Location[];
  writes: Location[];
  /** Accesses to other fields of that name, in the same package. */
  namesakes: Location[];
}

export type FieldRemedy = FieldSites &
  (
    | { kind: "create-on-first-use" }
    | { kind: "share-empty-array" }
    | { kind: "first-capacity"; capacity: number }
    | { kind: "replace-linked-list"; by: "ArrayList" | "ArrayDeque"; capacity?: number }
    | { kind: "volatile-field"; primitive?: string }
    | { kind: "primitive-field"; primitive: string }
  );

export interface StaticClass {
  kind: "static-class";
  /** Each `new` of the class. */
  creations: Location[];
}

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
