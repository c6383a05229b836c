/** Writes a file's summary into columns. `decode.ts` reads them in the same order. */
import { type Block, type Branch, type FlowEvent, type FlowGraph, isAccess, type Origin } from "../flow/graph";
import type { MethodHeading, Span } from "../protocol/report";
import { ColumnWriter } from "./columns";
import type { FileIndex, FileSummary, FlowNode, MethodSummary } from "./summary";

/** An event's index stands for itself. A parameter's, which is -1 if it is captured, is taken from `parameter`. */
export const OriginCode = { this: -1, other: -2, literal: -3, parameter: -5 } as const;

class Encoder extends ColumnWriter {
  /** Those of one method. Copies of a block share their branch, and its blame is added up by that. */
  private branches = new Map<Branch, number>();

  private span({ line, column, length }: Span): void {
    this.int(line);
    this.int(column);
    this.int(length);
  }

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

  private heading(heading: MethodHeading): void {
    const { class: owner, name, parameters, label, kind, file, line, endLine, nameSpan, regions, stale } = heading;
    this.list(parameters, this.constant);
    for (const value of [owner, name, kind, file, stale, [label, line, endLine, regions, nameSpan]])
      this.constant(value);
  }

  readonly method = (method: MethodSummary): void => {
    this.branches = new Map();
    this.heading(method.heading);
    for (const value of [method.classId, method.isPrivate, method.isStatic, method.failed]) this.constant(value);
    this.list(method.events, this.event);
    this.origins(method.returns);
    this.list(method.unknowns, this.constant);
    this.int(method.effects);
    this.text(method.sketch.packed);
    this.int(method.sketch.syncFlags);
    this.constant(method.sketch.locked);
    this.constant(method.sketch.jmh);
    this.list(method.nodes, this.node);
    this.list(method.loops ?? [], ({ events, chances, isHinted, isSearch }) => {
      this.list(events, this.int);
      this.list(chances, this.double);
      this.constant(isHinted);
      this.constant(isSearch);
    });
  };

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

  readonly graph = (graph: FlowGraph | undefined): void => {
    this.branches = new Map();
    this.list(graph?.blocks ?? [], this.block);
    this.constant(graph?.isPlain);
  };
}

export function encodeSummary(summary: FileSummary, index: FileIndex): Uint8Array {
  const encoder = new Encoder();
  for (const part of [index, summary.classes, [...summary.shapes], summary.sketches.handles]) encoder.constant(part);
  encoder.list(summary.sketches.fields, encoder.constant);
  encoder.list(summary.sketches.callees, encoder.constant);
  encoder.list(summary.methods, encoder.method);
  encoder.list(summary.graphs(), encoder.graph);
  return encoder.finish();
}
