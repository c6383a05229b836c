/** One page that needs no network and no script. */
import path from "node:path";
import { type Markup, markup } from "../../present/markup";
import { type Table, tableMarkup as table } from "../../present/table";
import type { ChainScore } from "../../verify/score-methods";
import { defined } from "../../verify/statistics";
import { POOR_ACCURACY } from "../../verify/summary";
import { calibrationPlot, histogram, violinPlot } from "./plots";
import { STYLE } from "./style";
import {
  classTable,
  contextLines,
  DISTRUST,
  REMEDY,
  scoreOf,
  verdict,
  whereIs,
  methodTable,
  summaryTables,
  type VerifyReport,
  whole,
} from "./tables";

function folded(content: Table): Markup {
  return markup`<details><summary>${content.title} (${whole(content.rows.length)})</summary>${table(content, false)}</details>`;
}

function violins(title: string, scores: ChainScore[]): Markup {
  return violinPlot(title, [
    ["Next-access accuracy", defined(scores.map(({ nextAccessAccuracy }) => nextAccessAccuracy))],
    ["Match rate", defined(scores.map(({ matchRate }) => matchRate))],
    ["Termination rate", defined(scores.map(({ terminationRate }) => terminationRate))],
  ]);
}

function distrusted({ worst }: VerifyReport): Markup | string {
  if (worst.length === 0) return "";
  const items = worst.map(
    (each) =>
      markup`<li><code>${each.label}</code><small>${whereIs(each)}</small><b>${scoreOf(each)}.</b> ${each.reason!}</li>\n`,
  );
  return markup`<h2 id="distrust">${DISTRUST}</h2><p>${REMEDY}</p><ol class="distrusted">${items}</ol>`;
}

export function formatHtml(report: VerifyReport): string {
  const { summary, methods, classes } = report;
  const tables = summaryTables(summary);
  const withCalls = methods.flatMap((method) => method.withCalls ?? []);
  const own = methods.flatMap((method) => method.own ?? []);
  const cosines = defined(classes.map(({ affinityCosine }) => affinityCosine));
  const spearmans = defined(classes.map(({ affinitySpearman }) => affinitySpearman));
  const hottestMethods = methods.toSorted((a, b) => b.calls - a.calls);
  const hottestClasses = classes.toSorted((a, b) => b.accesses - a.accesses);
  const poor = String(POOR_ACCURACY);
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Predictions against ${path.basename(report.recording)}</title><style>${STYLE}</style></head><body>
<h1>Predictions against a real run</h1>
<p class="verdict">${verdict(report)}</p>
${distrusted(report)}

<h2 id="scored">What was scored</h2>
<p>${contextLines(report).map((line) => markup`${line}<br>`)}</p>
${folded(methodTable("Methods", hottestMethods))}
${folded(classTable("Classes", hottestClasses))}

<h2 id="chains">Do the chains follow the run?</h2>
<p>Recorded calls are replayed on each method's chain. Next access is the share of steps that were its likeliest, match the
share of accesses that it allowed for, and termination the share of calls that ended where it can. A violin is wide where many methods score. Its bar spans the
middle half of them, the line is the median and the ring is the mean.</p>
<div class="row">${violins("With calls", withCalls)}${violins("Own accesses", own)}</div>
${table(tables.chains, false)}

<h2 id="warnings">Can predictability be trusted?</h2>
<p>Each dot is a method, a triangle if it is warned about. The rings are the means of methods with like predictability, and
belong on the diagonal. Warned methods belong under the line at ${poor}.</p>
<div class="row">${calibrationPlot("Predictability against real accuracy", methods, summary.calibration)}
<div>${table(tables.warnings)}${table(tables.correlations)}</div></div>

<h2 id="fields">Are the right fields used together?</h2>
<p>Predicted affinity against measured, for each class with four or more accessed fields. The cosine compares the
weights and Spearman's coefficient their order. Both are best at 1.</p>
<div class="row">${histogram("Affinity weights", "Cosine similarity", cosines, 0)}
${histogram("Affinity order", "Spearman's coefficient", spearmans, -1)}</div>
<div class="row">${table(tables.fields, false)}<div></div></div>

</body></html>
`.source;
}
