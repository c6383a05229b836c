/** The HTML report's page. It shows the view that its address names, so links, Back and reloading all work alike. */
import type { ReportData } from "../../../server/src/protocol/pages";
import { element } from "../dom";
import type { Remembered } from "../panel";
import { type ClassView, createClassView } from "./class-view";
import { ALL_CLASSES, createHeader, PROBLEMS } from "./header";
import * as lists from "./lists";
import { readClass, readData } from "./parts";
import { addressOf, createRoutes, currentRoute, type Route } from "./routes";
import { createSearch } from "./search";
import "./report.css";

/** Browsers limit how often the history may be rewritten. */
const SAVE_AFTER_MS = 200;

/** What a visit to a view keeps in the history, beside its address. */
interface Visit {
  scroll?: number;
  /** The address of the link by which it was left. */
  leftBy?: string;
  panel?: Remembered;
}

const visit = (): Visit => (history.state as Visit | null) ?? {};
const saveVisit = (changes: Visit): void => history.replaceState({ ...visit(), ...changes }, "");

function start(data: ReportData): void {
  const routes = createRoutes(data.classes);
  const search = createSearch(data.classes);
  const header = createHeader(data);
  const { query } = header;
  const main = element("main", "");
  let remembered = visit().panel;
  let classView: ClassView | undefined;
  let latest: Route | undefined;
  let saving: number | undefined;
  document.body.append(header.element, main);

  function pageFor(route: Route): lists.Page {
    if (route.class !== undefined) return lists.missingPage(route.class);
    if (route.search) return lists.searchPage(route.search, search(route.search), routes);
    if (route.list === ALL_CLASSES) return lists.classesPage(data, routes);
    if (route.list === PROBLEMS) return lists.problemsPage(data);
    const list = lists.listsIn(data).find((each) => each === route.list);
    return list ? lists.listPage(data, list, routes) : lists.summaryPage(data, routes);
  }

  /** Returns its title, or nothing if the user has gone elsewhere meanwhile. */
  async function showView(route: Route): Promise<string | undefined> {
    const entry = routes.classOf(route);
    if (!entry) {
      const { title, content } = pageFor(route);
      main.replaceChildren(
        element("div", "page", Object.assign(element("h1", "", title), { tabIndex: -1 }), ...content),
      );
      return title;
    }
    const opened = await readClass(entry);
    if (route !== latest) return undefined;
    classView ??= createClassView(data, routes, {
      remembered,
      save(changes) {
        remembered = { ...remembered, ...changes };
        saveSoon();
      },
    });
    if (!classView.element.isConnected) main.replaceChildren(classView.element);
    return classView.show(entry, opened, route);
  }

  async function show(): Promise<void> {
    const isFirst = !latest;
    const route = (latest = currentRoute());
    const { scroll = 0, leftBy } = visit();
    clearTimeout(saving);
    header.show(route);
    const title = await showView(route);
    if (title === undefined) return;
    document.title = `${title} · ${data.title}`;
    // The keyboard goes on from the link that was followed, or else from the top of the new view.
    const { activeElement } = document;
    const staysPut = activeElement === query ? route.class === undefined : main.contains(activeElement);
    const followed = [...main.querySelectorAll("a")].find((each) => each.getAttribute("href") === leftBy);
    if (!isFirst && !staysPut) (followed ?? main.querySelector("h1"))?.focus({ preventScroll: true });
    scrollTo(0, scroll);
    saveSoon();
  }

  function saveSoon(): void {
    clearTimeout(saving);
    saving = setTimeout(() => saveVisit({ scroll: scrollY, panel: remembered }), SAVE_AFTER_MS);
  }

  // A whole search is one step of the history.
  query.addEventListener("input", () => {
    const address = addressOf({ search: query.value.trim() });
    history[currentRoute().search === undefined ? "pushState" : "replaceState"](null, "", address);
    void show();
  });

  function takeKey(event: KeyboardEvent): void {
    const { key, target } = event;
    const stops = [query, ...main.querySelectorAll<HTMLElement>(".matches-found a")];
    const at = stops.indexOf(target as HTMLElement);
    if (key === "/" && !(target instanceof HTMLInputElement) && !event.defaultPrevented) {
      query.focus();
      query.select();
    } else if (key === "Enter" && at === 0) stops.at(1)?.click();
    else if (key === "ArrowDown" && at >= 0) stops.at(at + 1)?.focus();
    else if (key === "ArrowUp" && at > 0) stops[at - 1].focus();
    else return;
    event.preventDefault();
  }

  history.scrollRestoration = "manual";
  addEventListener("keydown", takeKey);
  addEventListener("scroll", saveSoon);
  addEventListener("hashchange", () => void show());
  addEventListener("click", ({ target }) => {
    const leftBy = (target as Element).closest("a")?.getAttribute("href");
    if (leftBy?.startsWith("#")) saveVisit({ scroll: scrollY, leftBy });
  });
  void show();
}

void readData().then(start);
