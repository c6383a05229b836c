/** A simulation with charts, for the HTML page and the panel. */
import { scaleLinear } from "d3-scale";
import type { Simulation } from "../protocol/simulation";
import { type Markup, markup } from "./markup";
import { bottomAxis, MARGIN, plot, WIDTH } from "./plot";
import { type SimulationPart, simulationHeading, simulationParts } from "./simulation";
import { tableMarkup } from "./table";

export const PAGE_ROWS = 12;
const BAR = { height: 16, step: 24 };
/** Left of the bars for their labels, and right of them for their figures. */
const ROOM = { label: 208, figure: 52 };
const MAX_LABEL = 27;

function barChart({ title, axis, bars }: SimulationPart["chart"]): Markup {
  const bottom = MARGIN.top + BAR.step * bars.length;
  const most = Math.max(...bars.map(({ value }) => value)) || 1;
  const x = scaleLinear([0, most], [ROOM.label, WIDTH - ROOM.figure]).nice(5);
  const grid = x.ticks(5).map((tick) => markup`<path class="grid" d="M${x(tick)} ${MARGIN.top - 4}V${bottom}"/>`);
  const rows = bars.map(({ label, value, text }, row) => {
    const top = MARGIN.top + BAR.step * row;
    const short = label.length > MAX_LABEL ? `…${label.slice(1 - MAX_LABEL)}` : label;
    return markup`<g><title>${label}: ${text}</title><text x="${ROOM.label - 8}" y="${top + 12}" text-anchor="end">${short}</text>
<rect class="shape" x="${x(0)}" y="${top}" width="${x(value) - x(0)}" height="${BAR.height}"/>
<text x="${x(value) + 6}" y="${top + 12}" text-anchor="start">${text}</text></g>`;
  });
  return plot(title, bottom + MARGIN.bottom, [...grid, ...rows, bottomAxis(x, bottom, axis)]);
}

function partMarkup({ table, chart, notes }: SimulationPart): Markup {
  const figures =
    table.rows.length > 0
      ? markup`<div class="row">${barChart(chart)}
<div class="scroll" tabindex="0" role="group" aria-label="${table.title}">${tableMarkup(table, false)}</div></div>`
      : "";
  return markup`<section><h2>${table.title}</h2>${notes.map((note) => markup`<p>${note}</p>`)}${figures}</section>\n`;
}

/** The rows of its first table are `shownLines`. */
export function simulationMarkup(simulation: Simulation, nameOf: (file: string) => string): Markup {
  return markup`<h1>Where the run waits for memory</h1>
<p>${simulationHeading(simulation).map((line) => markup`${line}<br>`)}</p>
${simulationParts(simulation, { nameOf, rows: PAGE_ROWS }).map(partMarkup)}`;
}
