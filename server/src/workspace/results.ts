/** The latest result of each file, and which of them a change has put in doubt. */
import { classReport } from "../locality/class-report";
import { classKey } from "../locality/usage";
import type { ClassOutline, ClassReport } from "../protocol/report";
import type { Analysis } from "./workers/messages";

export class Results {
  private readonly byFile = new Map<string, Analysis>();
  /** For each class, the files that touch its fields. */
  private readonly users = new Map<string, Set<string>>();

  get(file: string): Analysis | undefined {
    return this.byFile.get(file);
  }

  files(): Iterable<string> {
    return this.byFile.keys();
  }

  /** Stores a result, and returns the other files that must now be analysed again. */
  accept(analysis: Analysis): string[] {
    const { file } = analysis.report;
    const before = this.byFile.get(file)?.digests;
    this.remove(file);
    this.byFile.set(file, analysis);
    for (const key of analysis.usage.keys()) this.users.set(key, (this.users.get(key) ?? new Set<string>()).add(file));

    if (!before || before.declarations === analysis.digests.declarations) return [];
    // A new or lost class can change what a name means anywhere.
    const affectsAll = before.classNames !== analysis.digests.classNames;
    const isAffected = (other: string): boolean => affectsAll || this.byFile.get(other)!.consulted.includes(file);
    return [...this.byFile.keys()].filter((other) => other !== file && isAffected(other));
  }

  remove(file: string): void {
    for (const key of this.byFile.get(file)?.usage.keys() ?? []) {
      const users = this.users.get(key)!;
      users.delete(file);
      if (users.size === 0) this.users.delete(key);
    }
    this.byFile.delete(file);
  }

  classReport(outline: ClassOutline): ClassReport {
    const key = classKey(outline.file, outline.name);
    const files = [...(this.users.get(key) ?? [])].sort();
    return classReport(
      outline,
      files.map((file) => this.byFile.get(file)!.usage.get(key)!),
    );
  }
}
