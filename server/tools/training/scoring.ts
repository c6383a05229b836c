/** Scores any model on a program of the corpus, in this process. */
import { readdirSync } from "node:fs";
import path from "node:path";
import type { CalibrationFeatures } from "../../src/odds/calibration";
import { predict } from "../../src/predict/predict";
import type { MethodReport } from "../../src/protocol/report";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import { matchMethods } from "../../src/profile/match";
import type { Recording } from "../../src/profile/recording";
import { scoredFields } from "../../src/verify/steps";
import { scorePredictions, type Verification } from "../../src/verify/verification";
import { reportClass } from "../../src/service/class-reports";
import type { Queries } from "../../src/service/queries";
import type { Program } from "../corpus/programs";
import type { Configuration } from "../support/analyze";

/** With `only`, just the files of classes that ran in it are analysed. The others still resolve. */
export function configurationFor(program: Program, settings: Partial<Settings> = {}, only?: Recording): Configuration {
  const files = readdirSync(program.sources, { recursive: true, encoding: "utf8" })
    .filter((file) => /[^-]+\.java$/.test(file) && !file.endsWith("-info.java"))
    .sort();
  const ran =
    only &&
    new Set(
      only.methods
        .filter(({ calls }) => calls > 0)
        .map((method) => `${method.class.split("$")[0].replaceAll(".", path.sep)}.java`),
    );
  const those = (wanted: boolean): string[] =>
    files.filter((file) => (ran?.has(file) ?? true) === wanted).map((file) => path.join(program.sources, file));
  const module = {
    root: program.sources,
    sources: those(true),
    supportingSources: those(false),
    dependencies: [],
    classpath: program.classpath,
  };
  return { modules: [module], settings: { ...DEFAULT_SETTINGS, ...settings } };
}

export interface Scored {
  verification: Verification;
  /** For each scored method, with its real accuracy. */
  features: { features: CalibrationFeatures; accuracy: number }[];
}

/** Without `withClasses`, affinity and the hottest field are not scored, which is quicker. */
export function score(queries: Queries, recording: Recording, withClasses = false): Scored {
  const { program } = queries;
  const fields = scoredFields(queries.settings.fields, recording);
  const context = { ...queries.context, fields, skipsPaths: true };
  const summaries = program.files().flatMap((file) => program.summaryOf(file)!.methods);
  const recorded = matchMethods(
    recording.methods,
    summaries.map(({ heading }) => heading),
  );
  const classesThatRan = new Set([...recorded].filter(([, { calls }]) => calls > 0).map(([heading]) => heading.class));
  const featuresAt = new Map<string, CalibrationFeatures[]>();
  const placeOf = (method: Pick<MethodReport, "class" | "name" | "parameters">): string =>
    `${method.class} ${method.name} ${method.parameters.join()}`;
  const reportsAt = (depth: number): MethodReport[] =>
    summaries
      .filter(({ heading }) => classesThatRan.has(heading.class))
      .map((method) => {
        const { heading, unknowns } = method;
        const { prediction, features } = predict(
          { ...context, depth: recorded.get(heading)?.calls ? depth : 0 },
          method,
        );
        featuresAt.set(placeOf(heading), [...(featuresAt.get(placeOf(heading)) ?? []), features]);
        return { ...heading, ...prediction, conditions: [], unresolved: unknowns.length, unknowns };
      });
  const [own, withCalls] = [reportsAt(0), reportsAt(context.depth)];
  const figures = withClasses && queries.figures();
  const classes = figures ? queries.classes().map((each) => reportClass(each, figures)) : [];
  const verification = scorePredictions(recording, { fields, own, withCalls, classes });
  const features = verification.methods.flatMap((method) =>
    [method.own, method.withCalls].flatMap((chain, index) =>
      typeof chain?.nextAccessAccuracy === "number"
        ? { features: featuresAt.get(placeOf(method))![index], accuracy: chain.nextAccessAccuracy }
        : [],
    ),
  );
  return { verification, features };
}
