/** Reads what `encode.ts` wrote. The objects share all that they can, and must not be changed. */
import type { Block, Branch, Edge, FlowEvent, FlowGraph, Origin } from "../flow/graph";
import type { MethodHeading, Region, Span } from "../protocol/report";
import type { ClassShape } from "../protocol/shape";
import { ColumnReader, type Interned } from "./columns";
import { OriginCode } from "./encode";
import type { ClassSummary, FileIndex, FileSummary, FlowNode, LoopPass, MethodSummary } from "./summary";

const NONE: never[] = [];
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

class Decoder extends ColumnReader {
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
        line: int(),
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
      line: int(),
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
      return { line: int(), column: int(), length: int(), kind: shared(), text: this.constant(), reason: shared() };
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
    const parameters = this.listOrNone(shared<string>);
    const [owner, name, kind, file] = [
      shared<string>(),
      shared<string>(),
      shared<MethodHeading["kind"]>(),
      shared<string>(),
    ];
    const stale = shared<true>();
    const [label, line, endLine, regions, nameSpan] = this.constant<[string, number, number, Region[], Span | null]>();
    return {
      class: owner,
      name,
      parameters,
      label,
      kind,
      file,
      line,
      endLine,
      nameSpan: nameSpan ?? undefined,
      regions,
      stale,
    };
  }

  private readonly loop = (): LoopPass => {
    return {
      events: this.indexes(),
      chances: this.list(this.double),
      isHinted: this.shared(),
      isSearch: this.shared(),
    };
  };

  method(unit: FileSummary): MethodSummary {
    const { int, shared } = this;
    this.branches = [];
    return {
      unit,
      heading: this.heading(),
      classId: shared(),
      isPrivate: shared(),
      isStatic: shared(),
      failed: shared(),
      events: this.listOrNone(this.event),
      returns: this.origins(),
      unknowns: this.listOrNone(() => this.constant()),
      effects: int(),
      sketch: { packed: this.text(), syncFlags: int(), locked: this.constant(), jmh: this.constant() },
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

  graph({ events, returns, unknowns, failed }: MethodSummary): FlowGraph | undefined {
    this.branches = [];
    const graph = { blocks: this.list(this.block), isPlain: this.shared<boolean>(), events, returns, unknowns };
    return failed ? undefined : graph;
  }
}

export function decodeIndex(bytes: Uint8Array): FileIndex {
  return new ColumnReader(bytes, new Map()).constant();
}

export function decodeSummary(bytes: Uint8Array, interned: Interned): FileSummary {
  const reader = new Decoder(bytes, interned);
  const [, classesId, shapesId] = reader.list(reader.int, 3);
  const handles = reader.constant<FileSummary["sketches"]["handles"]>();
  const sketches = { handles, fields: reader.list<never>(reader.shared), callees: reader.list<never>(reader.shared) };
  const unit = new StoredSummary(bytes, interned, sketches, classesId, shapesId);
  unit.methods = reader.list(() => reader.method(unit));
  unit.graphsAt = reader.position;
  return unit;
}

/** Chains need only the methods. The rest is read when it is asked for. */
class StoredSummary implements FileSummary {
  methods: MethodSummary[] = NONE;
  graphsAt: ColumnReader["position"] = [0, 0];
  private knownClasses: ClassSummary[] | undefined;
  private knownShapes: Map<string, ClassShape> | undefined;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly interned: Interned,
    readonly sketches: FileSummary["sketches"],
    private readonly classesId: number,
    private readonly shapesId: number,
  ) {}

  get classes(): ClassSummary[] {
    return (this.knownClasses ??= new ColumnReader(this.bytes, this.interned).constant<ClassSummary[]>(this.classesId));
  }

  get shapes(): Map<string, ClassShape> {
    return (this.knownShapes ??= new Map(new ColumnReader(this.bytes, this.interned).constant<[]>(this.shapesId)));
  }

  graphs(): (FlowGraph | undefined)[] {
    const reader = new Decoder(this.bytes, this.interned, ...this.graphsAt);
    let at = 0;
    return reader.list(() => reader.graph(this.methods[at++]));
  }
}
