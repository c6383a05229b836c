import type { StylesheetJson } from "cytoscape";
import { FONT_SIZE } from "../graph/drawing";
import { markStyles, type Theme } from "../graph/theme";

export function chainStyle(theme: Theme): StylesheetJson {
  const rules = {
    node: {
      label: "data(label)",
      width: "data(width)",
      height: "data(height)",
      shape: "round-rectangle",
      "corner-radius": 4,
      "text-valign": "center",
      "font-family": theme.font,
      "font-size": FONT_SIZE,
      color: theme.text,
      "background-color": theme.background,
      "overlay-opacity": 0,
    },
    ".state, .terminal": { "border-width": 1, "border-color": theme.line },
    ".state": { "background-color": theme.surface },
    ".inside": { "background-color": theme.tint },
    ".terminal": { "corner-radius": 12, color: theme.quiet },
    ".state.likeliest, .terminal.likeliest": { "border-width": 2, "border-color": theme.accent },
    ".access": { "background-opacity": 0, "corner-radius": 2, "z-index": 1 },
    ".write": { "background-color": theme.write, "background-opacity": 0.3 },
    ".call, .callee": {
      "background-color": theme.accent,
      "background-opacity": 0.35,
      "corner-radius": 2,
      "z-index": 1,
    },
    ".gap": {
      "border-width": 1,
      "border-style": "dashed",
      "border-color": theme.line,
      color: theme.quiet,
      "font-size": FONT_SIZE - 1,
      "text-wrap": "wrap",
      "line-height": 1.2,
    },
    ".fence": { shape: "rectangle", "background-color": theme.text, events: "no", "z-index": 2 },
    ".more": { color: theme.quiet },
    ".odds": { "font-size": FONT_SIZE - 1, color: theme.quiet, events: "no" },
    ".odds.likeliest": { color: theme.text, "font-weight": "bold" },
    ".state.cursor, .gap.cursor": { "border-width": 4, "border-color": theme.cursor },
    ".access.cursor, .call.cursor": { "font-weight": "bold" },
    ...markStyles(theme),
    edge: {
      width: "mapData(p, 0, 1, 1, 2)",
      "curve-style": "round-segments",
      "segment-weights": "data(weights)",
      "segment-distances": "data(distances)",
      "segment-radii": 8,
      // An arc of fixed radius would turn far short of a sharp bend, and miss the label there.
      "radius-type": "influence-radius",
      "edge-distances": "node-position",
      "line-color": theme.line,
      "target-arrow-color": theme.line,
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.8,
      "overlay-opacity": 0,
    },
    "edge.loop": { "source-endpoint": "data(start)", "target-endpoint": "data(end)", "segment-radii": 6 },
    "edge.aside": { "line-style": "dotted", "target-arrow-shape": "none" },
    "edge.rare": { "line-style": "dashed", opacity: 0.35 },
    "edge.likeliest": { width: 3, "line-color": theme.accent, "target-arrow-color": theme.accent, "z-index": 1 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style })) as StylesheetJson;
}
