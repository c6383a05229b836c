/** `npm run accuracy:threads [-- guava …]`: precision and recall of predicted sharing, against `record --threads`. */
import { parseArgs } from "node:util";
import { readRecording } from "../../src/profile/recordings/read";
import { markdownTable } from "../corpus/evaluation";
import { corpusProgram } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { configurationFor } from "../training/scoring";
import { THREADED_PROGRAMS, threadedRecording } from "./recordings";
import { type Verdict, verdicts } from "./scoring";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { afresh: { type: "boolean" } } });

function verdictsOn(name: string): Verdict[] {
  console.error(`Scoring ${name}`);
  const program = corpusProgram(name);
  const recording = readRecording(threadedRecording(program, values.afresh));
  const { queries } = indexAll(configurationFor(program));
  return verdicts(queries.program, queries.advice().sharing, recording);
}

function row(title: string, all: Verdict[]): string[] {
  const shared = all.filter(({ wasShared }) => wasShared).length;
  const figures = (called: Verdict[]): string[] => {
    const right = called.filter(({ wasShared }) => wasShared).length;
    return [
      String(called.length),
      ...[called.length, shared].map((total) => (total ? (right / total).toFixed(2) : "-")),
    ];
  };
  const marked = all.filter(({ predicted }) => predicted);
  const likely = marked.filter(({ predicted }) => predicted!.likely);
  return [title, String(all.length), String(shared), ...figures(likely), ...figures(marked)];
}

const results = (positionals.length > 0 ? positionals : THREADED_PROGRAMS).map(
  (name) => [name, verdictsOn(name)] as const,
);
const head = [
  "Program",
  "Ran",
  "Shared",
  "Called shared",
  "Precision",
  "Recall",
  "Shared or open",
  "Precision",
  "Recall",
];
const total = row(
  "All",
  results.flatMap(([, all]) => all),
);
console.log(markdownTable([head, ...results.map(([name, all]) => row(name, all)), total]));
