/** Analyses the models of the JDK's classes, each file when a chain first needs it. */
import { readText } from "../host/files";
import { modelFiles } from "../host/installation";
import { LazySummary } from "../index/lazy-summary";
import type { MethodSummary } from "../index/summary";
import type { Model } from "../odds/model";
import type { JdkModels } from "../predict/calls/models";
import { LATEST_RELEASE } from "../protocol/jvm";
import type { Module } from "../project/project";
import { FileAnalyzer } from "./file-analyzer";

export function modelModule(): Module {
  return { root: "", sources: modelFiles(), supportingSources: [], dependencies: [], classpath: [], isModel: true };
}

/** By the name of each top-level class. */
function filesByClass(files: string[]): Map<string, string> {
  return new Map(
    files.flatMap((file) => {
      const text = readText(file);
      const [, packageName] = /^package (.*);/m.exec(text)!;
      return [...text.matchAll(/^(?:\w+ )*class (\w+)/gm)].map(([, name]): [string, string] => [
        `${packageName}.${name}`,
        file,
      ]);
    }),
  );
}

class LoadedModels implements JdkModels {
  private readonly files: Map<string, string>;
  private readonly analyzer: FileAnalyzer;
  private readonly analysed = new Set<string>();
  private readonly classes = new Map<string, { own: MethodSummary[]; ancestors: string[] }>();
  private readonly methods = new Map<string, MethodSummary[] | undefined>();

  constructor(model: Model) {
    const module = modelModule();
    this.files = filesByClass(module.sources);
    this.analyzer = new FileAnalyzer({ modules: [module], model: "default", release: LATEST_RELEASE }, model);
  }

  methodsOf(classId: string): readonly MethodSummary[] | undefined {
    if (!this.methods.has(classId))
      this.methods.set(
        classId,
        this.classOf(classId)?.ancestors.flatMap((id) => this.classOf(id)?.own ?? []),
      );
    return this.methods.get(classId);
  }

  private classOf(classId: string): { own: MethodSummary[]; ancestors: string[] } | undefined {
    const file = this.files.get(classId.split("$")[0]);
    if (file && !this.analysed.has(file)) {
      this.analysed.add(file);
      const summary = new LazySummary(this.analyzer.analyze(file).summary!, new Map());
      const { methods } = summary;
      for (const { id, ancestors } of summary.readIndex().classes)
        this.classes.set(id, { ancestors, own: methods.filter((method) => method.classId === id) });
    }
    return this.classes.get(classId);
  }
}

let loaded: JdkModels | undefined;

/** Their branches have hints, so any `model` gives the same. */
export function jdkModels(model: Model): JdkModels {
  return (loaded ??= new LoadedModels(model));
}
