/** The frame and axes of a plot, as inline SVG that a page's style sheet colours. */
import type { ScaleLinear } from "d3-scale";
import { type Markup, markup } from "./markup";

export type Scale = ScaleLinear<number, number>;

export const WIDTH = 480;
export const MARGIN = { left: 52, right: 14, top: 12, bottom: 44 };
export const LEFT_TO_RIGHT = [MARGIN.left, WIDTH - MARGIN.right];

const middleOf = (scale: Scale): number => (scale.range()[0] + scale.range()[1]) / 2;

export function plot(title: string, height: number, content: Markup[]): Markup {
  return markup`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${title}">${content}</svg></figure>`;
}

export function leftAxis(y: Scale, label: string, ticks = y.ticks(5)): Markup {
  const lines = ticks.map(
    (tick) => markup`<path class="grid" d="M${MARGIN.left} ${y(tick)}H${WIDTH - MARGIN.right}"/>
<text x="${MARGIN.left - 8}" y="${y(tick) + 4}" text-anchor="end">${String(tick)}</text>`,
  );
  return markup`${lines}<text transform="translate(13 ${middleOf(y)}) rotate(-90)">${label}</text>`;
}

export function bottomAxis(x: Scale, top: number, label: string): Markup {
  const ticks = x.ticks(5).map((tick) => markup`<text x="${x(tick)}" y="${top + 18}">${String(tick)}</text>`);
  return markup`${ticks}<text x="${middleOf(x)}" y="${top + 37}">${label}</text>`;
}
