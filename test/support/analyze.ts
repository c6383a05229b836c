/** Runs the analysis in this process, on sources that exist only in memory. */
import path from "node:path";
import type { ClassReport, MethodReport, Problem } from "../../server/src/protocol/report";
import { DEFAULT_SETTINGS, type Settings } from "../../server/src/protocol/settings";
import { Engine } from "../../server/src/workspace/engine/engine";
import { Results } from "../../server/src/workspace/results";

export interface Analyzed {
  methods: MethodReport[];
  classes: ClassReport[];
  problems: Problem[];
}

/** `sources` is one file's text, or texts by relative path. */
export function analyzeSources(sources: string | Record<string, string>, settings: Partial<Settings> = {}): Analyzed {
  const root = path.resolve("/in-memory");
  const texts = Object.entries(typeof sources === "string" ? { "T.java": sources } : sources);
  const files = texts.map(([name]) => path.join(root, name));
  const module = {
    root,
    sources: files.toSorted(),
    supportingSources: [],
    dependencies: [],
    classpath: settings.classpath ?? [],
  };
  const engine = new Engine([module], { ...DEFAULT_SETTINGS, ...settings });
  texts.forEach(([, text], index) => engine.setText(files[index], text));
  const results = new Results();
  const reports = files.map((file) => {
    const analysis = engine.analyze(file, "editor");
    results.accept(analysis);
    return analysis.report;
  });
  return {
    methods: reports.flatMap(({ methods }) => methods),
    classes: reports.flatMap(({ classes }) => classes.map((outline) => results.classReport(outline))),
    problems: reports.flatMap(({ problems }) => problems),
  };
}
