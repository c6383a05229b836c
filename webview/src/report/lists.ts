/** The views that are text: the summary, each list in full, all classes, and what a search found. */
import { group } from "d3-array";
import { size } from "../../../server/src/present/heap-wording";
import { percent } from "../../../server/src/present/notation";
import * as summary from "../../../server/src/present/summary";
import { counted } from "../../../server/src/present/wording";
import { HOW_TO_SETTLE } from "../../../server/src/protocol/findings";
import { HOT_SPOT_LISTS, type HotSpot, type HotSpots } from "../../../server/src/protocol/hot-spots";
import type { ClassEntry, ReportData } from "../../../server/src/protocol/pages";
import { element, nameElement } from "../dom";
import { findingElement, placeText } from "./findings";
import { link, type Routes } from "./routes";
import type { Match } from "./search";

const MAX_MATCHES = 100;
/** For a list of which the terminal shows none. */
const FIRST_ROWS = 4;

export type List = keyof HotSpots;
type Cell = Node | string;

export interface Page {
  title: string;
  content: Cell[];
}

const EXPLANATIONS: Partial<Record<List, string>> = {
  misses: "The lines that wait longest for memory, when the recorded accesses are replayed on a model of the caches.",
  memory: "A field owns the arrays and library objects that can be reached only through it.",
  chases: "Each load needs the object that the one before gave, so their cache misses can't overlap. ×n repeats.",
  classes: "By their share of all reads and writes of fields.",
  hardMethods: "Their chains are the least sure. That does not make them slow.",
  leads: `A lead is advice that waits for a measurement. ${HOW_TO_SETTLE}`,
};

export function countOf(data: ReportData, list: List): number | undefined {
  return (list === "findings" || list === "leads" ? data[list] : data.hotSpots[list])?.length;
}

/** Those that the analysis had the evidence for, in the order of the terminal. */
export function listsIn(data: ReportData): List[] {
  const first: List[] = ["misses", "memory", ...(data.findings.length > 0 ? (["findings"] as const) : [])];
  return [...new Set([...first, ...(Object.keys(HOT_SPOT_LISTS) as List[])])].filter(
    (list) => countOf(data, list) !== undefined,
  );
}

export function packageOf({ name }: ClassEntry): string {
  return name.slice(0, Math.max(0, name.lastIndexOf("."))) || "(no package)";
}

function table(className: string, columns: string[], rows: Cell[][]): HTMLElement {
  const head = columns.map((name) => Object.assign(element("th", "", name), { scope: "col" }));
  const body = rows.map((cells) => element("tr", "", ...cells.map((cell) => element("td", "", cell))));
  return element("table", className, element("thead", "", element("tr", "", ...head)), element("tbody", "", ...body));
}

function named(spot: HotSpot, routes: Routes, note = ""): HTMLElement {
  const place = Object.assign(element("small", "", placeText(spot) + note), { title: spot.file });
  return element("div", "", link(routes.toPlace(spot), "code", nameElement(spot.label)), place);
}

function memoryTable({ hotSpots, basis }: ReportData, routes: Routes, isWhole: boolean): HTMLElement {
  const { bytes: all, matchedBytes } = basis.heap!;
  const amount = (bytes: number): HTMLElement => {
    const meter = Object.assign(element("meter", ""), { value: bytes / all, ariaHidden: "true" });
    return element("div", "amount", `${size(bytes)}, ${percent(bytes / all)}`, meter);
  };
  const spots = isWhole ? hotSpots.memory! : summary.firstMemorySpots(hotSpots.memory!);
  const rows = spots.map((spot): Cell[] => [named(spot, routes), amount(spot.bytes), summary.memoryDetail(spot)]);
  if (all > matchedBytes) rows.push(["Other objects", amount(all - matchedBytes), summary.restOfHeap(basis.heap!)]);
  return table("spots wordy", ["Field or class", "Of the heap", "What it is"], rows);
}

/** Returns also how many it shows. */
function listContent(data: ReportData, list: List, routes: Routes, isWhole: boolean): [Cell[], number] {
  const count = countOf(data, list)!;
  if (count === 0) return [[element("p", "", HOT_SPOT_LISTS[list].whenEmpty)], 0];
  const most = isWhole ? count : ((summary.MAX_ROWS as Partial<Record<List, number>>)[list] ?? FIRST_ROWS);
  const explanation = EXPLANATIONS[list] ? element("p", "quiet", EXPLANATIONS[list]) : "";
  const rows = (): HTMLElement[] => {
    switch (list) {
      case "findings":
      case "leads":
        return data[list].slice(0, most).map((finding) => findingElement(finding, routes));
      case "memory":
        return [memoryTable(data, routes, isWhole)];
      case "chases": {
        const cells = data.hotSpots.chases
          .slice(0, most)
          .map((each) => [
            named(each, routes, summary.chaseMark(each, data.basis)),
            element("span", "code", each.figures),
          ]);
        return [table("spots wordy", ["Method", "Loads"], cells)];
      }
      default: {
        const cells = data.hotSpots[list]!.slice(0, most).map((each) => [
          named(each, routes),
          element("span", "amount", each.figures),
          ...(list === "classes" ? [] : [each.explanation]),
        ]);
        return list === "classes"
          ? [table("spots", ["Class", "Share"], cells)]
          : [table("spots wordy", ["Where", "How much", "Why"], cells)];
      }
    }
  };
  return [[explanation, ...rows()], Math.min(most, count)];
}

export function summaryPage(data: ReportData, routes: Routes): Page {
  const facts = summary
    .basisRows(data.basis, (file) => file)
    .flatMap(([name, text]) => [...(name ? [element("dt", "", name)] : []), element("dd", "", text)]);
  const isLeftOut = (list: List): boolean => list === "hardMethods" || (list === "leads" && data.leads.length === 0);
  const sections = listsIn(data)
    .filter((list) => !isLeftOut(list))
    .flatMap((list) => {
      const [content, shown] = listContent(data, list, routes, false);
      const count = countOf(data, list)!;
      const all = link({ list }, "", `${HOT_SPOT_LISTS[list].title}: all ${count}`);
      return [
        element("h2", "", summary.listHeading(list, data.basis)),
        ...content,
        count > shown ? element("p", "", all) : "",
      ];
    });
  const next = data.basis.heap
    ? []
    : [
        element("h2", "", "Next"),
        element("p", "", "To see what each field costs, record a run with its heap, and make this report again:"),
        element(
          "pre",
          "code",
          "oopredict record --heap -- COMMAND\noopredict analyze SOURCES --profile oopredict.recording --format html > report.html",
        ),
      ];
  return { title: "Summary", content: [element("dl", "", ...facts), ...sections, ...next] };
}

export function listPage(data: ReportData, list: List, routes: Routes): Page {
  return { title: summary.listHeading(list, data.basis), content: listContent(data, list, routes, true)[0] };
}

export function classesPage({ classes }: ReportData, routes: Routes): Page {
  const packages = [...group(classes, packageOf)].sort(([a], [b]) => a.localeCompare(b));
  const content = packages.map(([name, own]) => {
    const items = own.map((each) => element("li", "", link(routes.toClass(each), "code", nameElement(each.label))));
    return element("div", "package", element("h2", "", name), element("ul", "", ...items));
  });
  return { title: "All classes", content: classes.length > 0 ? content : ["No class has a field or an access."] };
}

export function problemsPage({ problems }: ReportData): Page {
  const rows = problems.map(({ file, line, message }) => [element("span", "code", `${file}:${line}`), message]);
  return { title: "Problems", content: [table("spots wordy", ["Where", "What could not be analysed"], rows)] };
}

export function searchPage(query: string, matches: Match[], routes: Routes): Page {
  const items = matches.slice(0, MAX_MATCHES).map(({ owner, method, field, label }) => {
    const route = method ? routes.toMethod(owner, method) : { ...routes.toClass(owner), field };
    const kind = method ? "Method" : field ? "Field" : "Class";
    const where = `${kind} in ${route.file ?? packageOf(owner)}`;
    return element("li", "", link(route, "code", nameElement(label)), element("small", "", where));
  });
  const count =
    matches.length === 0
      ? "Nothing has that name. Methods that touch no memory are not in this report."
      : counted(matches.length, "match", "matches") +
        (matches.length > items.length ? `. These are the best ${items.length}.` : "");
  const status = Object.assign(element("p", "quiet", count), { role: "status" });
  return { title: `Search for “${query}”`, content: [status, element("ol", "matches-found", ...items)] };
}

export function missingPage(what: string): Page {
  const advice = element("p", "", "The link may be from a report of other sources. ");
  advice.append(link({ search: what.slice(what.lastIndexOf(".") + 1) }, "", "Search for the name"), ".");
  return { title: `${what} is not in this report`, content: [advice] };
}
