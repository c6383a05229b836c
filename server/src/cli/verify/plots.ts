/** The report's plots, as inline SVG that the page's style sheet colours. */
import { bin, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { kernelDensityEstimation, mean, quantile, standardDeviation } from "simple-statistics";
import { type Markup, markup } from "../../present/markup";
import { bottomAxis, LEFT_TO_RIGHT, leftAxis, MARGIN, plot, type Scale } from "../../present/plot";
import { counted } from "../../present/wording";
import type { MethodScore } from "../../verify/score-methods";
import { type CalibrationBin, POOR_ACCURACY } from "../../verify/summary";
import { decimal } from "./tables";

const HEIGHT = 270;
const SCATTER_HEIGHT = 400;
/** Values that are all alike would give a violin with no height. */
const MIN_BANDWIDTH = 0.01;
const DENSITY_POINTS = 100;

function vertical(height: number, most = 1): Scale {
  return scaleLinear([0, most], [height - MARGIN.bottom, MARGIN.top]);
}

/** As in the paper: a Gaussian density with Scott's bandwidth, the quartiles, the median and the mean. */
function violin(values: number[], centre: number, halfWidth: number, y: Scale): Markup {
  const bandwidth = Math.max(MIN_BANDWIDTH, standardDeviation(values) * values.length ** -0.2);
  const density = kernelDensityEstimation(values, "gaussian", bandwidth);
  const points = range(DENSITY_POINTS + 1).map((step) => [step / DENSITY_POINTS, density(step / DENSITY_POINTS)]);
  const width = scaleLinear([0, Math.max(...points.map(([, thickness]) => thickness))], [0, halfWidth]);
  const outline = area<number[]>()
    .y(([value]) => y(value))
    .x0(([, thickness]) => centre - width(thickness))
    .x1(([, thickness]) => centre + width(thickness))
    .digits(1);
  const [lower, median, upper] = quantile(values, [0.25, 0.5, 0.75]);
  const average = mean(values);
  return markup`<g><title>Mean ${decimal(average)}, median ${decimal(median)}, quartiles ${decimal(lower)} and ${decimal(upper)}</title>
<path class="shape" d="${outline(points)!}"/><path class="quartiles" d="M${centre} ${y(lower)}V${y(upper)}"/>
<path class="median" d="M${centre - 13} ${y(median)}h26"/><circle class="mean" cx="${centre}" cy="${y(average)}" r="4.5"/></g>`;
}

export function violinPlot(title: string, series: [label: string, values: number[]][]): Markup {
  const y = vertical(HEIGHT);
  const x = scaleLinear([-0.5, series.length - 0.5], LEFT_TO_RIGHT);
  const violins = series.map(
    ([label, values], index) => markup`${values.length > 0 ? violin(values, x(index), 0.44 * (x(1) - x(0)), y) : ""}
<text x="${x(index)}" y="${y(0) + 18}">${label}</text>
<text x="${x(index)}" y="${y(0) + 35}">${values.length > 0 ? `mean ${decimal(mean(values))}` : "no data"}</text>`,
  );
  return plot(title, HEIGHT, [leftAxis(y, "Score of a method"), ...violins]);
}

/** Ten bars from `least` to 1. */
export function histogram(title: string, label: string, values: number[], least: number): Markup {
  const x = scaleLinear([least, 1], LEFT_TO_RIGHT);
  const bins = bin().domain([least, 1]).thresholds(x.ticks(10).slice(1, -1))(values);
  const y = vertical(HEIGHT, Math.max(1, ...bins.map(({ length }) => length))).nice(5);
  const bars = bins.map(
    ({ x0 = 0, x1 = 0, length }) =>
      markup`<rect class="shape" x="${x(x0) + 1}" width="${x(x1) - x(x0) - 2}" y="${y(length)}" height="${y(0) - y(length)}"><title>${counted(length, "class", "classes")}</title></rect>`,
  );
  const axes = [leftAxis(y, "Classes", y.ticks(5).filter(Number.isInteger)), bottomAxis(x, y(0), label)];
  return plot(title, HEIGHT, [...axes, ...bars]);
}

export function calibrationPlot(title: string, methods: MethodScore[], bins: CalibrationBin[]): Markup {
  const x = scaleLinear([0, 1], LEFT_TO_RIGHT);
  const y = vertical(SCATTER_HEIGHT);
  const dots = methods.flatMap(({ label, withCalls }) => {
    if (!withCalls || withCalls.nextAccessAccuracy === null) return [];
    const [across, down] = [x(withCalls.predictability), y(withCalls.nextAccessAccuracy)];
    return withCalls.hard
      ? markup`<path class="warned" d="M${across} ${down - 4}l4 7h-8z"><title>${label}</title></path>`
      : markup`<circle class="dot" cx="${across}" cy="${down}" r="2.6"><title>${label}</title></circle>`;
  });
  const means = bins.map((each): [number, number] => [x(each.predictability), y(each.nextAccessAccuracy)]);
  return plot(title, SCATTER_HEIGHT, [
    leftAxis(y, "Next-access accuracy in the run"),
    bottomAxis(x, y(0), "Predictability"),
    markup`<path class="guide" d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}M${x(0)} ${y(POOR_ACCURACY)}H${x(1)}"/>`,
    ...dots,
    markup`<path class="median" d="${line().digits(1)(means) ?? ""}"/>`,
    ...means.map(([cx, cy]) => markup`<circle class="mean" cx="${cx}" cy="${cy}" r="4"/>`),
  ]);
}
