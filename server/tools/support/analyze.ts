/** Runs the analysis in this process. */
import path from "node:path";
import { type Model, modelOf } from "../../src/odds/model";
import type { Finding } from "../../src/protocol/findings";
import type { ClassReport, MethodReport, Problem } from "../../src/protocol/report";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import type { Profile } from "../../src/profile/recording";
import { type Analysis, Engine } from "../../src/service/file-analyzer";
import { Predictor } from "../../src/service/queries";
import type { Summarizing } from "../../src/index/summarize";
import { classReports } from "../../src/service/class-reports";
import type { Configuration } from "../../src/service/tasks";

export interface Analyzed {
  methods: MethodReport[];
  classes: ClassReport[];
  problems: Problem[];
  findings: () => Finding[];
}

const shippedModel = modelOf();

export function summarizeAll(
  configuration: Configuration,
  model: Model,
  { texts = [], onMeasured }: { texts?: [string, string][]; onMeasured?: Summarizing["onMeasured"] } = {},
): Analysis[] {
  const engine = new Engine(configuration, model);
  for (const [file, text] of texts) engine.setText(file, text);
  return configuration.modules
    .flatMap(({ sources }) => sources)
    .map((file) => engine.analyze(file, onMeasured).analysis);
}

export function predictorFor(analyses: Analysis[], configuration: Configuration, model: Model): Predictor {
  const predictor = new Predictor(configuration, model);
  for (const { outline, summary } of analyses) predictor.setSummary(outline.file, summary);
  return predictor;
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
  const configuration = { modules: [module], settings: { ...DEFAULT_SETTINGS, ...settings }, profile };
  const analyses = summarizeAll(configuration, shippedModel, { texts });
  const predictor = predictorFor(analyses, configuration, shippedModel);
  const predictions = analyses.map(({ outline }) => predictor.predict(outline.file, { withFootprints: true }));
  const [figures, sharing] = [predictor.classFigures(), predictor.sharing()];
  return {
    methods: predictions.flatMap(({ methods }) => methods),
    findings: () => predictor.findings((file) => new Map(texts).get(file)!),
    classes: analyses.flatMap((analysis) =>
      classReports(analysis, figures, predictor.layouts(analysis.outline.file), sharing),
    ),
    problems: analyses.flatMap(({ outline }, index) => [...outline.problems, ...predictions[index].problems]),
  };
}
