/** One page that needs no network and no script. */
import path from "node:path";
import { percent } from "../../present/notation";
import type { ChainScore } from "../../verify/score-methods";
import { defined, type Figure } from "../../verify/statistics";
import { POOR_ACCURACY } from "../../verify/summary";
import { type Markup, markup } from "./markup";
import { calibrationPlot, histogram, violinPlot } from "./plots";
import {
  classTable,
  contextLines,
  decimal,
  methodTable,
  summaryTables,
  type Table,
  type VerifyReport,
  whole,
  worstTable,
} from "./tables";

const STYLE = markup`
:root { color-scheme: light dark; --page: #fff; --ink: #1f2328; --faint: #59636e; --rule: #d8dee4; --blue: #2f6fb7; --orange: #d4570b }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --ink: #e6edf3; --faint: #9aa5b1; --rule: #333a44; --blue: #6cb0f5; --orange: #ff9b54 }
}
body { max-width: 1040px; margin: 32px auto; padding: 0 20px; font: 15px/1.5 system-ui, sans-serif; background: var(--page); color: var(--ink) }
h1 { margin-bottom: 4px; font-size: 26px }
h2 { margin: 40px 0 4px; font-size: 20px }
p { margin: 4px 0 12px; color: var(--faint) }
.row { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 12px 40px; align-items: start }
.headlines { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 12px; margin-top: 20px }
.headlines div { padding: 10px 14px; border: 1px solid var(--rule); border-radius: 6px; color: var(--faint) }
.headlines b { display: block; font-size: 28px; color: var(--ink) }
.scroll { overflow-x: auto; margin: 12px 0 }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top }
th { white-space: nowrap }
.text { text-align: left; overflow-wrap: anywhere; min-width: 12em }
small { display: block; color: var(--faint) }
figure { margin: 12px 0 0 }
caption, figcaption, summary { font-weight: 600; text-align: left }
summary { margin: 8px 0; cursor: pointer }
svg { width: 100%; font-size: 12px; fill: var(--faint); text-anchor: middle }
.grid { stroke: var(--rule) }
.guide { fill: none; stroke: var(--faint); stroke-dasharray: 4 4 }
.shape { fill: var(--blue); fill-opacity: .35; stroke: var(--blue) }
.quartiles { stroke: var(--ink); stroke-width: 5 }
.median { fill: none; stroke: var(--ink); stroke-width: 2 }
.mean { fill: var(--page); stroke: var(--ink); stroke-width: 2 }
.dot { fill: var(--blue); fill-opacity: .35 }
.warned { fill: var(--orange); fill-opacity: .75 }
`;

function withNote(cell: string): Markup {
  const [text, ...notes] = cell.split("\n");
  return markup`${text}${notes.map((note) => markup`<small>${note}</small>`)}`;
}

function table({ title, head, rows, textColumns }: Table, hasCaption = true): Markup {
  // A terminal wants names last, where they may be of any length. A narrow page would lose them there.
  const order = [...new Set([...textColumns.slice(0, 1), ...(rows.at(0) ?? head).keys()])];
  const cells = (tag: string, texts: string[]): Markup[] =>
    order.map(
      (column) =>
        markup`<${tag}${textColumns.includes(column) ? markup` class="text"` : ""}>${withNote(texts[column])}</${tag}>`,
    );
  return markup`<div class="scroll"><table aria-label="${title}">${hasCaption ? markup`<caption>${title}</caption>` : ""}
${head.length > 0 ? markup`<tr>${cells("th", head)}</tr>` : ""}
${rows.map((row) => markup`<tr>${cells("td", row)}</tr>\n`)}</table></div>`;
}

function folded(content: Table): Markup {
  return markup`<details><summary>${content.title} (${whole(content.rows.length)})</summary>${table(content, false)}</details>`;
}

function headlines({ summary }: VerifyReport): Markup {
  const share = (figure: Figure): string => (figure === null ? "-" : percent(figure));
  return markup`<div class="headlines">
<div><b>${share(summary.nextAccessAccuracy)}</b>of next accesses guessed</div>
<div><b>${share(summary.matchRate)}</b>of accesses matched</div>
<div><b>${share(summary.terminationRate)}</b>of calls end at an exit</div>
<div><b>${decimal(summary.affinityCosine)}</b>affinity cosine</div></div>`;
}

function violins(title: string, scores: ChainScore[]): Markup {
  return violinPlot(title, [
    ["Next-access accuracy", defined(scores.map(({ nextAccessAccuracy }) => nextAccessAccuracy))],
    ["Match rate", defined(scores.map(({ matchRate }) => matchRate))],
    ["Termination rate", defined(scores.map(({ terminationRate }) => terminationRate))],
  ]);
}

function worstSection(report: VerifyReport): Markup {
  const worst = worstTable(report);
  const heading = markup`<h2>${worst.title}</h2>`;
  const poor = String(POOR_ACCURACY);
  if (report.summary.nextAccessAccuracy === null) return markup`${heading}<p>No method was scored with its calls.</p>`;
  if (worst.rows.length === 0) return markup`${heading}<p>No method scores under ${poor}.</p>`;
  return markup`${heading}<p>Methods that score under ${poor}, by the wrong guesses that they cost in the whole run. Expected is their
predictability, and Own their accuracy without callees.</p>${table(worst, false)}`;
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
<title>OOPredictor: ${path.basename(report.recording)}</title><style>${STYLE}</style></head><body>
<h1>Predictions against a real run</h1>
<p>${contextLines(report).map((line) => markup`${line}<br>`)}</p>
${headlines(report)}

<h2>Do the chains follow the run?</h2>
<p>Recorded calls are replayed on each method's chain. A violin is wide where many methods score. Its bar spans the
middle half of them, the line is the median and the ring is the mean.</p>
<div class="row">${violins("With calls", withCalls)}${violins("Own accesses", own)}</div>
${table(tables.chains, false)}

<h2>Can predictability be trusted?</h2>
<p>Each dot is a method, a triangle if it is warned about. The rings are the means of methods with like predictability, and
belong on the diagonal. Warned methods belong under the line at ${poor}.</p>
<div class="row">${calibrationPlot("Predictability against real accuracy", methods, summary.calibration)}
<div>${table(tables.warnings)}${table(tables.correlations)}</div></div>

<h2>Are the right fields used together?</h2>
<p>Predicted affinity against measured, for each class with four or more accessed fields. The cosine compares the
weights and Spearman's coefficient their order. Both are best at 1.</p>
<div class="row">${histogram("Affinity weights", "Cosine similarity", cosines, 0)}
${histogram("Affinity order", "Spearman's coefficient", spearmans, -1)}</div>
<div class="row">${table(tables.fields, false)}<div></div></div>

${worstSection(report)}

<h2>Everything that was scored</h2>
${folded(methodTable("Methods", hottestMethods))}
${folded(classTable("Classes", hottestClasses))}
</body></html>
`.source;
}
