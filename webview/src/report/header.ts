/** What stands above every view: the report's name, the search, and a link to each list. */
import { HOT_SPOT_LISTS } from "../../../server/src/protocol/hot-spots";
import type { ReportData } from "../../../server/src/protocol/pages";
import { element } from "../dom";
import { countOf, listsIn } from "./lists";
import { addressOf, link, type Route } from "./routes";

export const ALL_CLASSES = "index";
export const PROBLEMS = "problems";

export interface Header {
  element: HTMLElement;
  query: HTMLInputElement;
  show: (route: Route) => void;
}

export function createHeader(data: ReportData): Header {
  const query = Object.assign(document.createElement("input"), {
    type: "search",
    placeholder: "Search classes, methods and fields ( / )",
    ariaLabel: "Search classes, methods and fields",
    spellcheck: false,
    autocapitalize: "off",
  });
  const tab = (list: string, title: string, count = 0): HTMLElement[] =>
    count > 0 || list === "findings"
      ? [link({ list }, "", `${title} `, element("small", "", count.toLocaleString("en-US")))]
      : [];
  const tabs = [
    link({}, "", "Summary"),
    ...listsIn(data).flatMap((list) => tab(list, HOT_SPOT_LISTS[list].title, countOf(data, list))),
    ...tab(ALL_CLASSES, "All classes", data.classes.length),
    ...tab(PROBLEMS, "Problems", data.problems.length),
  ];
  const name = element(
    "p",
    "report-name",
    link({}, "", data.title),
    element("small", "", "Memory and locality, by OOPredictor"),
  );
  return {
    element: element("header", "", name, element("search", "", query), element("nav", "", ...tabs)),
    query,
    show(route) {
      if (query.value.trim() !== (route.search ?? "")) query.value = route.search ?? "";
      for (const each of tabs) each.ariaCurrent = each.getAttribute("href") === addressOf(route) ? "page" : null;
    },
  };
}
