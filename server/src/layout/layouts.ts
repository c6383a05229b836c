/** The layout of any class that the summaries know. */
import type { Program } from "../index/program";
import type { FileSummary } from "../index/summary";
import { jvmLabel, type JvmSettings, releaseOf } from "../protocol/jvm";
import type { ClassShape } from "../protocol/shape";
import { forkedJvm } from "./forks";
import { EVENT_ROOT, injectedFields } from "./injected";
import { emptyLayout, type Layout, layOut } from "./lay-out";

export interface ClassLayout extends Layout {
  shape: ClassShape;
  /** The chosen one, or the one that a benchmark forks. */
  jvm: JvmSettings;
  /** The superclass's. */
  base: Layout;
  unknown?: undefined;
}

export interface UnknownLayout {
  /** Finishes the sentence "The layout is unknown: …". */
  unknown: string;
  isInterface?: true;
}

/** It remembers its answers, so it holds only while the program stays as it is. */
export class Layouts {
  private readonly byJvm = new Map<string, Map<ClassShape, ClassLayout | UnknownLayout>>();

  constructor(
    private readonly program: Program,
    readonly chosen: JvmSettings,
  ) {}

  /**
   * A class that is not under analysis is known only to the files that extend it, access its fields or have a field
   * of its type. For such a class, `user` is one of those.
   */
  of(classId: string, user?: FileSummary): ClassLayout | UnknownLayout {
    return this.on(this.jvmOf(classId), classId, user);
  }

  jvmOf(classId: string): JvmSettings {
    return forkedJvm(this.program, classId, this.chosen);
  }

  private on(jvm: JvmSettings, classId: string, user: FileSummary | undefined): ClassLayout | UnknownLayout {
    const file = this.program.classById(classId)?.file;
    const summary = file === undefined ? user : this.program.summaryOf(file);
    const shape = summary?.shapes.get(classId);
    if (!shape) return { unknown: "the class has not been analysed" };
    const key = jvm === this.chosen ? "" : jvmLabel(jvm);
    if (!this.byJvm.has(key)) this.byJvm.set(key, new Map());
    const known = this.byJvm.get(key)!;
    if (!known.has(shape)) {
      known.set(shape, { unknown: `${shape.name} inherits from itself` });
      known.set(shape, this.compute(jvm, shape, summary));
    }
    return known.get(shape)!;
  }

  private compute(jvm: JvmSettings, shape: ClassShape, summary: FileSummary | undefined): ClassLayout | UnknownLayout {
    if (shape.isInterface) return { unknown: "an interface has no objects of its own", isInterface: true };
    if (shape.unknownReason !== undefined) return { unknown: shape.unknownReason };
    const base = shape.superclass === undefined ? emptyLayout(jvm) : this.on(jvm, shape.superclass, summary);
    if (!("fields" in base)) return base;
    const isEvent = lineageOf(base).some(({ name }) => name === EVENT_ROOT);
    const fields = [...shape.fields, ...injectedFields(shape, isEvent, releaseOf(jvm))];
    return { ...layOut({ ...shape, fields }, base, jvm), shape, jvm, base };
  }
}

/** The class and its superclasses, without `Object`. */
export function lineageOf(layout: Layout | ClassLayout): ClassShape[] {
  return "shape" in layout ? [layout.shape, ...lineageOf(layout.base)] : [];
}

/** The same object until a file changes. */
export function layoutsOf(program: Program, jvm: JvmSettings): Layouts {
  return program.memoUntilChange(Layouts, jvm, () => new Layouts(program, jvm));
}
