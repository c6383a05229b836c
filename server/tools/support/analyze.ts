/** Runs the analysis for a tool or a test. */
import path from "node:path";
import { type Model, modelOf } from "../../src/odds/model";
import type { Profile } from "../../src/profile/recording";
import type { Module } from "../../src/project/project";
import type { Finding } from "../../src/protocol/findings";
import { releaseOf } from "../../src/protocol/jvm";
import type { ClassReport, MethodReport, Problem } from "../../src/protocol/report";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import { reportClass } from "../../src/service/class-reports";
import { type Analysis, FileAnalyzer } from "../../src/service/file-analyzer";
import { Queries } from "../../src/service/queries";
import { type ReportOptions, withReport } from "../../src/service/report";

export interface Configuration {
  modules: Module[];
  settings: Settings;
  profile?: Profile;
}

export interface Analyzed {
  methods: MethodReport[];
  classes: ClassReport[];
  problems: Problem[];
  /** Leads too, with their fixes. */
  findings: () => Finding[];
}

const shippedModel = modelOf();

/** In this thread, so that it can use any model. */
export function indexAll(
  { modules, settings, profile }: Configuration,
  model: Model = shippedModel,
  texts: [string, string][] = [],
): { analyses: Analysis[]; queries: Queries } {
  const analyzer = new FileAnalyzer({ modules, model: settings.model, release: releaseOf(settings) }, model);
  for (const [file, text] of texts) analyzer.setText(file, text);
  const analyses = modules.flatMap(({ sources }) => sources).map((file) => analyzer.analyze(file));
  const queries = new Queries(settings, model, analyzer);
  queries.setProfile(profile);
  for (const { file, summary, digests } of analyses)
    queries.setSummary(file, { bytes: summary!, digest: digests.summary });
  return { analyses, queries };
}

export function analyzeAll(configuration: Configuration, texts?: [string, string][]): Analyzed {
  const { analyses, queries } = indexAll(configuration, shippedModel, texts);
  const predictions = analyses.map(({ file }) => queries.predict(file, { withFootprints: true }));
  const [figures, advice] = [queries.figures(), queries.advice(true)];
  const files = analyses.map(({ file }) => file);
  return {
    methods: predictions.flatMap(({ methods }) => methods),
    findings: () => advice.all,
    classes: queries.classes(files).map((each) => reportClass(each, figures, advice.sharing)),
    problems: analyses.flatMap(({ problems }, index) => [...problems, ...predictions[index].problems]),
  };
}

/** `sources` is one file's text, or texts by relative path. They exist only in memory. */
export function analyzeSources(
  sources: string | Record<string, string>,
  settings: Partial<Settings> = {},
  profile?: Profile,
): Analyzed {
  const root = path.resolve("/in-memory");
  const named = Object.entries(typeof sources === "string" ? { "T.java": sources } : sources);
  const texts = named.map(([name, text]): [string, string] => [path.join(root, name), text]);
  const module = {
    root,
    sources: texts.map(([file]) => file),
    supportingSources: [],
    dependencies: [],
    classpath: settings.classpath ?? [],
  };
  return analyzeAll({ modules: [module], settings: { ...DEFAULT_SETTINGS, ...settings }, profile }, texts);
}

/** As the command line does it, but by default with no cache. */
export function analyzeFolder(root: string, options: ReportOptions): Promise<Analyzed> {
  return withReport([root], { useCache: false, ...options }, async (report) => {
    await report.index();
    const [methods, classes, { findings, leads }] = [
      await report.methods(),
      await report.classes(),
      await report.advice(),
    ];
    return { methods, classes, problems: report.problems(), findings: () => [...findings, ...leads] };
  });
}
