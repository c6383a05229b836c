/** What an analysis yields. `analyze --format json` prints a `Report`, so names here are a public contract. */

/** Lines and columns start at 1. Columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

/** A piece of one line, usually a name. */
export interface Span extends Position {
  length: number;
}

/** `endColumn` is the column after the last character. */
export interface Region extends Position {
  endLine: number;
  endColumn: number;
}

export interface Report {
  version: 1;
  methods: MethodReport[];
  classes: ClassReport[];
  findings: Finding[];
  problems: Problem[];
}

export interface MethodReport {
  /** Binary name: `java.util.TreeMap$Entry`. */
  class: string;
  /** `<init>`, `<clinit>` and `lambda$get$0` as in class files. */
  name: string;
  /** Erased parameter types as binary names. A lambda lists only its own. */
  parameters: string[];
  /** For people: `TreeMap.getEntry(Object)`, `new Entry(K, V)`, `lambda in TreeMap.forEach`. */
  label: string;
  kind: "method" | "constructor" | "initializer" | "lambda";
  file: string;
  line: number;
  endLine: number;
  /** The name, or a lambda's arrow. Absent from members that the compiler or Lombok generates. */
  nameSpan?: Span;
  /** The code that it runs: its declaration, then the field initialisers and blocks that it takes in. */
  regions: Region[];
  states: State[];
  entry: number;
  exit: number;
  /** The likeliest access chains, likeliest first. */
  paths: Path[];
  /** The longest run of loads in which each needs the one before. A walk in a loop counts once per expected step. */
  chaseDepth: number;
  /** 0 to 1: the share of next accesses that the chain expects to guess right. */
  predictability: number;
  hard: boolean;
  /** The branches that lower `predictability` most, worst first. */
  blame: Blame[];
  unresolved: number;
  /** One for each unresolved access. */
  unknowns: Unknown[];
  /** The text is broken now, and this is the result of its last good version. */
  stale?: true;
}

export interface State {
  accesses: Access[];
  next: Transition[];
  /** Expected visits in one call. */
  visits: number;
}

export interface Transition {
  to: number;
  p: number;
}

/** Its span is the field's name; for an access that the source only implies, the code that implies it. */
export interface Access extends Span {
  op: "get" | "put";
  /** Binary name of the class that declares the field. */
  class: string;
  field: string;
  /** Erased: `int`, `java.util.TreeMap$Entry[]`. */
  type: string;
  /** Where the object comes from. `access` means from an earlier access: a pointer chase. */
  through: "this" | "parameter" | "access" | "other";
}

export interface Path {
  p: number;
  /** In the chain notation, without the probability. */
  text: string;
  /** The states that it passes, with entry and exit and all states that it shows of a loop. */
  states: number[];
}

export interface Blame extends Span {
  /** The condition as written, shortened. */
  text: string;
  kind: "condition" | "loop" | "switch" | "exception";
  /** How much `predictability` would rise if this branch's outcome were known. */
  cost: number;
}

export interface Unknown extends Span {
  name: string;
  reason: string;
}

/** A class as its own file tells it. */
export interface ClassOutline {
  name: string;
  /** For people: `TreeMap.Entry`. */
  label: string;
  file: string;
  region: Region;
  /** For an anonymous class, the name after `new`. */
  nameSpan: Span;
  /** The instance fields that it declares. */
  fields: FieldOutline[];
}

export interface FieldOutline {
  name: string;
  type: string;
  /** Absent from the fields that the compiler adds: `this$0`, `val$x`. */
  nameSpan?: Span;
}

export interface ClassReport extends ClassOutline {
  fields: FieldReport[];
  /** Each pair once, heaviest first. */
  affinity: Affinity[];
}

export interface FieldReport extends FieldOutline {
  /** Expected accesses if every method is called once. */
  hotness: number;
  /** The part of `hotness` that is writes. */
  writes: number;
  /** How many methods touch it. */
  methods: number;
}

export interface Affinity {
  a: string;
  b: string;
  weight: number;
}

export interface Finding {
  rule: string;
  file: string;
  line: number;
  message: string;
}

export interface Problem extends Span {
  file: string;
  /** `hint`: a malformed or misplaced hint comment. `limit`: past a named limit. `file`: unreadable, or a bad jar. */
  kind: "syntax" | "hint" | "limit" | "file" | "internal";
  message: string;
}

export interface FileReport {
  file: string;
  methods: MethodReport[];
  classes: ClassOutline[];
  problems: Problem[];
}

/** What is likely to come after one access, likeliest first. */
export interface Followers {
  method: MethodReport;
  access: Access;
  /** `access` is absent where the method ends. */
  next: { access?: Access; p: number }[];
}
