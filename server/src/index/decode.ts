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
/** Most lists have a few small codes. These are by a number that has those codes for digits. */
const shortLists = new Map<number, Origin[]>();
const SHORT = { length: 3, least: -32, base: 256 };
/** By their only item: constants and other literals, and the arguments of calls that have one. */
const singles = new Map<object, unknown[]>();

/** Nearly every method has an entry and an exit that do nothing else. These are by their successor. */
const bareNodes = new Map<number | undefined, FlowNode>();

function singleOf<Item extends object>(item: Item): Item[] {
  let list = singles.get(item);
  if (!list) singles.set(item, (list = [item]));
  return list as Item[];
}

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

  private readonly origin = (): Origin => {
    const code = this.int();
    return code === OriginCode.literal ? this.shared() : originOf(code);
  };

  private readonly origins = (): Origin[] => {
    const length = this.int();
    if (length === 0) return NONE;
    const { at } = this;
    const key = length > SHORT.length ? undefined : this.shortKey(length);
    const known = key === undefined ? undefined : shortLists.get(key);
    if (known) return known;
    this.at = at;
    const list = this.list(this.origin, length);
    if (key !== undefined) shortLists.set(key, list);
    return key === undefined && length === 1 && typeof list[0] === "object" ? singleOf(list[0]) : list;
  };

  private shortKey(length: number): number | undefined {
    let key = 0;
    for (let left = length; left > 0; left--) {
      const code = this.int();
      if (code === OriginCode.literal || code <= SHORT.least || code - SHORT.least >= SHORT.base) return undefined;
      key = key * SHORT.base + code - SHORT.least;
    }
    return key;
  }

  private args(): Origin[][] {
    const args = this.listOrNone(this.origins);
    return args.length === 1 && args[0].length === 1 ? singleOf(args[0]) : args;
  }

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
      args: this.args(),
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
    const node: FlowNode = {
      events,
      next,
      p: p.length === 1 && p[0] === 1 ? CERTAIN : p,
      visits: this.double(),
      branch: this.branch(),
      guard: this.shared(),
      aborts: this.shared(),
      result: this.shared(),
    };
    const isBare = events === NONE && node.visits === 1 && (node.p === CERTAIN || node.p === NONE);
    if (!isBare || (node.branch ?? node.guard ?? node.aborts ?? node.result)) return node;
    return bareNodes.get(next[0]) ?? bareNodes.set(next[0], node).get(next[0])!;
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
