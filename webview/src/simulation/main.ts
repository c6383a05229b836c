/** The page of the panel that shows a simulation. */
import "./simulation.css";
import { shownLines } from "../../../server/src/present/simulation";
import { PAGE_ROWS, simulationMarkup } from "../../../server/src/present/simulation-markup";
import type { SimulationView } from "../../../server/src/protocol/simulation";
import { button, element } from "../dom";

const host = acquireVsCodeApi<object>();
const main = element("main", "", element("p", "", "Replaying the recording…"));
document.body.append(main);
let shown: string | undefined;

function show(view: SimulationView): void {
  const content =
    "empty" in view ? view.empty : simulationMarkup(view.simulation, (uri) => view.names?.[uri] ?? uri).source;
  if (content === shown) return;
  shown = content;
  if ("empty" in view) return main.replaceChildren(element("p", "", content));
  // `markup` has escaped every name.
  main.innerHTML = content;
  const cells = main.querySelectorAll("section:first-of-type td:first-child");
  shownLines(view.simulation, PAGE_ROWS).forEach(({ file: uri, line }, row) => {
    const open = (): void => host.postMessage({ type: "reveal", uri, span: { line, column: 1, length: 0 } });
    cells[row].replaceChildren(button("link", open, cells[row].textContent ?? ""));
  });
}

window.addEventListener("message", ({ data }: MessageEvent<SimulationView>) => show(data));
host.postMessage({ type: "ready" });
