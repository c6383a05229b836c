/** Writes the records of a file's summary. `decode.ts` reads them in the same order. */
import { type Block, type Branch, type FlowEvent, type FlowGraph, isAccess, type Origin } from "../flow/graph";
import type { Code } from "../flow/sketch/terms";
import type { MethodHeading, Span } from "../protocol/report";
import { type EncodedRecord, RecordWriter } from "./records";
import type { FileIndex, FileSummary, FlowNode, MethodParts } from "./summary";

/** An event's index stands for itself. A parameter's, which is -1 if it is captured, is taken from `parameter`. */
export const OriginCode = { this: -1, other: -2, literal: -3, parameter: -5 } as const;

/** In a sketch, beside the numbers of constants. An array's length is taken from `array`. */
export const TermCode = { span: -2, array: -3 } as const;

export class Encoder extends RecordWriter {
  /** Those of one method. Copies of a block share their branch, and its blame is added up by that. */
  private branches = new Map<Branch, number>();

  private readonly origin = (origin: Origin): void => {
    if (typeof origin !== "object") return this.int(typeof origin === "number" ? origin : OriginCode[origin]);
    if ("parameter" in origin) return this.int(OriginCode.parameter - origin.parameter);
    this.int(OriginCode.literal);
    this.literal(origin);
  };

  private readonly origins = (origins: Origin[]): void => this.list(origins, this.origin);

  private readonly event = (event: FlowEvent): void => {
    this.constant(event.kind);
    this.span(event);
    if (isAccess(event)) {
      this.constant(event.field);
      this.origins(event.object);
      if (event.kind === "put") this.origins(event.value!);
      this.constant(event.isIndirect);
      this.constant(event.isDereferenced);
      return this.constant(event.storesNewObject);
    }
    for (const value of [
      event.name,
      event.callee,
      event.isImplicit,
      event.isInner,
      event.creates,
      event.argTypes,
      event.versions,
    ])
      this.constant(value);
    this.origins(event.receiver);
    this.list(event.args, this.origins);
  };

  private branch(branch: (Branch & { reason?: string }) | undefined): void {
    const known = branch ? this.branches.get(branch) : -1;
    this.int(known ?? this.branches.size);
    if (known !== undefined) return;
    this.branches.set(branch!, this.branches.size);
    this.span(branch!);
    for (const value of [branch!.kind, branch!.text, branch!.reason]) this.constant(value);
  }

  private readonly node = ({ events, next, p, visits, branch, guard, aborts, result }: FlowNode): void => {
    this.list(events, this.int);
    this.list(next, this.int);
    this.list(p, this.double);
    this.double(visits);
    this.branch(branch);
    this.literal(guard);
    this.constant(aborts);
    this.constant(result);
  };

  /** The name is the record's first constant. */
  private heading({
    class: owner,
    name,
    parameters,
    label,
    kind,
    file,
    nameSpan,
    regions,
    stale,
  }: MethodHeading): void {
    for (const value of [name, owner, label, kind, file, stale]) this.constant(value);
    this.list(parameters, this.constant);
    this.list(regions, this.region);
    this.list(nameSpan ? [nameSpan] : [], (span) => this.span(span));
  }

  private summary(method: MethodParts): void {
    this.branches = new Map();
    this.heading(method.heading);
    for (const value of [method.classId, method.isPrivate, method.isStatic, method.failed]) this.constant(value);
    this.list(method.events, this.event);
    this.origins(method.returns);
    this.list(method.unknowns, (unknown) => {
      this.span(unknown);
      this.constant(unknown.name);
      this.constant(unknown.reason);
    });
    this.int(method.effects);
    this.int(method.sketch.size);
    this.int(method.sketch.syncFlags);
    this.list(method.sketch.locked ?? [], this.region);
    this.constant(method.sketch.jmh);
    this.list(method.nodes, this.node);
    this.list(method.loops ?? [], ({ events, chances, isHinted, isSearch }) => {
      this.list(events, this.int);
      this.list(chances, this.double);
      this.constant(isHinted);
      this.constant(isSearch);
    });
  }

  private term(term: unknown): void {
    if (Array.isArray(term)) {
      this.int(TermCode.array - term.length);
      for (const part of term) this.term(part);
    } else if (typeof term === "object" && "line" in term!) {
      this.int(TermCode.span);
      this.span(term as Span);
    } else this.constant(term);
  }

  private readonly block = ({ events, edges, branch, test, assigns, ending, loop, order }: Block): void => {
    this.list(events, this.int);
    this.list(edges, ({ to, kind, hint }) => {
      this.int(to);
      this.constant(kind);
      this.constant(hint);
    });
    this.branch(branch);
    this.literal(test);
    this.constant(assigns?.join());
    this.constant(ending);
    this.constant(loop);
    this.int(order);
  };

  private graph(graph: FlowGraph | undefined): void {
    this.branches = new Map();
    this.list(graph?.blocks ?? [], this.block);
    this.constant(graph?.isPlain);
  }

  method(method: MethodParts, code: Code, graph: FlowGraph | undefined): EncodedRecord {
    const parts = [() => this.summary(method), () => this.term(code), () => this.graph(graph)];
    return this.record(method.heading.line, ...parts);
  }

  /** It follows those of the methods. */
  file(
    index: FileIndex,
    { classes, shapes, handles }: Pick<FileSummary, "classes" | "shapes" | "handles">,
  ): EncodedRecord {
    return this.record(0, () => [index, classes, [...shapes], handles].forEach((part) => this.constant(part)));
  }
}
