/** What the graph builders produce. They know nothing of the page. */
import type { ElementDefinition } from "cytoscape";
import { counted, listed } from "../../../server/src/present/wording";

export const FONT_SIZE = 12;

/** The width in pixels of a label. */
export type MeasureText = (text: string) => number;

export interface Drawing {
  /** With their positions. */
  elements: ElementDefinition[];
  /** What was left out to keep it readable. */
  omitted?: string;
}

/** The slider's last step. At 0 a large graph shows only what matters most. */
export const MAX_DETAIL = 4;

/** From `least` at no detail to `most` at full detail, by equal factors. */
export function amountAt(detail: number, least: number, most: number): number {
  return most <= least ? least : Math.round(least * (most / least) ** (detail / MAX_DETAIL));
}

export function describeHidden(counts: Record<string, number>): string | undefined {
  const hidden = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? counted(count, name) : []));
  return hidden.length > 0 ? `${listed(hidden)} hidden` : undefined;
}
