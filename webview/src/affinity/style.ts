import type { StylesheetJson } from "cytoscape";
import { FONT_SIZE } from "../graph/drawing";
import { markStyles, type Theme } from "../graph/theme";
import { BAND_WIDTH } from "./elements";

export function affinityStyle(theme: Theme): StylesheetJson {
  const rules = {
    node: {
      label: "data(label)",
      width: "data(diameter)",
      height: "data(diameter)",
      "text-valign": "center",
      "text-margin-x": "data(margin)",
      "text-events": "yes",
      "font-family": theme.font,
      "font-size": FONT_SIZE,
      color: theme.text,
      "background-color": theme.accent,
      "pie-1-background-color": theme.write,
      "pie-1-background-size": "data(writePercent)",
      "overlay-opacity": 0,
    },
    ".left": { "text-halign": "left" },
    ".right": { "text-halign": "right" },
    ".untouched": {
      "background-color": theme.background,
      "border-width": 1,
      "border-color": theme.line,
      color: theme.quiet,
    },
    ".link, .predicted": { "background-opacity": 0, "pie-1-background-opacity": 0, events: "no", "text-events": "no" },
    ".link": { color: theme.quiet, "font-size": FONT_SIZE - 1 },
    ".predicted": { "border-width": 1, "border-style": "dashed", "border-color": theme.text, "z-index": 1 },
    ".shared": {
      "border-width": 2,

      "border-color": theme.text,
      "border-position": "outside",
    },
    ".lit": { "font-weight": "bold" },
    ...markStyles(theme),
    edge: {
      width: "mapData(strength, 0, 1, 1, 7)",
      opacity: "mapData(strength, 0, 1, 0.4, 1)",
      "curve-style": "straight",
      "line-color": theme.line,
      events: "no",
      "z-index": 1,
    },
    "edge.apart": {
      width: 2,
      "curve-style": "unbundled-bezier",
      "control-point-distances": "data(bend)",
      "line-style": "dashed",
      "line-color": theme.write,
      "source-arrow-shape": "triangle",
      "target-arrow-shape": "triangle",
      "source-arrow-color": theme.write,
      "target-arrow-color": theme.write,
      "z-index": 2,
    },
    "edge.group": {
      width: BAND_WIDTH,
      opacity: 1,
      "line-color": theme.tint,
      "line-cap": "round",
      "z-index": 0,
      "source-endpoint": "inside-to-node",
      "target-endpoint": "inside-to-node",
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style })) as StylesheetJson;
}
