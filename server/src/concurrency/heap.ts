/** The objects of a scenario. Each is named by where it was made, or by the fields that lead to it. */
import { type Callee, ELEMENT } from "../flow/graph";
import type { MethodSummary } from "../index/summary";
import type { Datum, Frame, Loop, Trace, Variable } from "./trace";

/** Stands for the outer instance, whatever javac numbers it. */
export const OUTER = "this$";

export type Task =
  | { kind: "lambda"; method: MethodSummary; frame: Frame }
  | { kind: "reference"; callee: Callee; receiver: HeapObject | undefined };

/** Where an object that is not reached through a field came to be. */
export interface Birth {
  trace: Trace;
  loop: Loop | undefined;
}

export class HeapObject {
  /** Its class, or for a scenario's own object the class that it has at least. */
  classId?: string;
  isCreated = false;
  /** A local holds it, and it came from a call or the like, so it may be new. */
  isResult?: boolean;
  isUnderConstruction = false;
  /** An array whose elements were written. */
  isFilled = false;
  /** The field that it was first loaded from. */
  field?: Variable;
  /** For people. */
  label?: string;
  /** Of the first local that held it. */
  variableName?: string;
  /** The frame whose locals a local class captures. */
  creator?: Frame;
  /** For a lambda or a method reference. */
  task?: Task;
  /** For a `VarHandle`, an updater or an offset. */
  handleOf?: Variable;
  /** What a thread, a future or a stream is to run; what an array or a collection was given. */
  contents?: HeapObject[];
  /** The array or the collection that it was put into. */
  heldBy?: HeapObject;
  /** How many objects and arrays its constructor was seen to create. */
  parts?: number;
  /** By field key: the indexes and cells that it was constructed with. */
  given?: Map<string, Pick<Datum, "index" | "cell">>;
  /** The traces that waiting for it ends. */
  traces?: Trace[];
  /** For an executor or a stream, where it is known. */
  threads?: "one" | "several";
  /** JMH's `Blackhole`, whose methods do nothing. */
  isSink?: boolean;
  isStream = false;
  private fields?: Map<string, HeapObject>;
  private stored?: Map<string, HeapObject>;
  /** The field in which a new object was first stored, by which other code knows it. */
  private publishedAs?: HeapObject;

  constructor(
    readonly birth?: Birth,
    readonly holder?: HeapObject,
    private readonly step?: string,
  ) {}

  /** Whatever a field holds. */
  at(step: string): HeapObject {
    let child = (this.fields ??= new Map<string, HeapObject>()).get(step);
    if (!child) this.fields.set(step, (child = new HeapObject(undefined, this, step)));
    return child;
  }

  load(step: string): HeapObject {
    return this.stored?.get(step) ?? this.at(step);
  }

  /** Moving an old object about proves nothing of later loads, so only new ones and what constructors store count. */
  store(step: string, value: HeapObject): void {
    const isNew = value.isCreated || value.task !== undefined;
    if (step !== ELEMENT && (isNew || this.isUnderConstruction)) (this.stored ??= new Map()).set(step, value);
    if (step === ELEMENT) (this.contents ??= []).push(value);
    if (step === ELEMENT && isNew) value.heldBy = this;
    if (isNew && !value.publishedAs && !this.isBelow(value)) value.publishedAs = this.at(step);
  }

  give(key: string, { index, cell }: Datum): void {
    if (index !== undefined || cell) (this.given ??= new Map()).set(key, { index, cell });
    else this.given?.delete(key);
  }

  /** Two names of one object have the same identity. It is final once the whole scenario has been walked. */
  get identity(): HeapObject {
    if (this.publishedAs) return this.publishedAs.identity;
    return this.holder ? this.holder.identity.at(this.step!) : this;
  }

  /** The object from which fields lead to it. */
  get base(): HeapObject {
    return this.holder?.base ?? this;
  }

  /** It was reached through an array or a collection, so it may be any of several. */
  get isOneOfMany(): boolean {
    return this.step === ELEMENT || (this.holder?.isOneOfMany ?? false);
  }

  /** For an element: the objects that it is known to stand for. */
  get candidates(): HeapObject[] {
    return (this.step === ELEMENT && this.holder!.contents) || [this];
  }

  /** It is the other object, or fields lead from that one to it. */
  isBelow(other: HeapObject): boolean {
    return this === other || ((this.publishedAs ?? this.holder)?.isBelow(other) ?? false);
  }
}
