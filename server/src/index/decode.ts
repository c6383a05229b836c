/** Reads what `encode.ts` wrote. The objects share all that they can, and must not be changed. */
import type { Block, Branch, Edge, FlowEvent, FlowGraph, Origin } from "../flow/graph";
import type { Code } from "../flow/sketch/terms";
import type { MethodHeading, Unknown } from "../protocol/report";
import { Part, RecordReader } from "./records";
import { OriginCode, TermCode } from "./encode";
import type { FileSummary, FlowNode, LoopPass, MethodSummary } from "./summary";

const NONE: never[] = [];
const FILE_PARTS = ["index", "classes", "shapes", "handles"] as const;
const CERTAIN = [1];
/** Most lists have one item. These are by its code. */
const singles = new Map<number, Origin[]>();

function originOf(code: number): Origin {
  if (code >= 0) return code;
  return code === OriginCode.this
    ? "this"
    : code === OriginCode.other
      ? "other"
      : { parameter: OriginCode.parameter - code };
}

export class Decoder extends RecordReader {
  private branches: FlowNode["branch"][] = [];

  private readonly origin = (code = this.int()): Origin =>
    code === OriginCode.literal ? this.shared() : originOf(code);

  private readonly origins = (): Origin[] => {
    const length = this.int();
    if (length !== 1) return length === 0 ? NONE : this.list(this.origin, length);
    const code = this.int();
    if (code === OriginCode.literal) return [this.origin(code)];
    if (!singles.has(code)) singles.set(code, [originOf(code)]);
    return singles.get(code)!;
  };

  /** An index is stored as an event's is. */
  private indexes(): number[] {
    return this.origins() as number[];
  }

  private listOrNone<Item>(read: () => Item): Item[] {
    const length = this.int();
    return length === 0 ? NONE : this.list(read, length);
  }

  private readonly event = (): FlowEvent => {
    const { int, shared, origins } = this;
    const kind = shared<FlowEvent["kind"]>();
    if (kind === "get" || kind === "put") {
      return {
        kind,
        line: this.line(),
        column: int(),
        length: int(),
        field: shared(),
        object: origins(),
        value: kind === "put" ? origins() : undefined,
        isIndirect: shared(),
        isDereferenced: shared(),
        storesNewObject: shared(),
      };
    }
    return {
      kind,
      line: this.line(),
      column: int(),
      length: int(),
      name: shared(),
      callee: shared(),
      isImplicit: shared(),
      isInner: shared(),
      creates: shared(),
      argTypes: shared(),
      versions: shared(),
      receiver: origins(),
      args: this.listOrNone(origins),
    };
  };

  private branch(): FlowNode["branch"] {
    const { int, shared } = this;
    const known = int();
    if (known < 0) return undefined;
    const read = (): Branch & { reason: string } => {
      return { line: this.line(), column: int(), length: int(), kind: shared(), text: shared(), reason: shared() };
    };
    return (this.branches[known] ??= read());
  }

  private readonly node = (): FlowNode => {
    const [events, next, p] = [this.indexes(), this.indexes(), this.listOrNone(this.double)];
    return {
      events,
      next,
      p: p.length === 1 && p[0] === 1 ? CERTAIN : p,
      visits: this.double(),
      branch: this.branch(),
      guard: this.shared(),
      aborts: this.shared(),
      result: this.shared(),
    };
  };

  private heading(): MethodHeading {
    const { shared } = this;
    const [name, owner, label] = [shared<string>(), shared<string>(), this.constant<string>()];
    const [kind, file, stale] = [shared<MethodHeading["kind"]>(), shared<string>(), shared<true>()];
    const [parameters, regions] = [this.listOrNone(shared<string>), this.list(this.region)];
    const nameSpan = this.int() > 0 ? this.span() : undefined;
    const [{ line, endLine }] = regions;
    return { class: owner, name, parameters, label, kind, file, line, endLine, nameSpan, regions, stale };
  }

  private readonly unknown = (): Unknown => ({ ...this.span(), name: this.shared(), reason: this.shared() });

  private readonly loop = (): LoopPass => {
    return {
      events: this.indexes(),
      chances: this.list(this.double),
      isHinted: this.shared(),
      isSearch: this.shared(),
    };
  };

  nameOf(index: number): string {
    return this.seek(index).shared();
  }

  method(unit: FileSummary, index: number): MethodSummary {
    const { int, shared } = this.seek(index);
    this.branches = [];
    return {
      unit,
      index,
      heading: this.heading(),
      classId: shared(),
      isPrivate: shared(),
      isStatic: shared(),
      failed: shared(),
      events: this.listOrNone(this.event),
      returns: this.origins(),
      unknowns: this.listOrNone(this.unknown),
      effects: int(),
      sketch: { size: int(), syncFlags: int(), locked: this.listOrNone(this.region), jmh: this.constant() },
      nodes: this.list(this.node),
      loops: this.listOrNone(this.loop),
      profile: undefined,
    };
  }

  private readonly block = (): Block => {
    const { int, shared } = this;
    return {
      events: this.indexes(),
      edges: this.list((): Edge => ({ to: int(), kind: shared(), hint: shared() })),
      branch: this.branch(),
      test: this.constant(),
      assigns: this.constant<string | undefined>()?.split(","),
      ending: shared(),
      loop: this.constant(),
      order: int(),
    };
  };

  private readonly term = (): unknown => {
    const code = this.int();
    if (code <= TermCode.array) return this.list(this.term, TermCode.array - code);
    return code === TermCode.span ? this.span() : this.shared(code);
  };

  code({ index }: MethodSummary): Code {
    return this.seek(index, Part.sketch).term() as Code;
  }

  graph({ index, events, returns, unknowns, failed }: MethodSummary): FlowGraph | undefined {
    this.seek(index, Part.graph);
    this.branches = [];
    const graph = { blocks: this.list(this.block), isPlain: this.shared<boolean>(), events, returns, unknowns };
    return failed ? undefined : graph;
  }

  /** Of the file's own record, which is the last. */
  filePart<Value>(part: (typeof FILE_PARTS)[number]): Value {
    return this.seek(this.count - 1).constant(FILE_PARTS.indexOf(part));
  }
}
