/** The latest analysis of each file, and which of them a change has put in doubt. */
import { type ClassFigures, classReport } from "../locality/classes";
import type { ClassSharing } from "../concurrency/report";
import type { FileIndex } from "../index/summary";
import type { LayoutOutcome, Slot } from "../protocol/memory";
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

  indexes(): FileIndex[] {
    return [...this.byFile.values()].map(({ summary }) => summary.index);
  }

  /**
   * Stores a result, and returns the other files that must now be analysed again. Unless `wasInDoubt`, only its own text
   * can have changed it.
   */
  accept(analysis: Analysis, wasInDoubt = true): string[] {
    const { file } = analysis.outline;
    const { digests: before, summary } = this.byFile.get(file) ?? {};
    // Opening or closing a file has it analysed again, to the same summary.
    if (!wasInDoubt && summary && before?.text === analysis.digests.text) analysis.summary = summary;
    else this.version++;
    this.byFile.set(file, analysis);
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

/** `layouts` are in the order of the outline. */
export function classReports(
  { outline, summary }: Analysis,
  figures: ReadonlyMap<string, ClassFigures> | undefined,
  layouts: LayoutOutcome[] = [],
  sharing?: ReadonlyMap<string, ClassSharing>,
): ClassReport[] {
  return outline.classes.map((each, index) => {
    const { id, ancestors } = summary.index.classes[index];
    const report = classReport(each, figures?.get(id), layouts[index], sharing?.get(id));
    const withHotness = (slot: Slot): Slot => {
      if (slot.kind !== "field" || slot.class === each.name) return slot;
      const owner = ancestors.find((ancestor) => ancestor.split("@")[0] === slot.class);
      return { ...slot, hotness: figures?.get(owner ?? "")?.fields.get(slot.name!)?.hotness };
    };
    report.layout &&= { ...report.layout, slots: report.layout.slots.map(withHotness) };
    return report;
  });
}
