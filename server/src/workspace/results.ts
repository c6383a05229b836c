/** The latest analysis of each file, and which of them a change has put in doubt. */
import { type ClassFigures, classReport } from "../locality/classes";
import type { ClassReport } from "../protocol/report";
import type { Analysis } from "./engine/engine";

export class Results {
  /** Goes up with every change. Whatever is worked out across files holds for one version. */
  version = 0;
  private readonly byFile = new Map<string, Analysis>();

  get(file: string): Analysis | undefined {
    return this.byFile.get(file);
  }

  files(): Iterable<string> {
    return this.byFile.keys();
  }

  /** Stores a result, and returns the other files that must now be analysed again. */
  accept(analysis: Analysis): string[] {
    const { file } = analysis.outline;
    const before = this.byFile.get(file)?.digests;
    this.byFile.set(file, analysis);
    this.version++;
    if (!before || before.declarations === analysis.digests.declarations) return [];
    // A new or lost class can change what a name means anywhere.
    const affectsAll = before.classNames !== analysis.digests.classNames;
    const isAffected = (other: string): boolean => affectsAll || this.byFile.get(other)!.consulted.includes(file);
    return [...this.byFile.keys()].filter((other) => other !== file && isAffected(other));
  }

  remove(file: string): void {
    if (this.byFile.delete(file)) this.version++;
  }
}

export function classReports(
  { outline, summary }: Analysis,
  figures: ReadonlyMap<string, ClassFigures> | undefined,
): ClassReport[] {
  return outline.classes.map((each, index) => classReport(each, figures?.get(summary.index.classes[index].id)));
}
