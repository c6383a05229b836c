/** The buttons above a graph, and the strips that they open. */
import "./tools.css";
import { type Export, EXPORT_FORMATS } from "../../../server/src/protocol/messages";
import { element, type Toggle, toggleButton, toolButton } from "../dom";
import { MAX_DETAIL } from "../graph/drawing";

interface Actions {
  zoom: (steps: -1 | 0 | 1) => void;
  showTable: (isShown: boolean) => void;
  /** `step` moves on to another match. */
  find: (query: string, step: -1 | 0 | 1) => void;
  setDetail: (detail: number) => void;
  export: (format: Export["format"]) => void;
}

export interface Tools {
  buttons: HTMLElement;
  strips: HTMLElement[];
  table: Toggle;
  openSearch: () => void;
  showMatches: (text: string) => void;
  /** With nothing omitted at the least detail, there is no slider. */
  showDetail: (detail: number, omitted: string | undefined) => void;
}

function strip(name: string, ...children: (Node | string)[]): HTMLElement {
  return Object.assign(element("div", `strip ${name}`, ...children), { hidden: true });
}

function input(properties: Record<string, string | boolean>): HTMLInputElement {
  return Object.assign(document.createElement("input"), properties);
}

export function createTools(title: string, actions: Actions): Tools {
  const query = input({ type: "text", placeholder: "Field or call", ariaLabel: `Find in ${title}`, spellcheck: false });
  const matches = Object.assign(element("span", "matches"), { role: "status" });
  const searchStrip = strip("search", query, matches);
  const search = toggleButton("Find", "Search for a name (/)", setSearching);
  function setSearching(isOn: boolean): void {
    search.set(isOn);
    searchStrip.hidden = !isOn;
    (isOn ? query : search.element).focus();
    actions.find(isOn ? query.value.trim() : "", 0);
  }
  query.addEventListener("input", () => actions.find(query.value.trim(), 0));
  query.addEventListener("keydown", (event) => {
    if (event.key === "Enter") actions.find(query.value.trim(), event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    event.stopPropagation();
    setSearching(false);
  });

  const formats = EXPORT_FORMATS.map((format) =>
    toolButton(format.toUpperCase(), "Save in this format", () => actions.export(format)),
  );
  const exportStrip = strip("export", "Save as", ...formats);
  const exporting = toggleButton("Export", "Save as a file", (isOn) => (exportStrip.hidden = !isOn));

  const slider = input({ type: "range", min: "0", max: String(MAX_DETAIL), ariaLabel: `Detail of ${title}` });
  const omittedText = element("span", "omitted");
  const detailStrip = strip("detail graph-only", element("label", "", "Detail", slider), omittedText);
  slider.addEventListener("input", () => actions.setDetail(slider.valueAsNumber));

  const table = toggleButton("Table", "Show all of it as a table", actions.showTable);
  const zoomButtons = [
    toolButton("−", "Zoom out", () => actions.zoom(-1)),
    toolButton("+", "Zoom in", () => actions.zoom(1)),
    toolButton("Fit", "Show the whole graph", () => actions.zoom(0)),
  ];
  return {
    buttons: element(
      "span",
      "tools",
      element("span", "graph-only", ...zoomButtons),
      search.element,
      table.element,
      exporting.element,
    ),
    strips: [searchStrip, exportStrip, detailStrip],
    table,
    openSearch: () => setSearching(true),
    showMatches: (text) => (matches.textContent = text),
    showDetail(detail, omitted) {
      detailStrip.hidden = detail === 0 && omitted === undefined;
      slider.valueAsNumber = detail;
      omittedText.textContent = slider.ariaValueText = omitted ?? "nothing hidden";
    },
  };
}
