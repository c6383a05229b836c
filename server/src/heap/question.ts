/** What a heap's figures need to know of the sources. */
import type { Program } from "../index/program";
import type { JvmSettings } from "../protocol/jvm";
import type { ClassShape } from "../protocol/shape";
import type { HeapQuestion } from "./figures";

function isPadded({ contended, hasContendedStatic, fields }: ClassShape): boolean {
  return contended ?? hasContendedStatic ?? fields.some((field) => field.contended !== undefined);
}

export function heapQuestion(program: Program, settings: JvmSettings): HeapQuestion {
  const { jvm, compressedOops, restrictContended, cacheLine } = settings;
  const classes = program.files().flatMap((file) => program.indexOf(file)!.classes.map((each) => ({ ...each, file })));
  // A dump shows neither annotations nor the JVM's options.
  const shapes = restrictContended
    ? []
    : classes.flatMap(({ id, file }) => program.summaryOf(file)!.shapes.get(id) ?? []);
  return {
    analysed: new Set(classes.map(({ name }) => name)),
    padded: new Map(shapes.filter(isPadded).map((shape) => [shape.name, shape])),
    jvm: { jvm, compressedOops, restrictContended, cacheLine },
  };
}
