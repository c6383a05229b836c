/** A file's stored summary. Each method is decoded when it is first needed, and outlives the edits that leave it as it is. */
import { group, range } from "d3-array";
import type { FlowGraph } from "../flow/graph";
import type { Code, Handle } from "../flow/sketch/terms";
import type { ClassShape } from "../protocol/shape";
import type { Interned } from "./records";
import { Decoder } from "./decode";
import type { ClassSummary, FileIndex, FileSummary, MethodSummary } from "./summary";

const NONE: never[] = [];

export class LazySummary implements FileSummary {
  /** Hears of each read of the methods with some name or, with no name, of anything else. */
  onRead: (name?: string) => void = () => {};
  private readonly decoder: Decoder;
  private readonly decoded: (MethodSummary | undefined)[];
  private isWhole = false;
  private knownIndexes: Map<string, number[]> | undefined;
  private knownClasses: ClassSummary[] | undefined;
  private knownShapes: Map<string, ClassShape> | undefined;

  /** An `overlay` changes the decoded methods. It sees them all at once, so none is then read by itself. */
  constructor(
    bytes: Uint8Array,
    interned: Interned,
    readonly overlay?: (summary: FileSummary) => void,
  ) {
    this.decoder = new Decoder(bytes, interned);
    this.decoded = new Array<undefined>(this.decoder.count - 1);
  }

  /** A new object at each call. */
  readIndex(): FileIndex {
    return this.decoder.filePart("index");
  }

  get classes(): ClassSummary[] {
    this.onRead();
    return (this.knownClasses ??= this.decoder.filePart<ClassSummary[]>("classes"));
  }

  get shapes(): Map<string, ClassShape> {
    this.onRead();
    return (this.knownShapes ??= new Map(this.decoder.filePart<[]>("shapes")));
  }

  get handles(): Handle[] {
    this.onRead();
    return this.decoder.filePart("handles");
  }

  get methods(): MethodSummary[] {
    this.onRead();
    return this.all();
  }

  methodAt(index: number): MethodSummary {
    const method = this.decode(index);
    this.onRead(method.heading.name);
    return method;
  }

  methodsNamed(name: string): MethodSummary[] {
    this.onRead(name);
    return this.indexes.get(name)?.map((index) => this.decode(index)) ?? NONE;
  }

  codeOf(method: MethodSummary): Code {
    return this.decoder.code(method);
  }

  graphs(): (FlowGraph | undefined)[] {
    return this.methods.map((method) => this.decoder.graph(method));
  }

  /** All that the methods with a name are decoded from. */
  contentOf(name: string): (Uint8Array | string)[] {
    return (this.indexes.get(name) ?? []).flatMap((index) => this.decoder.contentOf(index));
  }

  /** The names of the methods that are decoded. */
  decodedNames(): string[] {
    return this.decoded.flatMap((method) => method?.heading.name ?? []);
  }

  /** Takes over the methods with a name from an earlier summary of the file, if that has the same content for it. */
  keepIfSame(earlier: LazySummary, name: string): boolean {
    const [indexes, before] = [this.indexes.get(name) ?? NONE, earlier.indexes.get(name) ?? NONE];
    const isSame = (index: number, at: number): boolean =>
      index === before[at] && this.decoder.isSame(earlier.decoder, index);
    if (indexes.length !== before.length || !indexes.every(isSame)) return false;
    for (const index of indexes) {
      const method = (this.decoded[index] = earlier.decoded[index]);
      if (method) method.unit = this;
    }
    return true;
  }

  private get indexes(): Map<string, number[]> {
    return (this.knownIndexes ??= new Map(group(range(this.decoded.length), (index) => this.decoder.nameOf(index))));
  }

  private decode(index: number): MethodSummary {
    return this.overlay ? this.all()[index] : (this.decoded[index] ??= this.decoder.method(this, index));
  }

  private all(): MethodSummary[] {
    if (!this.isWhole) {
      for (let index = 0; index < this.decoded.length; index++)
        this.decoded[index] ??= this.decoder.method(this, index);
      this.isWhole = true;
      this.overlay?.(this);
    }
    return this.decoded as MethodSummary[];
  }
}
