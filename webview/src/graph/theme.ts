/** A canvas can't use CSS variables, so the colours that `panel.css` names are read out for it. */
import { FONT_SIZE } from "./drawing";

const COLOURS = [
  "background",
  "surface",
  "text",
  "quiet",
  "line",
  "accent",
  "tint",
  "write",
  "cursor",
  "selected",
] as const;

export type Theme = Record<(typeof COLOURS)[number] | "font", string>;

const scratch = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;

function variable(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Cytoscape ignores a colour's alpha, which many themes rely on. */
function opaque(colour: string): string {
  for (const layer of [variable("background"), colour]) {
    scratch.fillStyle = layer;
    scratch.fillRect(0, 0, 1, 1);
  }
  return `rgb(${scratch.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
}

/** Cytoscape refuses a list of fonts with single quotes or letters beyond ASCII. */
function codeFont(): string {
  const fonts = variable("code-font").replaceAll("'", '"').split(",");
  return [...fonts.filter((font) => /^[\w" -]+$/.test(font)), "monospace"].join();
}

export function readTheme(): Theme {
  const colours = Object.fromEntries(COLOURS.map((name) => [name, opaque(variable(name))]));
  return { ...colours, font: codeFont() } as Theme;
}

/** VS Code applies a theme by rewriting the variables in the root's `style`. */
export function onThemeChange(listener: () => void): void {
  new MutationObserver(listener).observe(document.documentElement, { attributeFilter: ["style"] });
  // The HTML report follows the system.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener);
}

export function measureText(text: string): number {
  scratch.font = `${FONT_SIZE}px ${codeFont()}`;
  return Math.ceil(scratch.measureText(text).width);
}

/** The marks that both graphs have. Each differs in line as well as in colour. */
export function markStyles(theme: Theme): Record<string, object> {
  const outline = (colour: string, style: string): object => ({
    "outline-width": 2,
    "outline-offset": 1,
    "outline-color": colour,
    "outline-style": style,
  });
  return {
    "node.lit": { ...outline(theme.selected, "solid"), "z-index": 3 },
    "node.found": { ...outline(theme.text, "dashed"), "z-index": 3 },
    "node.focused": { ...outline(theme.text, "solid"), "outline-width": 3, "z-index": 4 },
  };
}
