/** Moves among a graph's nodes, and over the graph, with the keyboard. */
import { least } from "d3-array";
import type { Core, NodeCollection, NodeSingular } from "cytoscape";

export const KEYBOARD_HELP =
  "Arrow keys move between nodes and Enter picks one. Shift and an arrow pans; +, − and 0 zoom.";

const PAN_STEP = 60;
const DIRECTIONS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Keys {
  /** The nodes that can be picked. */
  stops: () => NodeCollection;
  current: () => NodeSingular | undefined;
  moveTo: (node: NodeSingular | undefined) => void;
  pick: (node: NodeSingular) => void;
  pan: (x: number, y: number) => void;
  zoom: (steps: -1 | 0 | 1) => void;
}

/** A node straight ahead beats a nearer one off to the side. */
function nextInDirection(
  from: NodeSingular,
  stops: NodeCollection,
  [x, y]: [number, number],
): NodeSingular | undefined {
  return least(stops.toArray(), (node) => {
    const [dx, dy] = [node.position("x") - from.position("x"), node.position("y") - from.position("y")];
    const ahead = dx * x + dy * y;
    return ahead > 1 ? ahead + 2 * Math.abs(dx * y - dy * x) : undefined;
  });
}

export function listenToKeys(cy: Core, keys: Keys): void {
  const container = cy.container()!;
  container.tabIndex = 0;
  // Cytoscape cancels the press that would move the focus here, and keys would go on typing in the editor.
  cy.on("tapstart cxttapstart", () => container.focus({ preventScroll: true }));
  container.addEventListener("blur", () => keys.moveTo(undefined));
  container.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = DIRECTIONS[event.key];
    const current = keys.current();
    const zoom = ({ "+": 1, "=": 1, "-": -1, "0": 0 } as const)[event.key];
    if (direction && event.shiftKey) keys.pan(-PAN_STEP * direction[0], -PAN_STEP * direction[1]);
    else if (direction && current) keys.moveTo(nextInDirection(current, keys.stops(), direction) ?? current);
    else if (direction) keys.moveTo(keys.stops().nodes(".cursor").toArray().at(0) ?? keys.stops().toArray().at(0));
    else if ((event.key === "Enter" || event.key === " ") && current) keys.pick(current);
    else if (zoom !== undefined) keys.zoom(zoom);
    else return;
    event.preventDefault();
  });
}
