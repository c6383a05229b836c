/** What the graph builders produce. They know nothing of the page. */
import type { ElementDefinition } from "cytoscape";

export const FONT_SIZE = 12;

/** The width in pixels of a label. */
export type MeasureText = (text: string) => number;

export interface Drawing {
  /** With their positions. */
  elements: ElementDefinition[];
  /** What was left out to keep it readable. */
  omitted?: string;
}
