import type { StylesheetJson } from "cytoscape";
import { FONT_SIZE } from "../drawing";
import type { Theme } from "../theme";

export function affinityStyle(theme: Theme): StylesheetJson {
  const rules = {
    node: {
      label: "data(label)",
      width: "data(diameter)",
      height: "data(diameter)",
      "text-valign": "center",
      "text-events": "yes",
      "font-family": theme.font,
      "font-size": FONT_SIZE,
      color: theme.text,
      "background-color": theme.accent,
      "pie-1-background-color": theme.write,
      "pie-1-background-size": "data(writePercent)",
      "overlay-opacity": 0,
    },
    ".left": { "text-halign": "left", "text-margin-x": -7 },
    ".right": { "text-halign": "right", "text-margin-x": 7 },
    ".untouched": {
      "background-color": theme.background,
      "border-width": 1,
      "border-color": theme.line,
      color: theme.quiet,
    },
    ".cursor": { "outline-width": 3, "outline-offset": 2, "outline-color": theme.cursor, "font-weight": "bold" },
    edge: {
      width: "mapData(strength, 0, 1, 1, 7)",
      opacity: "mapData(strength, 0, 1, 0.4, 1)",
      "curve-style": "straight",
      "line-color": theme.line,
      events: "no",
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style })) as StylesheetJson;
}
