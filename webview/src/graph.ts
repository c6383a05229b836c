/** One Cytoscape canvas, which draws again only when the picture changes. */
import cytoscape, {
  type EventObjectNode,
  type CollectionReturnValue,
  type NodeSingular,
  type Position,
  type StylesheetJson,
} from "cytoscape";
import type { Drawing } from "./drawing";
import { onThemeChange, readTheme, type Theme } from "./theme";
import { bringIntoView, fitReadably, fitWhole, isOnScreen, zoomBy } from "./viewport";

export interface Meaning {
  tooltip: string;
  /** What a click does. */
  pick?: () => void;
}

export interface GraphContent {
  /** Which method or class it is. While that stays, so do the user's pan and zoom. */
  identity: string;
  /** While this stays, `draw` is not called again. */
  shape: string;
  draw: () => Drawing;
  /** The node to open on, when not all fits. */
  start?: string;
  /** The node that the user has just clicked, which stays in view. */
  focus?: string;
  /** The nodes under the editor's cursor. */
  marked: string[];
  describe: (node: NodeSingular) => Meaning;
}

export interface Graph {
  /** Returns what the drawing leaves out. */
  show: (content: GraphContent) => string | undefined;
  zoomBy: (factor: number) => void;
  fit: () => void;
}

export function createGraph(container: HTMLElement, style: (theme: Theme) => StylesheetJson): Graph {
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
  let shown: GraphContent | undefined;
  let omitted: string | undefined;
  let isUserPlaced = false;
  let lastTap: Position | undefined;

  function place(): void {
    if (!shown || cy.height() === 0) return;
    if (!isUserPlaced) fitReadably(cy, shown.start === undefined ? undefined : cy.$id(shown.start));
    bringIntoView(cy, cy.nodes(".cursor"));
  }

  function keepAt(node: CollectionReturnValue, point: Position): void {
    if (node.empty()) return place();
    if (!isUserPlaced) return fitReadably(cy, node);
    const { x, y } = node.renderedPosition();
    cy.panBy({ x: point.x - x, y: point.y - y });
  }

  function show(content: GraphContent): string | undefined {
    const previous = shown;
    shown = content;
    if (content.identity !== previous?.identity) isUserPlaced = false;
    const isRedrawn = content.shape !== previous?.shape;
    if (isRedrawn) {
      const drawing = content.draw();
      omitted = drawing.omitted;
      cy.elements().remove();
      cy.add(drawing.elements);
    }
    cy.nodes(".cursor").removeClass("cursor");
    for (const id of content.marked) cy.$id(id).addClass("cursor");
    if (content.focus !== undefined && lastTap) keepAt(cy.$id(content.focus), lastTap);
    else if (isRedrawn || content.identity !== previous?.identity) place();
    else if (content.marked.join() !== previous.marked.join()) bringIntoView(cy, cy.nodes(".cursor"));
    return omitted;
  }

  onThemeChange(() => cy.style(style(readTheme())));
  new ResizeObserver(() => {
    cy.resize();
    place();
  }).observe(container);
  cy.on("dragpan scrollzoom pinchzoom", () => (isUserPlaced = true));
  cy.on("viewport add", () => markCroppedSoon());
  cy.on("tap", "node", ({ target }: EventObjectNode) => {
    lastTap = { ...target.renderedPosition() };
    shown?.describe(target).pick?.();
  });
  cy.on(
    "mouseover",
    "node",
    ({ target }: EventObjectNode) => (container.title = shown?.describe(target).tooltip ?? ""),
  );
  cy.on("mouseout remove", "node", () => container.removeAttribute("title"));

  let frame = 0;
  function markCroppedSoon(): void {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => container.classList.toggle("cropped", !isOnScreen(cy, cy.nodes())));
  }

  return {
    show,
    zoomBy(factor) {
      isUserPlaced = true;
      zoomBy(cy, factor);
    },
    fit() {
      isUserPlaced = true;
      fitWhole(cy);
    },
  };
}
