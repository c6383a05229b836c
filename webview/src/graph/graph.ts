/** One Cytoscape canvas, which draws again only when the picture changes. */
import cytoscape, { type EventObjectNode, type NodeSingular, type Position, type StylesheetJson } from "cytoscape";
import type { Drawing } from "./drawing";
import { listenToKeys } from "./keyboard";
import { areGraphsKeptInPlace } from "./steady";
import { toSvg } from "./svg";
import { onThemeChange, readTheme, type Theme } from "./theme";
import { bringIntoView, fitReadably, fitWhole, holdStill, isOnScreen, zoomBy } from "./viewport";

const ZOOM_STEP = 1.3;
/** Browsers refuse a canvas that is much larger. */
const MAX_PNG_PIXELS = 8_000;

export interface Meaning {
  tooltip: string;
  /** What a click does. */
  pick?: () => void;
}

/** Node ids by the class that marks them: under the editor's cursor, of the selected field, or found by a search. */
export type Marks = Record<"cursor" | "lit" | "found", string[]>;

export interface Picture {
  /** Which method or class it is. While that stays, so do the pan and the zoom. */
  identity: string;
  /** While this stays, `draw` is not called again. */
  shape: string;
  draw: () => Drawing;
  /** When this changes, it is drawn and placed anew, unless the user has placed it. */
  framing: string;
  /** The nodes to open on when not all fits, and most of all the first. */
  start: string[];
  /** The node that the user has just clicked, which stays in view. */
  focus?: string;
  marks: Marks;
  describe: (node: NodeSingular) => Meaning;
}

export interface Graph {
  /** Returns what the drawing leaves out. */
  show: (picture: Picture) => string | undefined;
  /** In, out, or with 0 to the whole graph. */
  zoom: (steps: -1 | 0 | 1) => void;
  /** Returns false if it is not drawn. */
  goTo: (id: string | undefined) => boolean;
  toImage: (format: "svg" | "png", title: string) => string;
}

/** `announce` gets the words for the node that the keyboard is on. */
export function createGraph(
  container: HTMLElement,
  style: (theme: Theme) => StylesheetJson,
  announce: (text: string) => void,
): Graph {
  const cy = cytoscape({
    container,
    style: style(readTheme()),
    layout: { name: "preset", fit: false },
    minZoom: 0.05,
    maxZoom: 3,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
  });
  let shown: Picture | undefined;
  let omitted: string | undefined;
  let isUserPlaced = false;
  let lastPick: Position | undefined;
  /** It has been placed for a box that the same update may still change. */
  let isJustPlaced = false;
  const measure = (): { top: number; height: number; window: string } => {
    const { top, height } = container.getBoundingClientRect();
    return { top: top + scrollY, height, window: `${innerWidth} ${innerHeight}` };
  };
  let box = measure();
  const focused = (): NodeSingular | undefined => cy.nodes(".focused").toArray().at(0);

  const showsStart = (picture: Picture | undefined): boolean =>
    !!picture && cy.$id(picture.start[0]).nonempty() && isOnScreen(cy, cy.$id(picture.start[0]));

  function place(): void {
    if (!shown || cy.height() === 0) return;
    isJustPlaced = true;
    requestAnimationFrame(() => setTimeout(() => (isJustPlaced = false)));
    if (!isUserPlaced) fitReadably(cy, shown.start.reduce((all, id) => all.union(cy.$id(id)), cy.collection()).nodes());
    bringIntoView(cy, cy.nodes(".cursor"));
  }

  function keepAt(id: string, point: Position): void {
    const node = cy.$id(id);
    if (node.empty()) return place();
    if (container.matches(":focus-visible")) moveTo(node);
    if (!isUserPlaced) return fitReadably(cy, node);
    const { x, y } = node.renderedPosition();
    cy.panBy({ x: point.x - x, y: point.y - y });
  }

  function show(picture: Picture): string | undefined {
    const previous = shown;
    shown = picture;
    const isOther = picture.identity !== previous?.identity;
    const isRefitted = isOther || picture.framing !== previous.framing;
    const isRedrawn = isRefitted || picture.shape !== previous.shape;
    if (isOther) isUserPlaced = false;
    const showedStart = !isUserPlaced && showsStart(previous);
    const restore = isRedrawn && !isRefitted ? holdStill(cy) : undefined;
    if (isRedrawn) {
      const drawing = picture.draw();
      omitted = drawing.omitted;
      cy.elements().remove();
      cy.add(drawing.elements);
      announce("");
    }
    cy.batch(() => {
      for (const [mark, ids] of Object.entries(picture.marks)) {
        cy.nodes(`.${mark}`).removeClass(mark);
        for (const id of ids) cy.$id(id).addClass(mark);
      }
    });
    if (picture.focus !== undefined && lastPick) keepAt(picture.focus, lastPick);
    else if (isRedrawn && !restore?.()) place();
    else if (isRedrawn && showedStart && !showsStart(picture)) bringIntoView(cy, cy.$id(picture.start[0]).nodes());
    else if (picture.marks.cursor.join() !== previous?.marks.cursor.join()) bringIntoView(cy, cy.nodes(".cursor"));
    return omitted;
  }

  function pick(node: NodeSingular): void {
    lastPick = { ...node.renderedPosition() };
    shown?.describe(node).pick?.();
  }

  function moveTo(node: NodeSingular | undefined): void {
    cy.nodes(".focused").removeClass("focused");
    node?.addClass("focused");
    if (node) bringIntoView(cy, cy.nodes(".focused"));
    announce((node && shown?.describe(node).tooltip) ?? "");
  }

  function zoom(steps: -1 | 0 | 1): void {
    isUserPlaced = true;
    if (steps === 0) fitWhole(cy);
    else zoomBy(cy, ZOOM_STEP ** steps);
  }

  function toImage(format: "svg" | "png", title: string): string {
    // Where the cursor happens to be is no part of the picture.
    const marked = ["cursor", "focused"].map((mark) => [mark, cy.nodes(`.${mark}`).removeClass(mark)] as const);
    const theme = readTheme();
    const { w, h } = cy.elements().boundingBox();
    const scale = Math.min(2, MAX_PNG_PIXELS / Math.max(w, h));
    const image =
      format === "svg"
        ? toSvg(cy, title, theme)
        : cy.png({ output: "base64", full: true, bg: theme.background, scale });
    for (const [mark, nodes] of marked) nodes.addClass(mark);
    return image;
  }

  onThemeChange(() => cy.style(style(readTheme())));
  new ResizeObserver(() => {
    cy.resize();
    const [before, now] = [box, (box = measure())];
    const isSameWindow = before.window === now.window && before.height > 0 && now.height > 0;
    if (!isSameWindow || !areGraphsKeptInPlace() || isJustPlaced) return place();
    cy.panBy({ x: 0, y: before.top - now.top });
  }).observe(container);
  cy.on("dragpan scrollzoom pinchzoom", () => (isUserPlaced = true));
  cy.on("viewport add resize", () => markCroppedSoon());
  cy.on("tap", "node", ({ target }: EventObjectNode) => pick(target));
  cy.on(
    "mouseover",
    "node",
    ({ target }: EventObjectNode) => (container.title = shown?.describe(target).tooltip ?? ""),
  );
  cy.on("mouseout remove", "node", () => container.removeAttribute("title"));
  listenToKeys(cy, {
    stops: () => cy.nodes(".stop"),
    current: focused,
    moveTo,
    pick,
    zoom,
    pan(x, y) {
      isUserPlaced = true;
      cy.panBy({ x, y });
    },
  });

  let frame = 0;
  function markCroppedSoon(): void {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => container.classList.toggle("cropped", !isOnScreen(cy, cy.nodes())));
  }

  function goTo(id: string | undefined): boolean {
    const node = id === undefined ? undefined : cy.$id(id).nodes().toArray().at(0);
    moveTo(node);
    return node !== undefined;
  }
  return { show, zoom, goTo, toImage };
}
